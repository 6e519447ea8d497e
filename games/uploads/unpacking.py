"""An upload's files, loose or in zips, under the names that a game can have them by."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from games.runtime.picture_names import folded
from games.sheets.mistakes import Mistake, Place, brief

MAX_FILES = 1200
MAX_MEGABYTES = 500
"""Both as it is sent, and unpacked."""
MAX_NAME_BYTES = 200

_CLUTTER = re.compile(r"(?i)(^|/)(\.|~\$|__MACOSX/|__pycache__/|thumbs\.db$|desktop\.ini$)")
_OUTSIDE = re.compile(r"^/|^\w:|(^|/)\.\.(/|$)")
_UNPORTABLE = re.compile('[:*?"<>|\x00-\x1f]')
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Upload(NamedTuple):
    """A file on disk. Its `path` is ours, and owes nothing to its `name`."""

    name: str
    path: str

    @property
    def size(self) -> int:
        return Path(self.path).stat().st_size

    def read(self) -> bytes:
        return Path(self.path).read_bytes()


def unpack(uploads: Sequence[Upload]) -> dict[str, Upload]:
    """Every file by its name, with each zip unpacked beside itself. Raises `Mistake`."""
    found: list[Upload] = []
    for upload in uploads:
        if upload.name.lower().endswith(".zip"):
            found += _unzipped(upload, found)
        elif name := _tidied(upload.name):
            found.append(upload._replace(name=name))
    _require_room(uploads[-1].name if uploads else "", len(found), sum(f.size for f in found))
    # A file that is sent beside a zip is the newer one, whichever came first.
    loose = {upload.path for upload in uploads}
    found.sort(key=lambda each: each.path in loose)
    latest = {folded(each.name): each for each in _without_enclosing_folder(found)}
    return {each.name: each for each in latest.values()}


def require_tree(names: Iterable[str]) -> None:
    """Refuse names that could not all be written into one folder."""
    paths = {PurePosixPath(name.casefold()): name for name in names}
    for path, name in paths.items():
        if any(parent in paths for parent in path.parents):
            raise Mistake(Place(name), "Its folder has the name of a file. Rename one of them.")


def _unzipped(upload: Upload, earlier: Sequence[Upload]) -> list[Upload]:
    try:
        with ZipFile(upload.path) as archive:
            named = ((_tidied(_name_of(each)), each) for each in archive.infolist())
            members = {name: each for name, each in named if name}
            size = sum(each.file_size for each in members.values())
            size += sum(each.size for each in earlier)
            _require_room(upload.name, len(earlier) + len(members), size)
            return _without_enclosing_folder(list(_extract(upload, archive, members)))
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Mistake(Place(upload.name), "This zip file is damaged. Make it again.") from None


def _extract(upload: Upload, archive: ZipFile, members: dict[str, ZipInfo]) -> Iterator[Upload]:
    for number, (name, member) in enumerate(members.items()):
        # Other methods are not held to the size that the zip states until they are done.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Mistake(
                Place(upload.name),
                "This zip file has a password or an unusual compression. Make it again without.",
            )
        path = Path(f"{upload.path}-{number}")
        with archive.open(member) as packed, path.open("wb") as file:
            copyfileobj(packed, file)
        yield Upload(name, str(path))


def _name_of(member: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    return member.filename.encode("cp437").decode(errors="replace")


def _tidied(name: str) -> str | None:
    """None for a folder, and for what a system or an editor leaves lying about."""
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    if _OUTSIDE.search(name):
        raise Mistake(Place(brief(name)), "This name leads out of the game's folder.")
    path = PurePosixPath(_UNPORTABLE.sub("_", name)).as_posix()
    if name.endswith("/") or _CLUTTER.search(path):
        return None
    if len(path.encode()) > MAX_NAME_BYTES:
        raise Mistake(Place(brief(name)), "This name is too long. Shorten it.")
    return path


def _without_enclosing_folder(files: list[Upload]) -> list[Upload]:
    while len({each.name.partition("/")[:2] for each in files}) == 1 and "/" in files[0].name:
        files = [each._replace(name=each.name.partition("/")[2]) for each in files]
    return files


def _require_room(name: str, count: int, size: int) -> None:
    if count > MAX_FILES:
        raise Mistake(Place(name), "An upload can have at most {limit} files.", limit=MAX_FILES)
    if size > MAX_MEGABYTES * 2**20:
        raise Mistake(
            Place(name), "An upload can unpack to at most {limit} MiB.", limit=MAX_MEGABYTES
        )
