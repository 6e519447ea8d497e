"""What a view offers to tap, pick or type in, against what its seat may do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Raw, msgpack

from games.checks.problems import Flaw, Kind, brief
from games.checks.tracing.trees import parts
from games.checks.views.picking import Picking
from games.kit import Block, Cards, Choice, Covered, Game, InputBox, Move, Picker, Row
from protocol.codec import encode_move
from protocol.inputs import Input, PicksInput
from protocol.steps import Position


def check_offered(rules: type[Game], position: Position, seats: Iterable[int] = ()) -> None:
    """Raise `Flaw` if a seat has a legal move that nothing in its view can be tapped for."""
    for seat in sorted({*position.may_act}.intersection(seats or position.may_act)):
        shown = list(_shown(msgpack.decode(position.views[seat], type=list[Block])))
        moves = msgpack.decode(position.moves[seat])
        picking = Picking(shown, moves)
        if len(picking.blocks) > 1:
            cause = f"The view of seat {seat} has more than one Picks block."
            raise Flaw(Kind.VIEW, rules.view, cause)
        picked = picking.first_picks()
        targets = [
            part
            for part in shown
            if hasattr(part, "move") and getattr(part, "pick", None) not in picked
        ]
        tappable = {encode_move(part.move) for part in targets}
        pickers = [part for part in shown if isinstance(part, Picker)]
        for move in moves:
            if encode_move(move) in tappable or any(_composes(each, move) for each in pickers):
                continue
            if obstacle := picking.obstacle(move):
                cause = f"Seat {seat} may play {brief(move)}, but {obstacle}."
                raise Flaw(Kind.VIEW, rules.view, cause)


def picks_on_offer(inputs: Iterable[Input]) -> Iterator[bytes]:
    """Each action and each pick that a seat's inputs take."""
    for each in inputs:
        if isinstance(each, PicksInput):
            yield from map(encode_move, [*each.actions, *each.picks])


def drawn_moves(view: Raw) -> Iterator[bytes]:
    """The move and the pick of each part of a view that has one, legal or not."""
    for block in msgpack.decode(view, type=list[Raw]):
        yield from _moves_in(bytes(block))


@lru_cache(maxsize=4096)
def _moves_in(block: bytes) -> tuple[bytes, ...]:
    if not any(word in block for word in (b"move", b"pick", b"inputbox")):
        return ()
    shown = _shown([msgpack.decode(block, type=Block)])
    return tuple(move for part in shown for move in drawn_with(part))[::-1]


def drawn_with(part: object) -> list[bytes]:
    """A part's move and its pick, if it has them."""
    if isinstance(part, InputBox):
        return [any_typed_move(part.key)]
    either = getattr(part, "move", None), getattr(part, "pick", None)
    return [encode_move(each) for each in either if each is not None]


def any_typed_move(key: str) -> bytes:
    """What stands for every move that is typed into the input with this key."""
    return encode_move({key: None})


def asks_first(view: Raw, move: bytes) -> bool:
    """Whether the player would have to confirm this move."""
    if b"confirm" not in bytes(view):
        return False
    shown = _shown(msgpack.decode(view, type=list[Block]))
    choices = [part for part in shown if isinstance(part, Choice) and part.confirm is not None]
    return any(encode_move(choice.move) == move for choice in choices)


def _shown(blocks: Sequence[Block]) -> Iterator[Any]:
    for block in blocks:
        if isinstance(block, Row | Covered):
            yield from _shown(block.blocks)
        elif isinstance(block, Cards) and block.layout == "pile":
            yield from block.cards[-1:]
        else:
            yield from parts(block)


def _composes(picker: Picker, move: Move) -> bool:
    return (
        isinstance(move, dict)
        and move.keys() == {field.key for field in picker.fields}
        and all(move[field.key] in field.values for field in picker.fields)
    )
