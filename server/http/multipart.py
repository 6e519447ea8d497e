"""A request that carries files. They go to disk as they come."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from shutil import copyfileobj, rmtree
from typing import NamedTuple

from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from games.uploads.unpacking import MAX_FILES, MAX_MEGABYTES, Upload
from protocol.errors import Code, Refusal
from server.games import scratch

MAX_FIELDS = 20
MAX_FIELD_BYTES = 256 * 1024
STALL_SECONDS = 60
"""A sender who has lost the network says nothing, and would keep a place and files for hours."""


class Multipart(NamedTuple):
    fields: dict[str, str]
    uploads: list[Upload]


class _Parser(MultiPartParser):
    spool_max_size = 16 * 1024


@asynccontextmanager
async def read_multipart(request: Request) -> AsyncIterator[Multipart]:
    """The files are there until the block ends."""
    form = await _parse(request)
    fields = {name: value for name, value in form.items() if isinstance(value, str)}
    # A file field that was left empty is sent too, without a name.
    files = [
        each for _, each in form.multi_items() if isinstance(each, UploadFile) and each.filename
    ]
    with scratch.folder() as folder:
        try:
            uploads = await asyncio.to_thread(_save, files, folder)
        finally:
            await form.close()
        try:
            yield Multipart(fields, uploads)
        finally:
            await asyncio.to_thread(rmtree, folder, ignore_errors=True)


async def _parse(request: Request) -> FormData:
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise Refusal(Code.INVALID, "Send this as multipart/form-data.")
    _require_size(int(request.headers.get("content-length", 0)))
    parser = _Parser(
        request.headers,
        _bounded(request),
        max_files=MAX_FILES,
        max_fields=MAX_FIELDS,
        max_part_size=MAX_FIELD_BYTES,
    )
    try:
        return await parser.parse()
    except MultiPartException as error:
        raise Refusal(
            Code.INVALID, "The upload was refused. {cause}", cause=error.message
        ) from None
    except (ClientDisconnect, TimeoutError):
        raise Refusal(Code.INVALID, "The request was cut short.") from None


async def _bounded(request: Request) -> AsyncGenerator[bytes, None]:
    size, chunks = 0, request.stream()
    while chunk := await asyncio.wait_for(anext(chunks), STALL_SECONDS):
        size += len(chunk)
        _require_size(size)
        yield chunk


def _require_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(Code.LIMIT, "An upload can hold at most {limit} MiB.", limit=MAX_MEGABYTES)


def _save(files: list[UploadFile], folder: Path) -> list[Upload]:
    uploads = []
    for number, each in enumerate(files):
        with (folder / str(number)).open("wb") as file:
            copyfileobj(each.file, file)
        uploads.append(Upload(str(each.filename), file.name))
    return uploads
