"""A game's tallies as the report shows them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rooms.core.draft import Records
from rooms.playtest.estimates import SMALL_SAMPLE
from rooms.playtest.win_rates import WinRate, win_rate
from rooms.records import Sums, Tallies, TallyCell


class TallyFigure(NamedTuple):
    total: int
    per_match: float
    of_first: float | None
    """Its share of the first column, in a column that is a part of that one in every row."""
    wins: WinRate | None
    label: str


class TallyRow(NamedTuple):
    name: str
    figures: dict[str, TallyFigure]
    """By column."""


class TallyTable(NamedTuple):
    name: str
    columns: list[str]
    seated: list[str]
    """The columns that were tallied for seats."""
    rows: list[TallyRow]
    """By name."""

    @property
    def labelled(self) -> list[str]:
        """The columns whose cells have labels. A table that has any is a breakdown."""
        return [
            column for column in self.columns if any(row.figures[column].label for row in self.rows)
        ]

    @property
    def parts(self) -> list[str]:
        """The columns that are shown as a share of the first."""
        return [
            column
            for column in self.columns
            if any(row.figures[column].of_first is not None for row in self.rows)
        ]

    def by_part(self, column: str) -> list[TallyRow]:
        """Those with too small a first total for a share come last."""
        shares = {row.name: row.figures[column].of_first for row in self.rows}
        return sorted(
            self.rows, key=lambda row: (shares[row.name] is None, -(shares[row.name] or 0))
        )

    def by_total(self, column: str) -> list[TallyRow]:
        return sorted(self.rows, key=lambda row: -row.figures[column].total)

    def by_wins(self, column: str) -> list[TallyRow]:
        """From the clearest winner to the clearest loser."""

        def lead(row: TallyRow) -> tuple[int, float]:
            wins = row.figures[column].wins
            return ({"higher": 1, "lower": -1}.get(wins.verdict, 0), wins.lead) if wins else (0, 0)

        return sorted(self.rows, key=lead, reverse=True)


class EntryTallies(NamedTuple):
    stored: Tallies
    matches: int
    """All that have finished, whether or not they tallied anything."""
    abandoned: int
    """These count too in a breakdown."""

    def tables(self) -> Iterator[TallyTable]:
        for name, columns in self.stored.tables.items():
            labelled = any(cell.label for rows in columns.values() for cell in rows.values())
            yield _table(name, columns, self.matches + (self.abandoned if labelled else 0))


def read(records: Records, key: str) -> EntryTallies:
    tallies, sums = records.find(Tallies, key), records.find(Sums, key)
    finished = sum(sum(each.moves.values()) for each in sums.outcomes.values()) if sums else 0
    return EntryTallies(tallies or Tallies(id=key), finished, sums.abandoned if sums else 0)


def _table(name: str, columns: Mapping[str, Mapping[str, TallyCell]], matches: int) -> TallyTable:
    names = sorted({row for rows in columns.values() for row in rows}, key=_in_natural_order)
    cells = {
        column: [rows.get(row, TallyCell()) for row in names] for column, rows in columns.items()
    }
    first, *_ = cells.values()
    seated = {column: sum(cell.wins.matches > 0 for cell in own) for column, own in cells.items()}
    comparisons = sum(seated.values())

    rows = [TallyRow(row, {}) for row in names]
    for column, own in cells.items():
        pairs = list(zip(own, first, strict=True))
        is_part = own is not first and all(0 <= cell.total <= whole.total for cell, whole in pairs)
        for row, (cell, whole) in zip(rows, pairs, strict=True):
            row.figures[column] = TallyFigure(
                total=cell.total,
                per_match=cell.total / matches,
                of_first=cell.total / whole.total
                if is_part and whole.total >= SMALL_SAMPLE
                else None,
                wins=win_rate(cell.wins, comparisons),
                label=cell.label,
            )
    return TallyTable(name, list(cells), [column for column in cells if seated[column]], rows)


def _in_natural_order(name: str) -> tuple[list[str], str]:
    """So that "Round 2" comes before "Round 10"."""
    return [word.zfill(20) if word.isdigit() else word for word in name.casefold().split()], name
