"""A sheet as an Excel workbook, which opens alike in every country."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Iterable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.utility import cell_autofit_width

from server.reports.sheets import Cell, Row, Sheet

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_ROWS = 2**20 - 1
"""All that Excel holds under the heading."""
WIDEST_COLUMN_PIXELS = 420
FILTER_BUTTON_PIXELS = 16
MEASURED_ROWS = 200
"""Columns are as wide as these first rows need."""
CHUNK_BYTES = 64 * 1024


async def write(sheet: Sheet, pages: AsyncIterable[list[Row]]) -> AsyncIterator[bytes]:
    """Rows go to a temporary file as they come, and are sent once that has been zipped."""
    with TemporaryFile() as file:
        workbook = _Workbook(file, sheet)
        try:
            async for rows in pages:
                for row in rows:
                    workbook.add(row)
                    await asyncio.sleep(0)
        finally:
            # Also after a failure, since this is what removes the library's own temporary file.
            await asyncio.to_thread(workbook.close)
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
            await asyncio.sleep(0)


class WorkbookFolder:
    """A workbook for each sheet, written a few rows at a time. They are whole once it is closed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._workbooks: dict[str, _Workbook] = {}

    def append(self, sheet: Sheet, rows: Iterable[Row]) -> None:
        if sheet.name not in self._workbooks:
            self._workbooks[sheet.name] = _Workbook(self._folder / f"{sheet.name}.xlsx", sheet)
        for row in rows:
            self._workbooks[sheet.name].add(row)

    def close(self) -> None:
        for workbook in self._workbooks.values():
            workbook.close()


class _Workbook:
    def __init__(self, file: Path | IO[bytes], sheet: Sheet) -> None:
        self._book = book = Workbook(file, {"constant_memory": True})
        self._page = book.add_worksheet(sheet.name)
        self._time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        # The prefix keeps "=1+1" text even after someone has edited its cell.
        self._text = book.add_format({"quote_prefix": True})
        self._page.write_row(0, 0, sheet.columns, book.add_format({"bold": True}))
        self._widths = [_width(name) + FILTER_BUTTON_PIXELS for name in sheet.columns]
        self._rows = 0

    def add(self, row: Row) -> None:
        self._rows += 1
        for x, cell in enumerate(row):
            match cell:
                case datetime():
                    self._page.write_datetime(self._rows, x, cell.replace(tzinfo=None), self._time)
                case int() | float():
                    self._page.write_number(self._rows, x, cell)
                case str() if cell:
                    self._page.write_string(self._rows, x, cell, self._text)
        if self._rows <= MEASURED_ROWS:
            self._widths = list(map(max, self._widths, map(_width, row)))

    def close(self) -> None:
        self._page.freeze_panes(1, 0)
        self._page.autofilter(0, 0, self._rows, len(self._widths) - 1)
        for x, width in enumerate(self._widths):
            self._page.set_column_pixels(x, x, width)
        self._book.close()


def _width(cell: Cell) -> int:
    return min(WIDEST_COLUMN_PIXELS, int(cell_autofit_width(str(cell or "")[:100])))
