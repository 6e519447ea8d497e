"""How far an event's rounds have come. Of all its matches, only the latest round's are read."""

from functools import cached_property

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.rounds import EntrantStatus, Stage
from protocol.settings import Rounds
from rooms.core.draft import Records
from rooms.records import Event, Group, Placing, Round, Tournament
from rooms.rounds import outcomes


def round_id(event: str, number: int) -> str:
    return f"{event}.{number}"


def require_rounds(event: Event) -> Rounds:
    if not event.rounds:
        raise Refusal(Code.INVALID, "This event has no rounds.")
    return event.rounds


def tournament_of(records: Records, event: Event) -> Tournament:
    return records.find(Tournament, event.id) or Tournament(id=event.id)


class Progress:
    """An event's rounds at one moment. Each part is read when it is first asked for."""

    def __init__(self, records: Records, event: Event) -> None:
        self._records = records
        self.event = event
        self.kind = require_rounds(event)
        self.tournament = tournament_of(records, event)

    @cached_property
    def rounds(self) -> list[Round]:
        """All of them, with the outcomes of every match that is over."""
        ids = (round_id(self.event.id, number) for number in range(1, self.tournament.rounds))
        return [*self._records.get_all(Round, ids), *filter(None, [self.latest])]

    @cached_property
    def latest(self) -> Round | None:
        if not (stored := self._stored):
            return None
        groups = self._records.find_all(Group, (each.group for each in stored.placings))
        by_id = {group.id: group for group in groups}
        placings = (self._settled(each, by_id.get(each.group)) for each in stored.placings)
        return replace(stored, placings=tuple(placings))

    @property
    def running(self) -> list[Placing]:
        """The groups that still play, or wait to."""
        return (
            [each for each in self.latest.placings if each.outcomes is None] if self.latest else []
        )

    @property
    def stage(self) -> Stage:
        if self.tournament.ended:
            return "ended"
        if not self.tournament.rounds:
            return "gathering"
        return "playing" if self.running else "between"

    @cached_property
    def placing_of(self) -> dict[str, Placing]:
        """Where the latest round put each player."""
        placings = self._stored.placings if self._stored else ()
        return {player: each for each in placings for player in each.players}

    def own_group(self, player: str) -> Group | None:
        """The latest round's group in which they have a seat, or had one to the end."""
        group = self._group_of(player)
        return group if group and group.seat_of(player) is not None else None

    def status(self, player: str) -> EntrantStatus:
        """Leaving a match is dropping out, and so is staying away from it to its end."""
        entrant = self.tournament.entrants[player]
        group = self._group_of(player)
        excused = entrant.bot or entrant.back_in == self.tournament.rounds
        if entrant.status != "in" or excused or not group:
            return entrant.status
        if (index := group.seat_of(player)) is None:
            departure = group.departures.get(player)
            return "gone" if departure and departure.reason == "away" else "out"
        return "gone" if not group.live and _was_given_up_on(group, index, self.event) else "in"

    def require_none_running(self) -> None:
        if running := self.running:
            raise Refusal(
                Code.NOT_READY,
                "Round {round} is still being played, at table {table}.",
                round=self.tournament.rounds,
                table=running[0].table,
            )

    @cached_property
    def _stored(self) -> Round | None:
        number = self.tournament.rounds
        return self._records.get(Round, round_id(self.event.id, number)) if number else None

    def _group_of(self, player: str) -> Group | None:
        placing = self.placing_of.get(player)
        return self._records.find(Group, placing.group) if placing else None

    def _settled(self, placing: Placing, group: Group | None) -> Placing:
        if placing.entered or (group and group.live):
            return placing
        return replace(placing, outcomes=outcomes.of_match(self.tournament, placing, group))


def _was_given_up_on(group: Group, index: int, event: Event) -> bool:
    """A phone that was merely locked at the end is not enough: a bot had to play, or all went."""
    lasted = (group.finished_at or 0) - (group.started_at or 0)
    seat = group.seats[index]
    return seat.away and (seat.bot or (group.deserted and lasted > event.grace_seconds))
