"""Tables and events as their pages show them. No move changes these, only seats and results."""

from typing import Literal

from msgspec import UNSET

from protocol.snapshots import (
    EventState,
    GroupSummary,
    Helper,
    MatchLink,
    ProjectorState,
    ProjectorTable,
    Removed,
    RoomCode,
    Seated,
    TableState,
    TableSummary,
)
from rooms.core import rosters
from rooms.core.draft import Records
from rooms.core.seats import seat_state
from rooms.lobby import latecomers, starting, table_status
from rooms.lobby.groups import known_name
from rooms.play import absence
from rooms.records import Event, Group, Player, Seat, Table, Version
from rooms.views import crowds, offers, session_zero

LISTED_MATCHES = 12


def table_state(records: Records, table: Table) -> TableState:
    event = records.get(Event, table.event)
    watchable = event.spectators == "anyone"
    matches = rosters.newest_matches(records, table, LISTED_MATCHES) if watchable else []
    hosted = _hosted_stage(table) if event.hosted else None
    played = event.played_at(table.number)
    state = TableState(
        hosted=hosted,
        lobby=next(iter(table.waiting)) if hosted == "full" else None,
        code=table.id,
        number=table.number,
        status="deleted" if table.deleted else table_status.status(records, event, table.number),
        access=event.access,
        names=event.names,
        seats=played.seats,
        taken=played.seats if hosted == "full" else _taken(event, table),
        playing=rosters.count_playing(table),
        matches=[MatchLink(group.id, group.number) for group in matches],
        joinable=latecomers.match_to_join(records, event, table) is not None,
        game=played.game,
        name=event.table_names.get(table.number),
    )
    if table.is_room:
        offered = [] if table.deleted else offers.in_room(records, event)
        # In rounds, nobody chooses their table.
        state.offers = UNSET if event.rounds else offered
        games = {offer.game for offer in offered} or {played.game}
        state.game = games.pop() if len(games) == 1 else None
    return state


def projector_state(records: Records, event: Event) -> ProjectorState:
    return ProjectorState(
        name=event.name,
        status=table_status.status(records, event),
        seats=event.seats,
        room=event.room,
        tables=[
            _projector_table(records, event, table)
            for table in records.get_all(Table, event.tables.values())
        ],
    )


def event_state(records: Records, event: Event, *, complete: bool = True) -> EventState:
    """Unless it is `complete`, a crowded event lists some of its groups and counts the rest."""
    own_tables = records.get_all(Table, event.tables.values())
    deleted_tables = records.get_all(Table, event.deleted_tables)
    ids = [id for table in own_tables + deleted_tables for id in _shown_groups(records, table)]
    live = [group for group in records.get_all(Group, ids) if group.live]
    listed = set(ids) if complete else crowds.most_in_need(live)
    outgrown = table_status.is_outgrown(records, event)
    moved_on = any(table_status.can_update(records, each) for each in event.all_played)
    return EventState(
        **event.settings(),
        code=event.id,
        name=event.name,
        game=event.game,
        version=event.version,
        channel=event.channel,
        seats=event.seats,
        options=event.options,
        offered=records.get(Version, event.version).options,
        session_zero=session_zero.name_for_event(event),
        removed=[
            Removed(each.id, known_name(records, event.id, each))
            for each in records.get_all(Player, event.removed)
        ],
        helpers=[Helper(each.id, each.name) for each in records.get_all(Player, event.helpers)],
        room=RoomCode(event.room) if event.room else None,
        paused=event.paused,
        outgrown=outgrown,
        deleted=event.deleted,
        update_available=moved_on and not outgrown,
        projector_key=event.projector_key,
        printed_address=event.printed_address,
        tables=[_table_summary(records, event, table, listed) for table in own_tables],
        deleted_tables=[_table_summary(records, event, table, listed) for table in deleted_tables],
    )


def _projector_table(records: Records, event: Event, table: Table) -> ProjectorTable:
    played = event.played_at(table.number)
    return ProjectorTable(
        number=table.number,
        code=table.id,
        taken=_taken(event, table),
        waiting=list(table.waiting.values()).count(0) + table.overflow.waiting,
        playing=rosters.count_playing(table),
        people_waiting=rosters.count_people_waiting(records, table),
        name=event.table_names.get(table.number),
        game=played.game,
        version=played.version,
        title=records.get(Version, played.version).title,
        seats=played.seats,
        outgrown=table_status.is_outgrown(records, event, table.number),
    )


def _shown_groups(records: Records, table: Table) -> list[str]:
    live = rosters.waiting_ids(records, table) + rosters.playing_ids(records, table)
    return [*live, *filter(None, [table.last_finished])]


def _table_summary(records: Records, event: Event, table: Table, listed: set[str]) -> TableSummary:
    waiting, playing = rosters.waiting_at(records, table), rosters.playing_at(records, table)
    last, played = records.find(Group, table.last_finished), event.played_at(table.number)
    unlisted = [group for group in waiting + playing if group.id not in listed]
    return TableSummary(
        number=table.number,
        code=table.id,
        game=played.game,
        seats=played.seats,
        channel=played.channel,
        version=played.version,
        title=records.get(Version, played.version).title,
        options=played.options,
        own_game=table.number in event.table_games,
        name=event.table_names.get(table.number),
        outgrown=not table.deleted and table_status.is_outgrown(records, event, table.number),
        waiting=[_summary(records, event, group) for group in waiting if group.id in listed],
        playing=[_summary(records, event, group) for group in playing if group.id in listed],
        finished=table.finished,
        last_finished=_summary(records, event, last) if last else None,
        session_zero=session_zero.name_for_table(event, table.number),
        own_session_zero=table.number in event.table_session_zero,
        unlisted=crowds.count_unlisted(records, event, unlisted),
    )


def _hosted_stage(table: Table) -> Literal["open", "full", "playing", "over"]:
    if table.waiting:
        return "open" if any(table.waiting.values()) else "full"
    return "playing" if table.playing else "over"


def _seated(seat: Seat, index: int) -> Seated:
    shown = seat_state(seat, index, named=True)
    return Seated(
        seat.player, shown.name, seat.bot, seat.away, shown.named, seat.stood_in, seat.left_by
    )


def _taken(event: Event, table: Table) -> int:
    seats = event.played_at(table.number).seats
    return next((seats - free for free in table.waiting.values() if free), 0)


def _summary(records: Records, event: Event, group: Group) -> GroupSummary:
    return GroupSummary(
        id=group.id,
        number=group.number,
        seats=[_seated(seat, index) for index, seat in enumerate(group.seats)],
        ready=group.phase == "waiting" and starting.is_ready(records, event, group),
        faulted=group.faulted,
        stalled=group.stalled,
        stand_ins=absence.seats_open_to_bots(records, group),
        since=group.started_at or group.opened_at,
        result=group.result,
        alert=group.alert is not None,
        clock=group.clock,
        version=group.version,
        pact=session_zero.summary(records, event, group),
    )
