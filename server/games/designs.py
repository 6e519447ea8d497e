"""An uploaded version as its designer works on it: its sheet, and its files to take away."""

import asyncio
import re
from collections.abc import AsyncIterator
from functools import lru_cache
from io import BytesIO
from tempfile import TemporaryFile
from typing import NamedTuple
from zipfile import ZipFile

from msgspec import Struct
from xlsxwriter import Workbook

from games.runtime.contents import COVER, Files
from games.uploads import differences, sheet_games, sheets
from games.uploads.differences import Difference
from games.uploads.sheets import KINDS, Cells, Entry
from protocol.uploads import TableSetup, UploadKind
from rooms.records import Version, VersionPictures
from server.games.picture_store import PictureStore

CHUNK_BYTES = 256 * 1024


class UploadedVersion(NamedTuple):
    kind: UploadKind
    version: Version
    files: Files
    pictures: VersionPictures | None

    @property
    def digests(self) -> dict[str, str]:
        return self.pictures.digests if self.pictures else {}


class DesignView(Struct):
    kind: UploadKind
    title: str
    summary: str
    rules: str
    setup: TableSetup | None
    sheet: Cells
    pictures: list[str]
    differences: list[Difference]


async def describe(own: UploadedVersion, earlier: UploadedVersion | None = None) -> DesignView:
    """A version that was made from a sheet, and how its rows differ from an earlier one's."""
    design = sheet_games.design_in(own.kind, own.files)
    cells, entries = await _sheet_of(own)
    changed = []
    if earlier:
        _, before = await _sheet_of(earlier)
        changed = differences.between(before, entries, earlier.digests, own.digests)
    return DesignView(
        kind=own.kind,
        title=design.title,
        summary=design.summary,
        rules=design.rules,
        setup=design.setup if own.kind == "cards" else None,
        sheet=cells,
        pictures=list(own.digests),
        differences=changed,
    )


async def _sheet_of(own: UploadedVersion) -> tuple[Cells, list[Entry]]:
    return await asyncio.to_thread(_read_sheet, own.kind, own.files[KINDS[own.kind].file])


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


async def download(store: PictureStore, version: UploadedVersion) -> AsyncIterator[bytes]:
    """A zip that can be uploaded again. A picture whose original is not kept is in it as scaled."""
    own = version.files if version.kind == "code" else await _designers_own(version)
    with TemporaryFile() as file:
        with ZipFile(file, "w") as archive:
            for name, content in own.items():
                archive.writestr(name, content)
            async for name, content in store.best_copies(version.pictures):
                if name not in own:
                    archive.writestr(name, content)
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk


async def _designers_own(version: UploadedVersion) -> Files:
    kind, files = version.kind, version.files
    cells, _ = await _sheet_of(version)
    own = {KINDS[kind].file.replace(".csv", ".xlsx"): await asyncio.to_thread(workbook, cells)}
    if rules := sheet_games.design_in(kind, files).rules:
        own[sheet_games.RULES] = rules.encode()
    return own | {COVER: files[COVER]}
