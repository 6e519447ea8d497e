"""A value as its difference from an earlier one, so that a move writes only what it has changed.

Stored, that is the size of a slot, the slot, and the earlier value, or base. The slot holds the
present value as an LZ4 block, after that block's size, with the base as its dictionary. A write
replaces only what is in the slot, until that no longer fits and a new base is written. So a reader
needs one read and no game.
"""

from typing import NamedTuple

from lz4 import block

SIZES = range(256, 128 * 1024)
"""A smaller value is as cheap to write whole, and a larger one would keep other tables waiting."""

_SIZE_BYTES = 2
_SLOT_SHARE = 4


class Base(NamedTuple):
    value: bytes
    slot: int
    """How many bytes there are for a delta."""


def new_base(value: bytes) -> Base:
    return Base(value, len(value) // _SLOT_SHARE)


def beginning(value: bytes, base: Base) -> bytes | None:
    """What is stored up to the end of the value's delta, or None if that does not fit the slot."""
    packed: bytes = block.compress(value, dict=base.value, store_size=False)
    if _SIZE_BYTES + len(packed) > base.slot:
        return None
    return base.slot.to_bytes(_SIZE_BYTES) + len(packed).to_bytes(_SIZE_BYTES) + packed


def with_base(beginning: bytes, base: Base) -> bytes:
    return beginning.ljust(_SIZE_BYTES + base.slot, b"\0") + base.value


def base_of(stored: bytes) -> Base:
    slot = int.from_bytes(stored[:_SIZE_BYTES])
    return Base(stored[_SIZE_BYTES + slot :], slot)


def value_of(stored: bytes) -> bytes:
    """The present value. What an earlier, longer delta has left in the slot does not matter."""
    slot = stored[_SIZE_BYTES:]
    packed = slot[_SIZE_BYTES : _SIZE_BYTES + int.from_bytes(slot[:_SIZE_BYTES])]
    value: bytes = block.decompress(packed, SIZES.stop, dict=base_of(stored).value)
    return value
