"""An uploaded sheet of cards or questions: its mistakes, and the clean CSV file that is kept."""

import csv
from collections.abc import Callable, Iterator
from io import StringIO
from typing import NamedTuple

from msgspec import Struct

from games.sheets import cards, quizzes
from games.sheets.cards import SheetCard
from games.sheets.mistakes import Mistake
from games.sheets.quizzes import SheetQuestion
from games.sheets.rows import Reading, cell_at, only_column
from games.sheets.tables import Columns, Table, find_table
from games.uploads.galleries import OTHER_FORMAT, Gallery

MAX_ENTRIES = 500
"""Cards with their copies, or questions."""
MAX_COLUMNS = 40
MAX_CELL_LENGTH = 1000
MAX_LENGTH = 400_000

SUFFIXES = ".xlsx", ".xlsm", ".ods", ".csv", ".tsv", ".xls", ".txt"
"""Those that are surest to hold the sheet come first."""

Entry = SheetCard | SheetQuestion


class SheetKind(NamedTuple):
    game: str
    """The bundled game that plays it."""
    file: str
    """Where that game looks for it."""
    columns: Columns
    read: Callable[[Table], Reading[SheetCard] | Reading[SheetQuestion]]


KINDS = {
    "cards": SheetKind("card-table", "cards.csv", cards.COLUMNS, cards.cards_in),
    "quiz": SheetKind("quiz-show", "questions.csv", quizzes.COLUMNS, quizzes.questions_in),
}


class Cells(Struct):
    """A table as text. Rows and columns have the numbers that they have in their file."""

    header_row: int
    headings: list[str]
    rows: dict[int, list[str]]

    @classmethod
    def of(cls, table: Table) -> "Cells":
        """As much of the table as a game may have, and one row more."""
        headed = max(number for number, heading in enumerate(table.headings, 1) if heading)
        width = min(headed, MAX_COLUMNS)
        rows = {
            row: [table.cell(row, column) for column in range(1, width + 1)]
            for row in table.row_numbers()[: MAX_ENTRIES + 1]
        }
        return cls(table.header_row, table.headings[:width], rows)

    def as_csv(self) -> bytes:
        text = StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows([self.headings, *self.rows.values()])
        return text.getvalue().encode("utf-8-sig")


class Review(NamedTuple):
    cells: Cells
    """Each `image` is the exact name of a picture, if there is one that it means."""
    mistakes: list[Mistake]
    missing_pictures: list[Mistake]


def review(kind: SheetKind, table: Table, gallery: Gallery) -> Review:
    """Raises `BadSheet` for a bad header, and `Mistake` for a table that is too large to show."""
    _require_size(table)
    reading, cells = kind.read(table), Cells.of(table)
    found = Review(cells, [*reading.mistakes, *_past_limits(table, cells, reading)], [])
    _match_pictures(table, gallery, found)
    if kind.columns is cards.COLUMNS:
        _match_names(table, gallery, cells)
    return found


def read_kept(kind: SheetKind, content: bytes) -> tuple[Cells, list[Entry]]:
    """A sheet that a version has."""
    table = find_table(kind.file, content, kind.columns)
    return Cells.of(table), list(kind.read(table).rows.values())


def _require_size(table: Table) -> None:
    if any(table.headings[MAX_COLUMNS:]):
        place = table.place(table.header_row, MAX_COLUMNS + 1)
        raise Mistake(place, "A sheet can have at most {limit} columns.", limit=MAX_COLUMNS)
    rows, length = table.row_numbers(), 0
    if len(rows) > MAX_ENTRIES:
        place = table.place(rows[MAX_ENTRIES])
        raise Mistake(place, "A sheet can have at most {limit} rows.", limit=MAX_ENTRIES)
    for row in table.header_row, *rows:
        length += sum(map(len, table.grid.rows[row]))
        if length > MAX_LENGTH:
            raise Mistake(
                table.place(row),
                "A sheet can have at most {limit} characters.",
                limit=format(MAX_LENGTH, ","),
            )


def _past_limits(
    table: Table, cells: Cells, reading: Reading[SheetCard] | Reading[SheetQuestion]
) -> Iterator[Mistake]:
    for row, texts in {cells.header_row: cells.headings, **cells.rows}.items():
        for column, text in enumerate(texts, 1):
            if len(text) > MAX_CELL_LENGTH:
                yield cell_at(table, row, column).mistake(
                    "A cell can have at most {limit} characters.", limit=MAX_CELL_LENGTH
                )
    total, counts = 0, only_column(table, "count")
    for row, entry in reading.rows.items():
        total += entry.count if isinstance(entry, SheetCard) else 1
        if total > MAX_ENTRIES:
            place = table.place(row, counts)
            yield Mistake(
                place, "A game can have at most {limit} cards, copies included.", limit=MAX_ENTRIES
            )
            return
    if not total and not reading.mistakes:
        yield Mistake(table.place(table.header_row, counts), "Every card has a count of 0.")


def _match_pictures(table: Table, gallery: Gallery, found: Review) -> None:
    if not (column := only_column(table, "image")):
        return
    for row, texts in found.cells.rows.items():
        cell = cell_at(table, row, column)
        match gallery.find(cell.text) if cell.text else [""]:
            case [name]:
                texts[column - 1] = name
            case [] if OTHER_FORMAT.search(cell.text):
                found.missing_pictures.append(
                    cell.mistake("“{cell}” cannot be shown. Save it as PNG, JPEG, WebP or SVG.")
                )
            case []:
                found.missing_pictures.append(
                    cell.mistake("There is no picture “{cell}” among the files.")
                )
            case [one, other, *_]:
                found.mistakes.append(
                    cell.mistake(
                        "“{cell}” could be the picture {one} or {other}.", one=one, other=other
                    )
                )


def _match_names(table: Table, gallery: Gallery, cells: Cells) -> None:
    """Give a card that names no picture the one that is named like the card."""
    [name], column = table.columns("name"), only_column(table, "image")
    fits = {row: gallery.find(texts[name - 1]) for row, texts in cells.rows.items()}
    pictures = {row: found[0] for row, found in fits.items() if len(found) == 1}
    if pictures and not column and len(cells.headings) < MAX_COLUMNS:
        cells.headings.append("image")
        for row, texts in cells.rows.items():
            texts.append(pictures.get(row, ""))
    elif column:
        for row, picture in pictures.items():
            cells.rows[row][column - 1] = cells.rows[row][column - 1] or picture
