"""Whether the methods that are given no `step` leave the state as it is."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller

from msgspec import msgpack

from games.checks.problems import Finding, Kind
from games.checks.tracing import lines
from games.checks.tracing.trees import difference, path_text, unpacked
from games.kit import Chance, Game, RoomGame, Typed
from games.runtime.positions import seats_out
from protocol.codec import encode

Call = tuple[str, Callable[[Game], object]]


def find(rules: type[Game], state: bytes, seats: int) -> Iterator[Finding]:
    """The first line of such a method that changes this state, if one does."""
    game = msgpack.decode(state, type=rules)
    before = encode(game)
    for name, call in _calls(game, seats):
        call(game)
        if encode(game) != before:
            history = lines.writes(rules, partial(call, msgpack.decode(state, type=rules)))
            for stack, after in history[1:2]:
                keys = difference(unpacked(before), unpacked(after)).keys
                cause = (
                    f"{name}() changes {path_text('self', keys)} here. The change is not stored, "
                    "but the views and moves that are made after this one show it, so one viewer's "
                    "can depend on another's. Work on a copy, or make the change in play()."
                )
                yield Finding(Kind.CHANGED, cause, stack)
            return


def _calls(game: Game, seats: int) -> Iterator[Call]:
    yield "result", methodcaller("result")
    for seat in range(seats if isinstance(game, RoomGame) else 0):
        yield "is_out", methodcaller("is_out", seat)
    out = seats_out(game, seats)
    playing = [] if game.result() else [seat for seat in range(seats) if seat not in out]
    for seat in playing:
        yield "moves", partial(_listed_moves, seat)
    for viewer in None, *range(seats):
        yield "view", methodcaller("view", viewer)
    if isinstance(game, RoomGame):
        yield from _calls_in_a_room(game, seats, playing)


def _calls_in_a_room(game: RoomGame, seats: int, playing: list[int]) -> Iterator[Call]:
    yield "screen", methodcaller("screen")
    for seat in range(seats):
        yield "team", methodcaller("team", seat)
    if game.result():
        return
    for name in "wakes_at", "hides_acting":
        yield name, methodcaller(name)
    for seat in playing:
        yield "inputs", methodcaller("inputs", seat)
        for field in game.inputs(seat):
            value = field.make_up(Chance(b"refused"))
            move = {field.key: Typed("tried", value) if isinstance(value, str) else value}
            yield "refuse", methodcaller("refuse", seat, move)


def _listed_moves(seat: int, game: Game) -> object:
    return list(game.moves(seat))
