"""A spreadsheet in a game's folder."""

from pathlib import Path, PurePosixPath
from typing import TypeVar

from games.sheets.cards import SheetCard, read_cards
from games.sheets.grids import MAX_FILE_MEGABYTES
from games.sheets.mistakes import BadSheet, Mistake, Place
from games.sheets.rows import columns_of, read_rows
from games.sheets.tables import find_table

T = TypeVar("T")

SUFFIXES = ".xlsx", ".ods", ".tsv", ".csv"


def read_beside(
    module_file: str, name: str, row_type: type[T], sheet: str | None, language: str
) -> list[T]:
    """The rows of a file in the folder of the game that this module belongs to."""
    table = find_table(*_beside(module_file, name), columns_of(row_type), sheet=sheet)
    return read_rows(table, row_type, language).checked()


def read_cards_beside(module_file: str, name: str, sheet: str | None) -> list[SheetCard]:
    return read_cards(*_beside(module_file, name), sheet).checked()


def read_bytes(path: Path, name: str) -> bytes:
    """The file, or enough of it to show that it is too large. Raises `BadSheet`."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_MEGABYTES * 2**20 + 1)
    except OSError as error:
        mistake = Mistake(Place(name), "This cannot be read: {cause}.", cause=error.strerror)
        raise BadSheet(mistake) from None


def _with_suffix(folder: Path, name: str) -> str:
    """The spreadsheet that a name without a suffix stands for."""
    spellings = (name + suffix for suffix in ("", *SUFFIXES))
    return next((each for each in spellings if (folder / each).is_file()), name)


def _beside(module_file: str, name: str) -> tuple[str, bytes]:
    """A file's whole name, and its content."""
    module = Path(module_file)
    folder = next((up for up in module.parents if (up / "game.toml").exists()), module.parent)
    name = _with_suffix(folder, name)
    return name, read_bytes(_find(folder, name), name)


def _find(folder: Path, name: str) -> Path:
    # By the listing, so that Cards.csv fails on Windows as it would on the server, and so does a
    # file that is hidden or outside the folder.
    path = folder
    for part in PurePosixPath(name).parts:
        present = [each.name for each in path.glob("[!.]*")]
        if part not in present:
            message = "The game's folder has no such file."
            for other in present:
                if other.casefold() == part.casefold():
                    message = "The game's folder has no such file, but it has “{other}”."
                    raise BadSheet(Mistake(Place(name), message, other=other))
            raise BadSheet(Mistake(Place(name), message))
        path /= part
    return path
