"""Opening a round: one command seats everyone and starts the matches, or none of it happens."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.changes import emit_for_event
from rooms.core.draft import Draft
from rooms.lobby import gates, groups, starting, table_status
from rooms.pairing import Pairing, Placed
from rooms.play.steps import Taken
from rooms.records import Departure, Event, Group, Placing, Player, Round, Seat, Tournament
from rooms.rounds import planning
from rooms.rounds.planning import Plan
from rooms.rounds.progress import Progress, round_id


class OutdatedPlan(Refusal):
    """Someone has dropped out, or a table has changed, since the plan was made."""

    def __init__(self) -> None:
        super().__init__(Code.NOT_READY, "People or tables kept changing. Try again.")


def open_round(
    draft: Draft, event: Event, plan: Plan, pairing: Pairing, setups: list[Taken]
) -> Round:
    """Carry a plan out. Whoever has joined since it was made waits for the next round."""
    progress = Progress(draft, event)
    _require_current(draft, progress, plan, pairing)
    if progress.latest:
        # From now on its results are read from the round, and not from its groups.
        draft.put(progress.latest)
    entrants = {
        id: replace(each, status=progress.status(id))
        for id, each in progress.tournament.entrants.items()
    }
    tournament = draft.put(Tournament(id=event.id, entrants=entrants, rounds=plan.number))
    emit_for_event(draft, event, "round")
    placings = []
    for placed, setup in zip(pairing.groups, setups, strict=True):
        group = _seat(draft, event, tournament, placed)
        if not gates.waiting_for(draft, event, group):
            starting.begin_with(draft, event, group, setup)
        version = event.played_at(placed.table).version
        placings.append(Placing(group.id, placed.table, group.game, tuple(placed.players), version))
    return draft.put(
        Round(
            id=round_id(event.id, plan.number),
            number=plan.number,
            started_at=draft.now,
            placings=tuple(sorted(placings, key=lambda each: each.table)),
            byes=tuple(pairing.byes),
        )
    )


def _require_current(draft: Draft, progress: Progress, plan: Plan, pairing: Pairing) -> None:
    event = progress.event
    if progress.tournament.rounds >= plan.number:
        raise Refusal(Code.NOT_READY, "Round {round} has already begun.", round=plan.number)
    table_status.require_open(draft, event)
    same_tables = all(
        each.table in event.tables
        and event.played_at(each.table) == plan.event.played_at(each.table)
        for each in pairing.groups
    )
    planned = {each.id for each in plan.asked.players}
    if not same_tables or not planned <= planning.to_place(draft, progress):
        raise OutdatedPlan


def _seat(draft: Draft, event: Event, tournament: Tournament, placed: Placed) -> Group:
    group = groups.open_group(draft, event, lookups.numbered_table(draft, event, placed.table))
    entrants = {id: tournament.entrants[id] for id in placed.players}
    people = [id for id, each in entrants.items() if not each.bot]
    for player in draft.get_all(Player, people):
        if player.lobby:
            lobby = draft.get(Group, player.lobby)
            groups.remove_player(draft, lobby, player.id, Departure("left"))
    arrivals = [replace(each, lobby=group.id) for each in draft.get_all(Player, people)]
    groups.note_arrivals(draft, group, arrivals)
    seats = (Seat(None if each.bot else id, each.name, each.bot) for id, each in entrants.items())
    return groups.save(draft, replace(group, round=tournament.rounds, seats=tuple(seats)))
