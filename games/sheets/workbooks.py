"""xlsx and ods files."""

import zlib
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from games.sheets import surveys
from games.sheets.grids import MAX_UNPACKED_MEGABYTES, Grid
from games.sheets.mistakes import Mistake, Place

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ParseError, LookupError, ValueError, CalamineError),
)


def grids(name: str, content: bytes, sheet: str | None) -> Iterator[Grid]:
    """The sheet with this name, or else each that is not hidden."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            yield from _grids(name, content, archive, sheet)
    except _DAMAGE:
        raise Mistake(
            Place(name),
            "This is not a whole xlsx or ods file. Open it, and save or export it as one.",
        ) from None


def _grids(name: str, content: bytes, archive: ZipFile, wanted: str | None) -> Iterator[Grid]:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise Mistake(
            Place(name),
            "A workbook can unpack to at most {limit} MiB.",
            limit=MAX_UNPACKED_MEGABYTES,
        )
    survey = surveys.survey_of(name, archive)
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    for sheet in _sheets(name, workbook, wanted):
        grid = Grid(Place(name, sheet if len(workbook.sheet_names) > 1 else None))
        try:
            errors = survey(sheet, grid.place)
            rows = workbook.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
            texts = {number: [*map(_text, row)] for number, row in enumerate(rows, 1)}
            for (row, column), error in errors.items():
                cells = texts.setdefault(row, [])
                cells += [""] * (column - len(cells))
                cells[column - 1] = error
            for number in sorted(texts):
                grid.add_row(number, texts[number])
        except Mistake as mistake:
            grid.mistake = mistake
        yield grid


def _sheets(name: str, workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    for each in sheets:
        if each.name.strip().casefold() == wanted.strip().casefold():
            return [each.name]
    names = ", ".join(each.name for each in sheets)
    raise Mistake(
        Place(name), "There is no sheet “{sheet}”. It has: {names}.", sheet=wanted, names=names
    )


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            # A spreadsheet shows 15 digits, which hides the noise in 0.1 + 0.2.
            return f"{value + 0:.15g}"
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)
