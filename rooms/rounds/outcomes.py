"""What a match's result means for each of its entrants."""

from collections.abc import Collection, Sequence

from protocol.rounds import Outcome
from protocol.steps import Result
from rooms.records import Group, Placing, Seat, Tournament


def of_match(tournament: Tournament, placing: Placing, group: Group | None) -> tuple[Outcome, ...]:
    """None at all for a match that never began, or was abandoned with nobody left as its winner.

    Whoever left or stayed away has lost, whatever their bot did. The only one who stayed has won.
    """
    if not group or not group.result:
        return ()
    bots = (id for id in placing.players if tournament.entrants[id].bot)
    seated = [_present(seat) if seat.person else next(bots, None) for seat in group.seats]
    stayed = [id for id in placing.players if id in seated]
    if group.result.kind == "ended":
        return tuple("played" if id in stayed else "loss" for id in placing.players)
    if len(stayed) == 1 < len(placing.players):
        return with_winners(placing.players, stayed)
    if group.result.kind == "abandoned":
        return ()
    if group.result.kind == "drawn":
        return tuple("draw" if id in stayed else "loss" for id in placing.players)
    return with_winners(placing.players, [seated[index] for index in group.result.winners])


def of_seat(result: Result, seat: int) -> Outcome | None:
    """As the game gave it, whoever was there at the end. None if the match was abandoned."""
    if result.kind == "abandoned":
        return None
    if result.kind != "won":
        return "draw" if result.kind == "drawn" else "played"
    if seat not in result.winners:
        return "loss"
    return "win" if len(result.winners) == 1 else "shared"


def with_winners(players: Sequence[str], winners: Collection[str | None]) -> tuple[Outcome, ...]:
    won: Outcome = "win" if len(winners) == 1 else "shared"
    return tuple(won if id in winners else "loss" for id in players)


def _present(seat: Seat) -> str | None:
    return None if seat.away and seat.bot else seat.player
