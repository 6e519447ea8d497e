"""What a big screen shows of a table: which of its groups, and whether its code."""

from protocol.snapshots import TableScreenState
from rooms.core.draft import Records
from rooms.lobby import latecomers, table_status
from rooms.records import Event, Group, Table

RESULT_SECONDS = 20
"""How long a result stays up while the next group waits."""

IDLE_RESULT_SECONDS = 300
"""And while nobody does."""


def table_state(records: Records, event: Event, number: int) -> TableScreenState:
    table = records.find(Table, event.tables.get(number))
    if not table:
        return TableScreenState("deleted", event.version)
    status, group = table_status.status(records, event, number), _live_group(records, table)
    over = event.hosted and not table.waiting
    return TableScreenState(
        status,
        event.played_at(number).version,
        code=table.id if status == "open" and not over else None,
        group=group.id if group else None,
        started=bool(group and group.phase == "playing"),
    )


def first_group(records: Records, table: Table) -> Group | None:
    """What a screen that is opened now begins with. A fresh result is still up."""
    live, last = _live_group(records, table), records.find(Group, table.last_finished)
    if not last or not last.finished_at or (live and live.phase == "playing"):
        return live
    nobody_since = not live and last.number == table.groups_opened
    seconds = IDLE_RESULT_SECONDS if nobody_since else RESULT_SECONDS
    return last if records.now < last.finished_at + seconds else live


def join_code(records: Records, group: Group) -> str | None:
    """The table's code, while the group waits or its match would take a latecomer."""
    event = records.get(Event, group.event)
    if not group.live or table_status.status(records, event, group.table_number) != "open":
        return None
    table = records.get(Table, group.table)
    joinable = group.phase == "waiting" or latecomers.match_to_join(records, event, table) == group
    return table.id if joinable and not table.deleted else None


def _live_group(records: Records, table: Table) -> Group | None:
    """The oldest match, or else the oldest lobby. A match that everyone has left comes last."""
    groups = records.get_all(Group, [*table.playing, *table.waiting])
    return min(groups, key=lambda group: group.phase == "playing" and group.deserted, default=None)
