"""An uploaded version as its designer works on it: its sheet, and its files to take away."""

import asyncio
import re
from collections.abc import AsyncIterator
from functools import lru_cache
from io import BytesIO
from tempfile import TemporaryFile
from zipfile import ZipFile

from xlsxwriter import Workbook

from games.runtime.contents import Files
from games.uploads import sheet_games, sheets
from games.uploads.sheets import KINDS, Cells, Entry
from rooms.records import VersionPictures
from server.games.picture_store import PictureStore

CHUNK_BYTES = 256 * 1024


async def read_sheet(kind: str, files: Files) -> tuple[Cells, list[Entry]]:
    return await asyncio.to_thread(_read_sheet, kind, files[KINDS[kind].file])


@lru_cache(maxsize=16)
def _read_sheet(kind: str, content: bytes) -> tuple[Cells, list[Entry]]:
    return sheets.read_kept(KINDS[kind], content)


def workbook(cells: Cells) -> bytes:
    """The sheet as xlsx, in which no text can be taken for a formula."""
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        page = book.add_worksheet()
        page.set_row(0, None, book.add_format({"bold": True}))
        for row, texts in enumerate([cells.headings, *cells.rows.values()]):
            for column, text in enumerate(texts):
                if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text):
                    page.write_number(row, column, int(text))
                elif text:
                    page.write_string(row, column, text)
        page.autofit()
    return file.getvalue()


async def download(
    store: PictureStore, kind: str, files: Files, pictures: VersionPictures | None
) -> AsyncIterator[bytes]:
    """A zip that can be uploaded again. A picture whose original is not kept is in it as scaled."""
    own = files if kind == "code" else await _designers_own(kind, files)
    with TemporaryFile() as file:
        with ZipFile(file, "w") as archive:
            for name, content in own.items():
                archive.writestr(name, content)
            async for name, content in store.best_copies(pictures):
                if name not in own:
                    archive.writestr(name, content)
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk


async def _designers_own(kind: str, files: Files) -> Files:
    cells, _ = await read_sheet(kind, files)
    own = {KINDS[kind].file.replace(".csv", ".xlsx"): await asyncio.to_thread(workbook, cells)}
    if rules := sheet_games.design_in(kind, files).rules:
        own[sheet_games.RULES] = rules.encode()
    return own
