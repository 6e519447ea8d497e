"""A value as its difference from an earlier one, so that a move writes only what it has changed.

Stored, that is the size of a slot, the slot, and the earlier value, or base. The slot holds the
present value, deflated with the base as its dictionary. A write replaces only what is in the slot,
until that no longer fits and a new base is written. So a reader needs one read and no game.
"""

import zlib
from typing import NamedTuple

SIZES = range(256, 128 * 1024)
"""A smaller value is as cheap to write whole, and a larger one would keep other tables waiting."""

_SIZE_BYTES = 2
_SLOT_SHARE = 4
_LEVEL, _MEMORY_LEVEL = 3, 4
"""Setting up larger tables would take longer than the work itself."""
_LOOKAHEAD = 300
"""Deflate cannot look back over this much of its window."""


class Base(NamedTuple):
    value: bytes
    slot: int
    """How many bytes there are for a delta."""


def new_base(value: bytes) -> Base:
    return Base(value, len(value) // _SLOT_SHARE)


def beginning(value: bytes, base: Base) -> bytes | None:
    """What is stored up to the end of the value's delta, or None if that does not fit the slot."""
    window = min((len(base.value) + _LOOKAHEAD).bit_length(), zlib.MAX_WBITS)
    compressor = zlib.compressobj(_LEVEL, zlib.DEFLATED, -window, _MEMORY_LEVEL, 0, base.value)
    delta = compressor.compress(value) + compressor.flush()
    return base.slot.to_bytes(_SIZE_BYTES) + delta if len(delta) <= base.slot else None


def with_base(beginning: bytes, base: Base) -> bytes:
    return beginning.ljust(_SIZE_BYTES + base.slot, b"\0") + base.value


def base_of(stored: bytes) -> Base:
    slot = int.from_bytes(stored[:_SIZE_BYTES])
    return Base(stored[_SIZE_BYTES + slot :], slot)


def value_of(stored: bytes) -> bytes:
    """The present value. A delta marks its own end, so the rest of the slot does not matter."""
    base = base_of(stored)
    slot = stored[_SIZE_BYTES : _SIZE_BYTES + base.slot]
    return zlib.decompressobj(-zlib.MAX_WBITS, base.value).decompress(slot)
