"""Which legal moves a player can compose with `Picks`, by the same rules as the page."""

from collections.abc import Sequence
from typing import Any

from games.checks.problems import brief
from games.kit import Move, Picks
from protocol.blocks import Pick


def is_composed(move: Move) -> bool:
    """Whether it has the shape of a move in several taps."""
    return isinstance(move, list) and all(type(item) in (int, str) for item in move)


class Picking:
    """`shown` is every part of a seat's view that can be seen, and `moves` are its legal moves."""

    def __init__(self, shown: Sequence[Any], moves: Sequence[Move]) -> None:
        self.blocks = [part for part in shown if isinstance(part, Picks)]
        self._picks = {getattr(part, "pick", None) for part in shown} - {None}
        self._any_order = any(block.any_order for block in self.blocks)
        self._moves = list(filter(is_composed, moves)) if self.blocks else []
        self._sent = {self._tapped(move): move for move in reversed(self._moves)}

    def first_picks(self) -> set[Pick]:
        """A tap on a part with one of these picks it, and does not make that part's own move."""
        return {pick for move in self._moves for pick in (move if self._any_order else move[:1])}

    def obstacle(self, move: Move) -> str | None:
        """Why this move cannot be composed, or None if it can."""
        if not is_composed(move) or not (self.blocks or self._picks):
            return "nothing in its view offers that"
        if not self.blocks:
            return "its view has no Picks block to compose that"
        if missing := [pick for pick in move if pick not in self._picks]:
            return f"nothing in its view has the pick {brief(missing[0])}"
        if (sent := self._sent[self._tapped(move)]) != move:
            return f"with any_order those picks send {brief(sent)}. List only one order"
        return None

    def _tapped(self, move: list[Pick]) -> tuple[Pick, ...]:
        return tuple(sorted(move, key=repr) if self._any_order else move)
