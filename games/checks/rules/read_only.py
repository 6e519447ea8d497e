"""Whether the methods that are given no `step` leave the state as it is."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller

from msgspec import msgpack

from games.checks.problems import Finding, Kind
from games.checks.tracing import lines
from games.checks.tracing.trees import difference, path_text, unpacked
from games.kit import Game
from games.runtime.positions import seats_out
from protocol.codec import encode


def find(rules: type[Game], state: bytes, seats: int) -> Iterator[Finding]:
    """The first line of `result`, `moves` or `view` that changes this state, if one does."""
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


def _calls(game: Game, seats: int) -> Iterator[tuple[str, Callable[[Game], object]]]:
    yield "result", methodcaller("result")
    out = seats_out(game, seats)
    for seat in range(0 if game.result() else seats):
        if seat not in out:
            yield "moves", partial(_listed_moves, seat)
    for viewer in None, *range(seats):
        yield "view", methodcaller("view", viewer)


def _listed_moves(seat: int, game: Game) -> object:
    return list(game.moves(seat))
