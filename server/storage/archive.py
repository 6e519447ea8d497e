"""A backup as bytes: a line that names the format, the contents as msgpack, and their SHA-256.

The same data always gives the same bytes. There is no date and no revision, and all is sorted by
key, so that nothing tells in which order records were written.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from secrets import token_bytes
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from msgpack import Packer, Unpacker, UnpackException
from msgspec import DecodeError, convert

from rooms.records import KINDS, Match, Record
from server.storage import formats
from state.store import REVISION_BYTES, Commit, Contents

MARK = b"Tableside backup "
FORMAT = 1

_HEADING = re.compile(re.escape(MARK) + rb"(\d{1,9})\r?\n")
_DIGEST_BYTES = sha256().digest_size
_CHUNK_BYTES = 2**16
_HEADING_BYTES = 64


class UnreadableBackup(Exception):
    """A file that cannot be imported. Its message is for the person who gave the command."""


class Totals(NamedTuple):
    records: int
    moves: int


def write(contents: Contents, stream: IO[bytes]) -> Totals:
    """Write a backup, without the kinds of record that must stay in the store.

    The keys of `contents` must come sorted, as a `DiskDict`'s do.
    """
    records, logs = contents
    digest, packer = sha256(), Packer()

    def put(data: bytes) -> None:
        digest.update(data)
        stream.write(data)

    def put_keys(
        items: Mapping[str, Any], keep: Callable[[str], bool]
    ) -> Iterator[tuple[str, Any]]:
        """Begin a map, and put each key. The caller puts its value."""
        put(packer.pack_map_header(sum(map(keep, items))))
        for key in filter(keep, items):
            put(packer.pack(key))
            yield key, items[key]

    put(MARK + b"%d\n" % FORMAT + packer.pack_array_header(len(contents)))
    record_count = move_count = 0
    for key, value in put_keys(records, lambda key: _kind(key).exported):
        move_count += _compacted_moves(_record(key, value))
        record_count += 1
        put(packer.pack(formats.without_base(value)))
    for _, log in put_keys(logs, lambda id: f"{Match.kind}:{id}" in records):
        move_count += len(log)
        put(packer.pack(log))
    stream.write(digest.digest())
    return Totals(record_count, move_count)


@contextmanager
def read(stream: IO[bytes]) -> Iterator[tuple[Totals, Iterator[Commit]]]:
    """Check all of a backup, and then give the commits that write it, with its indexes.

    They come from a private copy, since the stream may be a pipe, or a file that changes.
    """
    with TemporaryFile() as body:
        _copy_body(stream, body)
        records = moves = 0
        for commit in _commits(body):
            for id, entry in commit.appends:
                _check_move(id, entry)
            records += len(commit.writes)
            moves += len(commit.appends)
            for key, value in commit.writes.items():
                if value and _kind(key) is Match:
                    moves += _compacted_moves(_record(key, value))
        yield Totals(records, moves), _commits(body)


def _copy_body(stream: IO[bytes], body: IO[bytes]) -> None:
    """Copy what stands between the heading and the checksum, and check both."""
    heading = _HEADING.match(stream.readline(_HEADING_BYTES))
    if not heading:
        raise UnreadableBackup(
            "It is not a Tableside backup. If it is compressed, unpack it first."
        )
    if int(heading[1]) > FORMAT:
        raise UnreadableBackup("It was made by a newer Tableside. Upgrade Tableside.")
    digest, end = sha256(heading[0]), b""
    while chunk := stream.read(_CHUNK_BYTES):
        chunk = end + chunk
        chunk, end = chunk[:-_DIGEST_BYTES], chunk[-_DIGEST_BYTES:]
        digest.update(chunk)
        body.write(chunk)
    if digest.digest() != end:
        raise UnreadableBackup("It is damaged or cut short: its checksum does not match.")


def _commits(body: IO[bytes]) -> Iterator[Commit]:
    """One for each record and each log, under a new revision."""
    revision = token_bytes(REVISION_BYTES)
    body.seek(0)
    unpacker = Unpacker(body, read_size=_CHUNK_BYTES)

    def read_map(kind: Any) -> Iterator[tuple[str, Any]]:
        for _ in range(unpacker.read_map_header()):
            yield convert(unpacker.unpack(), str), convert(unpacker.unpack(), kind)

    try:
        if unpacker.read_array_header() != len(Contents._fields):
            raise ValueError
        for key, value in read_map(bytes):
            scores = _record(key, value).index_entries().items()
            yield Commit({}, revision, {key: value}, [], [(i, key, score) for i, score in scores])
        for id, log in read_map(list[bytes]):
            yield Commit({}, appends=[(id, entry) for entry in log])
        if unpacker.read_bytes(1):
            raise ValueError
    except (UnpackException, DecodeError, ValueError):
        raise UnreadableBackup("It is damaged: it does not hold records and logs.") from None


def _compacted_moves(record: Record) -> int:
    return record.step if isinstance(record, Match) and record.script else 0


def _check_move(id: str, entry: bytes) -> None:
    try:
        formats.load_move(entry)
    except (DecodeError, IndexError):
        raise UnreadableBackup(f"The log of match {id} is damaged.") from None


def _kind(key: str) -> type[Record]:
    name = key.partition(":")[0]
    if name not in KINDS:
        raise UnreadableBackup(f"It holds records of an unknown kind, {name!r}. Upgrade Tableside.")
    return KINDS[name]


def _record(key: str, value: bytes) -> Record:
    _kind(key)
    try:
        return formats.load_record(key, value)
    except (DecodeError, IndexError):
        raise UnreadableBackup(f"The record {key} is damaged.") from None
