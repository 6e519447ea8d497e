"""The vocabulary of a view. A part with a `move` can be tapped while that move is legal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from protocol.words import Words

Move = Any
"""A number, a string, or a list, tuple or dict of them. Never `None`."""


class _Part(Struct, omit_defaults=True):
    pass


class _Block(_Part, tag=str.lower, tag_field="kind"):
    pass


class Text(_Block):
    text: Words
    style: Literal["plain", "title", "quiet"] = "plain"


class Card(_Part):
    """A card with neither `rank` nor `suit` lies face down."""

    rank: Words | None = None
    suit: Literal["clubs", "diamonds", "hearts", "spades"] | None = None
    caption: Words | None = None
    move: Move = None


class Cards(_Block):
    """A hand is fanned out. A pile shows its last card, and how many it holds."""

    cards: list[Card]
    label: Words | None = None
    layout: Literal["row", "hand", "pile"] = "row"


class Die(_Part):
    """A die with no `face` is under its cup."""

    face: int | None = None
    marked: bool = False
    move: Move = None


class Dice(_Block):
    dice: list[Die]
    label: Words | None = None


class Cell(_Part):
    """`piece` is the seat whose piece stands here."""

    piece: int | None = None
    text: Words | None = None
    marked: bool = False
    move: Move = None


class Grid(_Block):
    """Cells that share a move are one target. In an `upright` grid, pieces fall into place."""

    rows: list[list[Cell]]
    label: Words | None = None
    upright: bool = False


class Counter(_Part):
    label: Words
    value: int


class Counters(_Block):
    counters: list[Counter]
    label: Words | None = None


class Choice(_Part):
    label: Words
    move: Move


class Choices(_Block):
    choices: list[Choice]
    label: Words | None = None


class Field(_Part):
    """One part of a move: which of `values` goes under `key`."""

    key: str
    label: Words
    values: Sequence[int | str]
    layout: Literal["buttons", "stepper", "dice"] = "buttons"


class Picker(_Block):
    """Composes a move that is a dict with one entry for each field, and offers only legal ones.

    `action` names the button that sends it, and `choices` stand beside that button.
    """

    fields: list[Field]
    action: Words
    choices: list[Choice] = []


class Row(_Block):
    """Blocks side by side. A `compact` row draws them small, to fit one for every seat."""

    blocks: Sequence[Block]
    label: Words | None = None
    compact: bool = False


Block = Text | Cards | Dice | Grid | Counters | Choices | Picker | Row


class Announcement(_Part):
    """A line of the match's log. Everyone sees it, spectators too."""

    step: int
    text: Words
    blocks: list[Block] = []
