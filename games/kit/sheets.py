"""Reading a game's cards, or any other table, from a spreadsheet in its folder."""

import sys
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from games.sheets.cards import SheetCard

T = TypeVar("T")


def read_sheet(
    name: str, row_type: type[T], *, sheet: str | None = None, language: str = "en"
) -> list[T]:
    """The rows of a CSV, TSV, xlsx or ods file, each as a dataclass or Struct of this type.

    Call it at the top of a module, so that the file is read once. A field is filled from the
    column of its name. One of the type `Translated` takes `name` as the text in `language`, and
    `name pl` as its Polish. Without `sheet`, a workbook's first sheet with these columns is read.
    """
    # Imported here, so that only a game with a spreadsheet waits for the readers to load.
    from games.sheets.files import read_beside

    return read_beside(sys._getframe(1).f_globals["__file__"], name, row_type, sheet, language)


def read_cards(name: str, *, sheet: str | None = None) -> "list[SheetCard]":
    """The rows of a sheet of cards with any columns, as `tableside game preview` shows them."""
    from games.sheets.files import read_cards_beside

    return read_cards_beside(sys._getframe(1).f_globals["__file__"], name, sheet)
