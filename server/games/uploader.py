"""Proves an upload before it is stored. A child process reads it, so no table waits for that."""

import asyncio
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

import games.uploads
from games.runtime.contents import Contents, Files, Original
from games.runtime.faults import BadFolder
from games.uploads.reading import Accepted, Job, Reviewed, rejected_folder
from games.uploads.unpacking import Upload
from protocol.errors import Code, Refusal, TooFast
from protocol.options import defaults
from protocol.uploads import UploadFields, UploadKind
from rooms.records import Version, VersionPictures
from server.games import bundled, one_shot
from server.games.picture_store import Charge, PictureStore
from server.games.process_pool import ProcessPool

READ_SECONDS = 120
MAX_AT_ONCE = 40
"""On one worker, which is a class of designers."""
MAX_AT_ONCE_BY_ACCOUNT = 3
RETRY_SECONDS = 10

_readers = ThreadPoolExecutor(2, thread_name_prefix="uploads")


class BadUpload(Exception):
    def __init__(self, rejected: Reviewed) -> None:
        super().__init__()
        self.rejected = rejected


class Proven(NamedTuple):
    """A version that works and whose pictures are stored, but which nobody can see yet."""

    version: Version
    files: Files
    pictures: VersionPictures


class Uploader:
    def __init__(
        self, pool: ProcessPool, pictures: PictureStore, clock: Callable[[], float]
    ) -> None:
        self._pool = pool
        self._pictures = pictures
        self._clock = clock
        self._uploading: Counter[str] = Counter()

    @contextmanager
    def place(self, account: str) -> Iterator[None]:
        """A place among the uploads that are going on, or at once a refusal."""
        if (
            self._uploading[account] >= MAX_AT_ONCE_BY_ACCOUNT
            or self._uploading.total() >= MAX_AT_ONCE
        ):
            raise TooFast("Too many uploads at once. Wait {seconds} s.", RETRY_SECONDS)
        self._uploading[account] += 1
        try:
            yield
        finally:
            self._uploading -= Counter([account])

    async def review(self, kind: UploadKind, uploads: list[Upload]) -> Reviewed:
        """Read a sheet, and store nothing."""
        read = await _read(Job(kind, UploadFields(), uploads, only_review=True))
        assert isinstance(read, Reviewed)
        return read

    async def prove(self, game: str, job: Job, charge: Charge) -> Proven:
        """Read an upload, try the game out and store its pictures. Raises `BadUpload`."""
        is_code = job.kind == "code"
        if is_code and (trouble := await self._pool.sandbox_trouble()):
            raise Refusal(
                Code.FORBIDDEN,
                "This server cannot run uploaded code safely: {cause}",
                cause=trouble,
            )
        read = await _read(job)
        if isinstance(read, Reviewed):
            raise BadUpload(read)
        version = await asyncio.to_thread(bundled.describe, game, read.files, self._clock())
        version = replace(version, note=job.fields.note, sandboxed=is_code)
        try:
            await self._try_out(version, read.files)
            pictures = await self._pictures.add(version.id, _contents(read), lambda _: None, charge)
        except BadFolder as bad:
            raise BadUpload(rejected_folder(bad)) from None
        return Proven(version, read.files, pictures)

    async def _try_out(self, version: Version, files: Files) -> None:
        counts, options = version.counts, defaults(version.options)
        if version.sandboxed:
            await self._pool.check_uploaded(files, counts, options)
        else:
            await self._pool.smoke_test(files, {counts[0], counts[-1]}, options)


async def _read(job: Job) -> Accepted | Reviewed:
    return await asyncio.get_running_loop().run_in_executor(_readers, _read_in_child, job)


def _read_in_child(job: Job) -> Accepted | Reviewed:
    try:
        reply = one_shot.ask(games.uploads.__name__, job, READ_SECONDS, stderr=subprocess.DEVNULL)
    except subprocess.SubprocessError:
        raise Refusal(
            Code.LIMIT, "These files could not be read in the time and memory that an upload gets."
        ) from None
    answer: Accepted | Reviewed = msgpack.decode(reply, type=Accepted | Reviewed)
    return answer


def _contents(read: Accepted) -> Contents:
    # A picture of the version before is stored already, so it is never read.
    originals = {
        name: Original(name, digest, upload or Upload(name, ""))
        for name, (digest, upload) in read.pictures.items()
    }
    return Contents(read.files, originals, read.whole)
