"""Games' pictures on their way into the store, and out of it. No worker keeps one in memory."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from games.runtime import picture_names
from games.runtime.contents import COVER, Contents, Files, Original, digest_of
from games.runtime.faults import BadFolder
from games.runtime.scaling import Scaled, scale
from rooms.core.draft import Draft, MissingRecord, R
from rooms.records import Picture, PictureFile, VersionFiles, VersionPictures
from server.commands.background import Background
from server.commands.runner import Runner
from server.games import scratch
from server.storage import formats
from state.store import ABSENT, Commit, Store

Tell = Callable[[str], object]
"""Is given lines for whoever waits for a version to be added."""

Charge = Callable[[int], Awaitable[object]]
"""Is given the bytes that are about to be stored, and may refuse."""

_scaler = ThreadPoolExecutor(1, thread_name_prefix="scaler")
"""One picture is decoded at a time, however many versions are being added."""


class ServedPicture(NamedTuple):
    media_type: str
    content: bytes


class PictureStore:
    def __init__(self, store: Store, runner: Runner, background: Background) -> None:
        self._store = store
        self._run = runner.run
        self._background = background

    async def add(
        self, version: str, contents: Contents, tell: Tell, charge: Charge | None = None
    ) -> VersionPictures:
        """Scale and store the pictures that are new, each in a commit. Raises `BadFolder`.

        Nothing leads to them until the result is given to `attach`.
        """
        originals = {original.digest: original for original in contents.pictures.values()}
        stored = await self._background.run(lambda draft: draft.find_all(Picture, originals))
        known = {picture.id for picture in stored}
        new = [original for id, original in originals.items() if id not in known]
        if new:
            tell(f"Scaling the pictures that are new: {len(new)} of {len(originals)}.")
        # All are scaled before any is stored, so that a refused version leaves nothing behind.
        with scratch.folder() as waiting:
            scaled = await _scale_all(new, waiting, tell if contents.whole else None)
            if charge and scaled:
                size = sum(file.stat().st_size for file in waiting.iterdir())
                await charge(size + contents.whole * sum(each.file.size for each in new))
            for picture in scaled:
                for id in set(picture.sizes.values()):
                    content = await asyncio.to_thread((waiting / id).read_bytes)
                    await self._background.run(partial(_keep_file, content=content))
                await self._background.run(partial(Draft.put, record=picture))
                known.add(picture.id)
        digests = {
            name: each.digest for name, each in contents.pictures.items() if each.digest in known
        }
        for name in digests if contents.whole else ():
            await self._background.run(partial(_keep_file, content=contents.files[name]))
        return VersionPictures(id=version, digests=digests, whole=contents.whole)

    async def find(self, version: str, name: str, size: str) -> ServedPicture | None:
        listed = await self._run(lambda draft: draft.find(VersionPictures, version))
        if not listed or not (file := picture_names.find(name, listed.digests)):
            return None
        picture = await self._read(Picture, listed.digests[file])
        if size not in picture.sizes:
            return None
        scaled = await self._read(PictureFile, picture.sizes[size])
        return ServedPicture(picture.media_type, scaled.content)

    async def files_of(self, version: str) -> Files:
        """A version's files as its code finds them, pictures included."""
        listed, files = await self._run(
            lambda draft: (draft.find(VersionPictures, version), draft.get(VersionFiles, version))
        )
        if not listed:
            return files.files
        return {
            name: (await self._read(PictureFile, id)).content if listed.whole else id.encode()
            for name, id in listed.digests.items()
        } | files.files

    async def best_copies(self, listed: VersionPictures | None) -> AsyncIterator[tuple[str, bytes]]:
        """Each picture's original if that is kept, and else its large size."""
        for name, id in listed.digests.items() if listed else ():
            file = id if listed and listed.whole else (await self._read(Picture, id)).sizes["large"]
            yield name, (await self._read(PictureFile, file)).content

    async def _read(self, kind: type[R], id: str) -> R:
        """Read past the cache, where a quick answer would tell that somebody holds this card."""
        key = f"{kind.kind}:{id}"
        stored = (await self._store.commit([Commit({key: ABSENT})])).fresh.get(key)
        record = stored and formats.load_record(key, stored.value)
        if not isinstance(record, kind):
            raise MissingRecord(kind.kind)
        return record


def attach(draft: Draft, pictures: VersionPictures, files: Files) -> Files:
    """Give a version its pictures, in the commit that adds it. Returns its other files."""
    if pictures.digests and draft.find(VersionPictures, pictures.id) != pictures:
        # An import may have replaced the store's data since they were added.
        draft.get_all(Picture, pictures.digests.values())
        draft.put(pictures)
    return {name: files[name] for name in files if name == COVER or name not in pictures.digests}


def add_at_once(draft: Draft, version: str, contents: Contents) -> VersionPictures:
    """`PictureStore.add` within one command, for a few drawings that need no scaling."""
    for name, original in contents.pictures.items():
        if not draft.find(Picture, original.digest):
            scaled = scale(name, contents.files[name])
            draft.put(_describe(original, scaled))
            for content in scaled.sizes.values():
                _keep_file(draft, content)
        _keep_file(draft, contents.files[name])
    digests = {name: original.digest for name, original in contents.pictures.items()}
    return VersionPictures(id=version, digests=digests, whole=True)


async def _scale_all(originals: Iterable[Original], into: Path, warn: Tell | None) -> list[Picture]:
    """With `warn`, a bad picture is passed over: the game's code may have its own use for it."""
    loop, pictures = asyncio.get_running_loop(), []
    for original in originals:
        try:
            pictures.append(await loop.run_in_executor(_scaler, _scale_into, into, original))
        except BadFolder as bad:
            if not warn:
                raise
            warn(f"Warning: {bad}. Until then no page shows it.")
    return pictures


def _scale_into(folder: Path, original: Original) -> Picture:
    scaled = scale(original.name, original.read())
    for content in scaled.sizes.values():
        (folder / digest_of(content)).write_bytes(content)
    return _describe(original, scaled)


def _describe(original: Original, scaled: Scaled) -> Picture:
    sizes = {size: digest_of(content) for size, content in scaled.sizes.items()}
    return Picture(id=original.digest, media_type=scaled.media_type, sizes=sizes)


def _keep_file(draft: Draft, content: bytes) -> None:
    if not draft.find(PictureFile, id := digest_of(content)):
        draft.put(PictureFile(id=id, content=content))
