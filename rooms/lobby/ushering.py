"""The table to which the room's code sends an arrival, so that groups fill one at a time."""

from protocol.errors import Code, Refusal
from rooms.core import rosters
from rooms.core.draft import Records
from rooms.lobby import table_status
from rooms.records import Event, Table


def table_in_need(records: Records, event: Event) -> Table:
    """The open table whose group lacks the fewest people, or else the emptiest one."""
    tables = records.get_all(Table, event.tables.values())
    seating = [each for each in tables if not table_status.is_outgrown(records, event, each.number)]
    if not seating:
        raise Refusal(Code.NOT_READY, "This event has no table to sit at. Ask its organizer.")
    return min(seating, key=_need)


def _need(table: Table) -> tuple[bool, int, int]:
    if free := next(filter(None, table.waiting.values()), 0):
        return False, free, table.number
    groups = len(table.waiting) + table.overflow.waiting + rosters.count_playing(table)
    return True, groups, table.number
