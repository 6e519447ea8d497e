"""Adds what a game tallied in matches that are over to the report's entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from protocol.codec import MAX_INTEGER
from protocol.tallies import MAX_NAME, Outline, TallyMark
from rooms.core.draft import Records
from rooms.playtest import entry_keys
from rooms.playtest.outcomes import outcome, wins_of
from rooms.records import Group, Tallies, TallyCell

Cells = dict[tuple[str, str, str], TallyCell]
"""By table, row and column."""

_EMPTY = TallyCell()


def with_matches(
    records: Records, matches: Sequence[Group], marks: Mapping[str, Sequence[TallyMark]]
) -> list[Tallies]:
    """The tallies that these matches belong to, with each one's marks added. Nothing is put."""
    cells = {match.id: _cells_of(match, _counted(match, marks[match.id])) for match in matches}
    marked = [match for match in matches if cells[match.id]]
    return [
        _add(records.find(Tallies, key) or Tallies(id=key), (cells[match.id] for match in share))
        for key, share in entry_keys.shares(records, marked).items()
    ]


def _counted(match: Group, marks: Sequence[TallyMark]) -> Sequence[TallyMark]:
    """The answers to a quiz's questions stand even if it is stopped before its last one."""
    if outcome(match) == "abandoned":
        breakdowns = {mark.table for mark in marks if mark.label}
        return [mark for mark in marks if mark.table in breakdowns]
    return marks if outcome(match) == "finished" else ()


def _cells_of(match: Group, marks: Iterable[TallyMark]) -> Cells:
    """A seat counts once in a cell, and only if its amounts there come to more than nothing."""
    amounts: dict[tuple[str, str, str], Counter[int | None]] = defaultdict(Counter)
    labels: dict[tuple[str, str, str], str] = {}
    for mark in marks:
        place = mark.table, mark.row, mark.column
        amounts[place][mark.seat] += mark.amount
        labels[place] = mark.label[:MAX_NAME] or labels.get(place, "")
    seats = set(range(len(match.seats)))
    return {
        place: TallyCell(
            by_seat.total(), wins_of(seats.intersection(+by_seat), match), labels[place]
        )
        for place, by_seat in amounts.items()
    }


def _add(tallies: Tallies, matches: Iterable[Cells]) -> Tallies:
    tables = {
        table: {column: dict(rows) for column, rows in columns.items()}
        for table, columns in tallies.tables.items()
    }
    outline, overfull = Outline(tables), tallies.overfull
    for cells in matches:
        for (table, row, column), cell in cells.items():
            before = tables.get(table, {}).get(column, {}).get(row)
            if not before and outline.take(table, row, column):
                overfull = True
            else:
                rows = tables.setdefault(table, {}).setdefault(column, {})
                rows[row] = _joined(before or _EMPTY, cell)
    return replace(tallies, tables=tables, overfull=overfull)


def _joined(one: TallyCell, other: TallyCell) -> TallyCell:
    total = max(-MAX_INTEGER, min(one.total + other.total, MAX_INTEGER))
    return TallyCell(total, one.wins + other.wins, other.label or one.label)
