"""What the next round is made from. Pairing and setting games up take too long for a command."""

from collections import Counter

from msgspec import Struct

from protocol.errors import Code, Refusal
from protocol.rounds import MAX_ROUNDS
from protocol.steps import StepRequest
from rooms.core.draft import Draft, Records
from rooms.lobby import table_status
from rooms.pairing import Contender, PairingRequest, Placed, TableOffer
from rooms.play import matches
from rooms.records import Event, Player, Version
from rooms.rounds.progress import Progress, tournament_of
from rooms.rounds.standings import standings


class Plan(Struct, frozen=True):
    number: int
    event: Event
    """As it was when the plan was made."""
    asked: PairingRequest


def plan(draft: Draft, event: Event) -> Plan:
    """Who is to be placed, with their past, and at which tables. Refuses if it is not time."""
    progress = Progress(draft, event)
    table_status.require_open(draft, event)
    progress.require_none_running()
    if progress.tournament.rounds >= MAX_ROUNDS:
        raise Refusal(Code.LIMIT, "An event can have at most {limit} rounds.", limit=MAX_ROUNDS)
    players, tables = _contenders(progress, to_place(draft, progress)), _tables(draft, progress)
    if not tables:
        raise Refusal(Code.NOT_READY, "This event has no table. Add one first.")
    if len(players) < (fewest := min(min(table.counts) for table in tables)):
        raise Refusal(
            Code.NOT_READY, "Too few players have joined. A round needs {fewest}.", fewest=fewest
        )
    asked = PairingRequest(progress.kind, players, tables, seed=draft.chance.below(2**32))
    return Plan(progress.tournament.rounds + 1, event, asked)


def to_place(records: Records, progress: Progress) -> set[str]:
    """The entrants who are in, and who may still sit at this event."""
    entrants = progress.tournament.entrants
    present = {id for id in entrants if progress.status(id) == "in"}
    people = records.get_all(Player, (id for id in present if not entrants[id].bot))
    no_guests = progress.event.access == "signed_in"
    return present - {each.id for each in people if each.erased or (each.guest and no_guests)}


def setup_requests(draft: Draft, plan: Plan, groups: list[Placed]) -> list[StepRequest]:
    """What each group's game must be asked, to set its match up."""
    bots = {id for id, each in tournament_of(draft, plan.event).entrants.items() if each.bot}
    return [
        matches.setup_request(
            draft, plan.event.played_at(each.table), [id in bots for id in each.players]
        )
        for each in groups
    ]


def _contenders(progress: Progress, ids: set[str]) -> list[Contender]:
    met: dict[str, Counter[str]] = {id: Counter() for id in ids}
    games: dict[str, Counter[str]] = {id: Counter() for id in ids}
    firsts: Counter[str] = Counter()
    for placing in (each for round in progress.rounds for each in round.placings):
        firsts[placing.players[0]] += 1
        for id in ids.intersection(placing.players):
            met[id].update(placing.players)
            games[id][placing.game] += 1
    return [
        Contender(
            id=row.player,
            rank=row.rank,
            points=row.points,
            byes=row.byes,
            firsts=firsts[row.player],
            played=met[row.player].pop(row.player, 0),
            met=dict(met[row.player]),
            games=dict(games[row.player]),
        )
        for row in standings(progress)
        if row.player in ids
    ]


def _tables(records: Records, progress: Progress) -> list[TableOffer]:
    """By number. Where games differ, the least used come first, so that each gets played."""
    event = progress.event
    offers = [
        TableOffer(number, played.game, records.get(Version, played.version).counts, played.seats)
        for number, played in ((number, event.played_at(number)) for number in event.tables)
        if not table_status.is_outgrown(records, event, number)
    ]
    if len({offer.game for offer in offers}) > 1:
        uses = Counter(each.table for round in progress.rounds for each in round.placings)
        offers.sort(key=lambda offer: uses[offer.number])
    return offers
