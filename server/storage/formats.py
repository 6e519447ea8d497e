"""Records and log entries as bytes: one byte for the format, then msgpack.

In format 2, which is for records at rest, the msgpack is compressed. In format 3, which is for
those that every move changes, it is a delta and its base.
"""

import zlib

from lz4.block import LZ4BlockError
from msgspec import DecodeError, msgpack

from protocol.codec import encode
from rooms.records import KINDS, LoggedMove, Record
from server.storage import deltas
from server.storage.deltas import Base
from server.storage.dictionary import DICTIONARY
from server.storage.migrations import migrated

PLAIN, COMPRESSED, DELTA = b"\x01", b"\x02", b"\x03"
FORMAT = DELTA[0]
"""The newest that this release reads."""

_BARE = -zlib.MAX_WBITS
"""Deflate without zlib's header and checksum."""
_DECODERS = {name: msgpack.Decoder(kind) for name, kind in KINDS.items()}


class NewerFormat(Exception):
    def __init__(self, found: int) -> None:
        super().__init__(
            f"This data is in format {found}, and this Tableside reads up to format {FORMAT}. "
            "Upgrade Tableside."
        )


def dump(value: Record | LoggedMove) -> bytes:
    if isinstance(value, Record) and value.at_rest:
        compressor = zlib.compressobj(wbits=_BARE, zdict=DICTIONARY)
        return COMPRESSED + compressor.compress(encode(value)) + compressor.flush()
    return PLAIN + encode(value)


def dump_after_move(record: Record, base: Base | None) -> tuple[bytes, Base | None]:
    """The bytes to write, and the base that is then stored.

    If that is still `base`, they replace only the beginning of the stored value.
    """
    body = encode(record)
    if len(body) in deltas.SIZES:
        if base and (beginning := deltas.beginning(body, base)):
            return DELTA + beginning, base
        base = deltas.new_base(body)
        if beginning := deltas.beginning(body, base):
            return DELTA + deltas.with_base(beginning, base), base
    return PLAIN + body, None


def overwritten(beginning: bytes, base: Base) -> bytes:
    """All that is stored, after `dump_after_move` has replaced only the beginning."""
    return DELTA + deltas.with_base(beginning[1:], base)


def base_of(stored: bytes) -> Base | None:
    return deltas.base_of(stored[1:]) if stored.startswith(DELTA) else None


def without_base(stored: bytes) -> bytes:
    """The same record, with no trace of what it was before."""
    return PLAIN + _body(stored) if stored.startswith(DELTA) else stored


def load_record(key: str, stored: bytes) -> Record:
    body = _body(stored)
    return migrated(_DECODERS[key.partition(":")[0]].decode(body))


def load_move(stored: bytes) -> LoggedMove:
    return msgpack.decode(_body(stored), type=LoggedMove)


def _body(stored: bytes) -> bytes:
    if stored[0] > FORMAT:
        raise NewerFormat(stored[0])
    try:
        if stored.startswith(DELTA):
            return deltas.value_of(stored[1:])
        if stored.startswith(COMPRESSED):
            return zlib.decompressobj(_BARE, DICTIONARY).decompress(stored[1:])
    except (zlib.error, LZ4BlockError) as error:
        raise DecodeError(str(error)) from None
    return stored[1:]
