"""An event's tables: adding, resetting and deleting them, and giving them codes."""

from typing import TypeVar

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.settings import MAX_TABLES
from rooms.catalog import publishing
from rooms.core import lookups, rosters
from rooms.core.changes import emit_for_table
from rooms.core.draft import Draft
from rooms.events import quotas
from rooms.lobby import groups
from rooms.naming.codes import new_code
from rooms.records import ROOM, Event, Overflow, Player, Table

KEPT_DELETED_TABLES = 200

T = TypeVar("T")


def add_tables(draft: Draft, event: Event, count: int) -> Event:
    """Add tables, numbered on from the highest that the event has ever had."""
    if event.hosted:
        raise Refusal(Code.FORBIDDEN, "A hosted match has one table.")
    if count < 1:
        raise Refusal(Code.INVALID, "The number of tables must be at least 1.")
    if len(event.tables) + count > MAX_TABLES:
        raise Refusal(Code.LIMIT, "An event can have at most {limit} tables.", limit=MAX_TABLES)
    quotas.charge_tables(draft, event, count)
    codes = dict(event.tables)
    for number in range(event.highest_number + 1, event.highest_number + count + 1):
        table = draft.put(Table(id=unused_code(draft), event=event.id, number=number))
        emit_for_table(draft, table, "added")
        codes[number] = table.id
    return draft.put(replace(event, tables=codes, highest_number=max(codes)))


def delete_table(draft: Draft, event: Event, number: int) -> Event:
    """Delete a table and send its waiting groups away. Running matches go on."""
    table = lookups.numbered_table(draft, event, number)
    emit_for_table(draft, table, "deleted")
    for group in rosters.waiting_at(draft, table):
        groups.close(draft, group, "deleted")
    draft.put(replace(draft.get(Table, table.id), deleted=True))
    if rosters.count_playing(table) or table.finished:
        kept = (*event.deleted_tables, table.id)[-KEPT_DELETED_TABLES:]
        event = replace(event, deleted_tables=kept)
    rest = replace(
        event,
        tables=_without(event.tables, number),
        table_games=_without(event.table_games, number),
        table_names=_without(event.table_names, number),
        table_session_zero=_without(event.table_session_zero, number),
    )
    publishing.list_event(draft, event, rest)
    return draft.put(rest)


def with_room_code(draft: Draft, event: Event) -> Event:
    """The event, given a code for the room if it has none. A hosted match needs none."""
    if event.room or event.hosted:
        return event
    room = draft.put(Table(id=unused_code(draft), event=event.id, number=ROOM))
    return draft.put(replace(event, room=room.id))


def renew_room_code(draft: Draft, event: Event) -> Event:
    """Give the room a new code, and kill the old one for good. The tables keep theirs."""
    if not event.room:
        raise Refusal(Code.FORBIDDEN, "A hosted match has one table.")
    old = draft.put(replace(draft.get(Table, event.room), deleted=True))
    emit_for_table(draft, old, "code_changed")
    return with_room_code(draft, replace(event, room=None, codes_renewed=event.codes_renewed + 1))


def unused_code(draft: Draft) -> str:
    """A code that no table has or ever had."""
    while draft.find(Table, code := new_code(draft.chance)):
        pass
    return code


def reset_table(draft: Draft, event: Event, number: int) -> None:
    """Send the table's waiting groups back to the join page."""
    table = lookups.numbered_table(draft, event, number)
    emit_for_table(draft, table, "reset")
    for group in rosters.waiting_at(draft, table):
        groups.close(draft, group, "reset")


def renew_code(draft: Draft, event: Event, number: int) -> Event:
    """Give a table a new code, and kill the old one for good. Everyone who sits there stays."""
    old = lookups.numbered_table(draft, event, number)
    new = draft.put(replace(old, id=unused_code(draft), renewed=True))
    emit_for_table(draft, old, "code_changed")
    draft.put(replace(old, deleted=True, waiting={}, playing=(), overflow=Overflow()))
    playing = rosters.playing_at(draft, old)
    for group in rosters.waiting_at(draft, old) + playing:
        draft.put(replace(group, table=new.id))
    for group in playing:
        for player in draft.get_all(Player, group.players):
            matches = {code: id for code, id in player.matches.items() if code != old.id}
            draft.put(replace(player, matches={**matches, new.id: group.id}))
    codes = {**event.tables, number: new.id}
    return draft.put(replace(event, tables=codes, codes_renewed=event.codes_renewed + 1))


def _without(by_number: dict[int, T], number: int) -> dict[int, T]:
    return {other: each for other, each in by_number.items() if other != number}
