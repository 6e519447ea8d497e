"""Moves that cannot be listed: a text, a number or several picks, within bounds."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from protocol.errors import Code, Refusal
from protocol.plain_text import is_blank, tidy

MAX_TEXT_LENGTH = 1000
MAX_DECIMALS = 6
MAX_NUMBER = 10**15

_SYLLABLES = ["ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "po", "ra", "su", "ti", "vo", "za"]


class Draws(Protocol):
    def below(self, limit: int) -> int: ...


class TextInput(Struct, frozen=True, tag="text", tag_field="kind"):
    """One line of 1 to `max_length` characters. It is played as `{key: Typed}`."""

    key: str
    max_length: int = 80

    def __post_init__(self) -> None:
        _require_key(self.key)
        if type(self.max_length) is not int or not 1 <= self.max_length <= MAX_TEXT_LENGTH:
            raise ValueError(f"max_length must be a whole number from 1 to {MAX_TEXT_LENGTH}")

    def accept(self, value: object) -> str:
        """The text as the game gets it. Refuses one that is out of bounds."""
        text = tidy(value) if isinstance(value, str) else ""
        if len(text) > self.max_length:
            raise Refusal(
                Code.ILLEGAL_MOVE,
                "That is too long. The limit is {limit}.",
                limit=self.max_length,
                input=self.key,
            )
        if is_blank(text):
            raise Refusal(Code.ILLEGAL_MOVE, "Type something first.", input=self.key)
        return text

    def make_up(self, chance: Draws) -> str:
        """A nonsense word that fits."""
        word = "".join(_SYLLABLES[chance.below(len(_SYLLABLES))] for _ in range(5))
        return word[: self.max_length]


class NumberInput(Struct, frozen=True, tag="number", tag_field="kind", omit_defaults=True):
    """A number from `low` to `high`, whole unless it has `decimals`. It is played as `{key: 7}`."""

    key: str
    low: int | float
    high: int | float
    decimals: int = 0

    def __post_init__(self) -> None:
        _require_key(self.key)
        if type(self.decimals) is not int or not 0 <= self.decimals <= MAX_DECIMALS:
            raise ValueError(f"decimals must be a whole number from 0 to {MAX_DECIMALS}")
        if not -MAX_NUMBER <= self.low <= self.high <= MAX_NUMBER:
            raise ValueError("low must not be above high, and neither may be past 10**15")
        if any(round(end, self.decimals) != end for end in (self.low, self.high)):
            raise ValueError(f"low and high can have at most {self.decimals} decimals")

    def accept(self, value: object) -> int | float:
        """The number as the game gets it. Refuses one that is out of bounds."""
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not self.low <= value <= self.high
        ):
            raise Refusal(
                Code.ILLEGAL_MOVE,
                "Type a number from {low} to {high}.",
                low=self.low,
                high=self.high,
                input=self.key,
            )
        if self.decimals:
            return round(float(value), self.decimals)
        if value != int(value):
            raise Refusal(Code.ILLEGAL_MOVE, "Type a whole number.", input=self.key)
        return int(value)

    def make_up(self, chance: Draws) -> int | float:
        """Any number that fits, the two ends too."""
        scale: int = 10**self.decimals
        low, high = round(self.low * scale), round(self.high * scale)
        drawn = low + chance.below(high - low + 1)
        return drawn / scale if self.decimals else drawn


class PicksInput(Struct, frozen=True, tag="picks", tag_field="kind", omit_defaults=True):
    """One of `actions`, for any of `picks` or only one. It is played as `{key: ["play", 7, 9]}`."""

    key: str
    actions: Sequence[str]
    picks: Sequence[int | str]
    single: bool = False

    def __post_init__(self) -> None:
        _require_key(self.key)
        if not (self.actions and self.picks):
            raise ValueError("a PicksInput needs at least one action and one pick")

    def accept(self, value: object) -> list[int | str]:
        """The action and its picks, in the order given. Refuses what is not on offer."""
        action, *picks = value if isinstance(value, list) and value else [""]
        if action not in self.actions or not self._has_shape(picks):
            raise Refusal(Code.ILLEGAL_MOVE, "That move is not allowed now.")
        if not set(picks).issubset(self.picks):
            raise too_late()
        return [action, *picks]

    def make_up(self, chance: Draws) -> list[int | str]:
        """Any action, for up to three picks."""
        tries = range(1 if self.single else 1 + chance.below(3))
        picks = dict.fromkeys(self.picks[chance.below(len(self.picks))] for _ in tries)
        return [self.actions[chance.below(len(self.actions))], *picks]

    def _has_shape(self, picks: Sequence[object]) -> bool:
        plain = all(type(pick) in (int, str) for pick in picks)
        return plain and 0 < len(picks) == (1 if self.single else len(set(picks)))


Input = TextInput | NumberInput | PicksInput


def too_late() -> Refusal:
    return Refusal(Code.ILLEGAL_MOVE, "Somebody else got there first.")


def filled_in(move: object, inputs: Iterable[Input]) -> tuple[Input, object] | None:
    """The input that a move of the form `{key: value}` is for, and its value as it came."""
    if not isinstance(move, dict) or len(move) != 1:
        return None
    return next(((each, move[each.key]) for each in inputs if each.key in move), None)


def _require_key(key: object) -> None:
    if not isinstance(key, str) or not key:
        raise ValueError("an input's key must be a text")
