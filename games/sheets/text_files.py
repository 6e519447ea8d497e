"""CSV and TSV files."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import pairwise
from math import inf

from charset_normalizer import CharsetMatch, from_bytes
from msgspec.structs import replace

from games.sheets.grids import Grid, require_room
from games.sheets.mistakes import Mistake, Place

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250"]

SEPARATORS = "\t;,|"
"""A sheet of one column fits them all, so the one least likely to be in its text comes first."""

_LAST_ROW = 2**20
"""Excel can save empty rows down to here."""
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ \t;,]*(\r\n?|\n)', re.IGNORECASE)


def grids(name: str, content: bytes) -> Iterator[Grid]:
    """The file split at each separator that it may have. Its header shows which is right."""
    text = _decoded(name, content)
    # Excel does not show this line, so it has no row number.
    stated = _SEPARATOR_LINE.match(text)
    for separator in stated[1] if stated and stated[1] in SEPARATORS else SEPARATORS:
        body = text[stated.end() :] if stated else text
        grid = _split(name, body, separator, quoted=True)
        # Google Sheets quotes nothing in a TSV file, so there a cell can begin with a quotation.
        yield _split(name, body, "\t", quoted=False) if grid.mistake and separator == "\t" else grid


def _decoded(name: str, content: bytes) -> str:
    readings = from_bytes(content, threshold=inf, cp_isolation=ENCODINGS)
    best = max(readings, key=_plausibility, default=None)
    if best is None or "\0" in str(best):
        raise Mistake(
            Place(name), "This holds bytes that are not text. Save it as CSV UTF-8, xlsx or ods."
        )
    return str(best)


def _plausibility(reading: CharsetMatch) -> tuple[bool, int, bool]:
    """Unicode, or else whichever keeps words whole: `Mały` before `Ma³y`, and Western in a tie.

    The library's own order takes about half of all short Western files for Polish.
    """
    within_words = sum(a.isalpha() and b.islower() for a, b in pairwise(str(reading)[:100_000]))
    return reading.encoding.startswith("utf"), within_words, reading.encoding == "cp1252"


def _split(name: str, text: str, separator: str, *, quoted: bool) -> Grid:
    grid = Grid(Place(name), decimal_mark="," if separator == ";" else ".")
    rows = csv.reader(
        StringIO(text, newline=None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            if any(cells):
                grid.add_row(number, cells)
            elif number > _LAST_ROW:
                require_room(replace(grid.place, row=number), 0)
    except csv.Error:
        grid.mistake = Mistake(
            replace(grid.place, row=number + 1),
            "A cell begins with a quotation mark and does not end with one, or is far too long. "
            'Put the whole cell in quotation marks, and write each one inside it twice: "".',
        )
    except Mistake as mistake:
        grid.mistake = mistake
    return grid
