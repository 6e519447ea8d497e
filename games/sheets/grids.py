"""A sheet's cells as text, whichever program saved them, and the limits of their number."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.sheets.mistakes import Mistake, Place

MAX_FILE_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 250_000

_EDGES = " \t\n\r\u00a0\u202f\u3000\u200b\ufeff"
_WHOLE = re.compile(r"(-?\d+)[.,]00?")
_DECIMAL_COMMA = re.compile(r"-?(\d+,(\d{1,2}|\d{4,})|0,\d+)")
"""Not 1,234, which could be a thousand."""


@dataclass
class Grid:
    """One way to read a file: a sheet of a workbook, or a text file split at one separator."""

    place: Place
    decimal_mark: str = "."
    rows: dict[int, list[str]] = field(default_factory=dict)
    """Those that hold something, by number."""
    mistake: Mistake | None = None
    """Why it could not be read to its end."""
    _cells: int = 0

    def add_row(self, number: int, cells: Sequence[str]) -> None:
        """Raises `Mistake` past a limit."""
        if filled := [column for column, cell in enumerate(cells, 1) if cell.strip(_EDGES)]:
            self._cells += len(filled)
            require_room(replace(self.place, row=number, column=filled[-1]), self._cells)
            self.rows[number] = [self._tidied(cell) for cell in cells[:MAX_COLUMNS]]

    def _tidied(self, cell: str) -> str:
        text = unicodedata.normalize("NFC", cell.strip(_EDGES)).replace("\r\n", "\n")
        if whole := _WHOLE.fullmatch(text):
            return whole[1]
        if self.decimal_mark == "," and _DECIMAL_COMMA.fullmatch(text):
            return text.replace(",", ".")
        return text


def require_room(place: Place, cells: int) -> None:
    """Raise `Mistake` unless a sheet may have a cell here, and this many in all."""
    if (place.row or 0) > MAX_ROWS:
        raise Mistake(place, "A sheet can have at most {limit} rows.", limit=format(MAX_ROWS, ","))
    if (place.column or 0) > MAX_COLUMNS:
        raise Mistake(
            place, "A sheet can have at most {limit} columns.", limit=format(MAX_COLUMNS, ",")
        )
    if cells > MAX_CELLS:
        raise Mistake(
            place, "A sheet can have at most {limit} filled cells.", limit=format(MAX_CELLS, ",")
        )
