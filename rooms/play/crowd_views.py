"""The views of a crowded match, which are stored with each block once and drawn only when needed.

Most steps in a crowd are one answer among many. Such a step draws the mover's view, the public one
and the big screen. The other seats' views catch up within `REDRAW_SECONDS`.
"""

from collections import Counter

from msgspec import Raw, msgpack
from msgspec.structs import replace

from protocol.codec import encode
from protocol.steps import CROWD, EMPTY_LIST, Position

REDRAW_SECONDS = 1

_split_blocks = msgpack.Decoder(list[Raw]).decode
_split_packed = msgpack.Decoder(list[int | bytes]).decode


def view_of(position: Position, seat: int) -> Raw:
    """A seat's view, from a position that may be packed."""
    if (shared := position.shared) is None:
        return position.views[seat]
    parts = _split_packed(position.views[seat])
    return Raw(encode([shared[part] if isinstance(part, int) else Raw(part) for part in parts]))


def packed(position: Position) -> Position:
    """A crowd's position, with a number in the place of each block that several seats see."""
    if len(position.views) <= CROWD:
        return position
    views = [list(map(bytes, _split_blocks(view))) for view in position.views]
    seen = Counter(block for view in views for block in view)
    numbers = {block: at for at, block in enumerate(b for b, times in seen.items() if times > 1)}
    own = (Raw(encode([numbers.get(block, block) for block in view])) for view in views)
    return replace(position, views=tuple(own), shared=tuple(map(Raw, numbers)))


def unpacked(position: Position) -> Position:
    views = tuple(view_of(position, seat) for seat in range(len(position.views)))
    return replace(position, views=views, shared=None)


def with_others_from(before: Position, after: Position, seat: int) -> Position:
    """`after`, in which only this seat's view is drawn, with the packed views of `before`."""
    own = Raw(encode(list(map(bytes, _split_blocks(after.views[seat])))))
    views = (*before.views[:seat], own, *before.views[seat + 1 :])
    return replace(after, views=views, shared=before.shared)


def concerns_others(before: Position, after: Position, seat: int) -> bool:
    """Whether this seat's step has changed the match so that everyone must see it at once."""
    return _for_others(before, seat) != _for_others(after, seat)


def _for_others(position: Position, seat: int) -> tuple[object, ...]:
    moves = position.moves
    inputs = position.inputs or (EMPTY_LIST,) * len(moves)
    offered = moves[:seat], moves[seat + 1 :], inputs[:seat], inputs[seat + 1 :]
    return offered, position.result, position.wakes_at, position.concealed, position.out
