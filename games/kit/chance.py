"""Randomness that can be replayed but not predicted."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Draws that follow from a seed alone, the same on every machine and Python version.

    The `random` module promises neither that, nor that one draw says nothing about the next.
    """

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._draws = 0

    def token(self, size: int) -> bytes:
        """From 1 to 64 random bytes."""
        self._draws += 1
        return blake2b(self._seed, digest_size=size, salt=self._draws.to_bytes(8)).digest()

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        if limit < 1:
            raise ValueError("there is nothing to draw from")
        return int.from_bytes(self.token(16)) % limit

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.token(16))
