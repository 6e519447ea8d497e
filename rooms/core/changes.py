"""Emits a change to each topic that shows it."""

from protocol.frames import Change
from rooms.core import rosters
from rooms.core.draft import Draft
from rooms.records import Event, Group, Table


def emit_for_group(draft: Draft, group: Group, kind: str, seat: int | None = None) -> None:
    """Emit a change to the group's topic, its table's and its event's."""
    change = Change(kind, table=group.table_number, group=group.id, seat=seat)
    draft.emit(change, group.key, f"table:{group.table}", f"event:{group.event}")


def emit_for_table(draft: Draft, table: Table, kind: str) -> None:
    """Emit a change to the table's topic, its waiting groups' and its event's."""
    draft.emit(Change(kind, table=table.number), f"event:{table.event}", *_topics(draft, table))


def emit_for_event(draft: Draft, event: Event, kind: str) -> None:
    """Emit a change to the event's topic, and those of its tables and waiting groups."""
    tables = draft.get_all(Table, filter(None, [event.room, *event.tables.values()]))
    draft.emit(
        Change(kind), event.key, *(topic for table in tables for topic in _topics(draft, table))
    )


def _topics(draft: Draft, table: Table) -> list[str]:
    return [table.key, *(f"group:{group}" for group in rosters.waiting_ids(draft, table))]
