"""A game's tallies: tables of its own in the playtest report, and how large they may grow."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

MAX_TABLES = 10
MAX_ROWS = 1000
"""In all tables together."""
MAX_COLUMNS = 8
"""In each table."""
MAX_NAME = 100


class TallyMark(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What one step adds to one cell of a tally."""

    table: str
    row: str
    column: str
    seat: int | None
    amount: int
    label: str = ""
    """What the cell stands for in its own row, such as one of a question's answers."""


class Outline:
    """The tables, rows and columns that are in use. The first to come get the room."""

    def __init__(self, tables: Mapping[str, Mapping[str, Iterable[str]]]) -> None:
        """`tables` has each table's columns, and each column's rows."""
        self._columns = {table: set(columns) for table, columns in tables.items()}
        self._rows = {
            (table, row)
            for table, columns in tables.items()
            for rows in columns.values()
            for row in rows
        }

    def take(self, table: str, row: str, column: str) -> str | None:
        """Take room for a cell. Returns None, or else the limit that keeps it out, in words."""
        columns = self._columns.get(table, set())
        if max(len(table), len(row), len(column)) > MAX_NAME:
            return f"A name can have {MAX_NAME} characters."
        if not columns and len(self._columns) >= MAX_TABLES:
            return f"A game can have {MAX_TABLES} tables."
        if column not in columns and len(columns) >= MAX_COLUMNS:
            return f"A table can have {MAX_COLUMNS} columns."
        if (table, row) not in self._rows and len(self._rows) >= MAX_ROWS:
            return f"All tables together can have {MAX_ROWS:,} rows."
        self._rows.add((table, row))
        self._columns.setdefault(table, columns).add(column)
        return None
