"""Whether the moves and the result that a game gives can be used."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Raw, msgpack

from games.checks.picking import Picking
from games.checks.problems import Flaw, Kind, brief
from games.checks.trees import UNENCODABLE, parts
from games.kit import Block, Cards, Choice, Covered, Game, Move, Picker, Result, RoomGame, Row
from games.runtime import results
from protocol.codec import check_plain, encode_move
from protocol.errors import Refusal
from protocol.steps import Position


def check_result(game: Game, seats: int) -> None:
    result = game.result()
    if result is None:
        return
    if not isinstance(result, Result):
        cause = f"result returned {brief(result)}, not None, won(...), drawn() or ended()."
    elif any(type(seat) is not int or not 0 <= seat < seats for seat in result.winners):
        cause = f"The winners are {brief(result.winners)}, but the seats are 0 to {seats - 1}."
    elif len(set(result.winners)) < len(result.winners):
        cause = f"The winners are {brief(result.winners)}, which names a seat twice."
    elif result.kind == "won" and not result.winners:
        cause = "won() names nobody. Without winners, return drawn() or ended()."
    else:
        try:
            results.checked(result, seats)
            return
        except results.BadResult as error:
            cause = str(error)
    raise Flaw(Kind.RESULT, game.result, cause)


def check_moves(game: Game, seat: int) -> None:
    moves = game.moves(seat)
    if isinstance(moves, str) or not hasattr(moves, "__iter__"):
        cause = f"moves returned {brief(moves)} for seat {seat}, not a list. [] means no moves."
        raise Flaw(Kind.MOVE, game.moves, cause)
    for move in moves:
        if not can_be_sent(move):
            cause = (
                f"A browser cannot send {brief(move)}. A move is a string, a whole number below "
                "2**53, a bool, or a list, tuple or dict of them, and a dict's keys are strings."
            )
            raise Flaw(Kind.MOVE, game.moves, cause)


def check_goes_on(rules: type[Game], position: Position) -> None:
    if not position.result and not position.acting and position.wakes_at is None:
        raise dead_end(rules)


def dead_end(rules: type[Game]) -> Flaw:
    cause = "No seat has a move, and result() is None."
    if issubclass(rules, RoomGame):
        cause += " Nobody can type either, and wakes_at() is None. Give one of the four a value."
    return Flaw(Kind.DEAD_END, rules.moves, cause)


def check_offered(rules: type[Game], position: Position, seats: Iterable[int] = ()) -> None:
    """Raise `Flaw` if a seat has a legal move that nothing in its view can be tapped for."""
    for seat in sorted({*position.acting}.intersection(seats or position.acting)):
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


def drawn_moves(view: Raw) -> Iterator[bytes]:
    """The move and the pick of each part of a view that has one, legal or not."""
    for block in msgpack.decode(view, type=list[Raw]):
        yield from _moves_in(bytes(block))


@lru_cache(maxsize=4096)
def _moves_in(block: bytes) -> tuple[bytes, ...]:
    if b"move" not in block and b"pick" not in block:
        return ()
    shown = _shown([msgpack.decode(block, type=Block)])
    return tuple(move for part in shown for move in drawn_with(part))[::-1]


def drawn_with(part: object) -> list[bytes]:
    """A part's move and its pick, if it has them."""
    either = getattr(part, "move", None), getattr(part, "pick", None)
    return [encode_move(each) for each in either if each is not None]


def asks_first(view: Raw, move: bytes) -> bool:
    """Whether the player would have to confirm this move."""
    if b"confirm" not in bytes(view):
        return False
    shown = _shown(msgpack.decode(view, type=list[Block]))
    choices = [part for part in shown if isinstance(part, Choice) and part.confirm is not None]
    return any(encode_move(choice.move) == move for choice in choices)


def can_be_sent(move: Move) -> bool:
    try:
        return _comes_back(encode_move(move))
    except UNENCODABLE:
        return False


@lru_cache(maxsize=4096)
def _comes_back(move: bytes) -> bool:
    sent = msgpack.decode(move)
    try:
        check_plain({"move": sent})
    except Refusal:
        return False
    # JavaScript has one kind of number, so 2.0 would come back as 2.
    whole_floats = (isinstance(part, float) and not part % 1 > 0 for part in parts(sent))
    return sent is not None and not any(whole_floats)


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
