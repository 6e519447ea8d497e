"""The vocabulary of a view. A part with a `move` can be tapped while that move is legal."""

from __future__ import annotations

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
    """A card with no `rank` lies face down."""

    rank: Words | None = None
    suit: Literal["clubs", "diamonds", "hearts", "spades"] | None = None
    caption: Words | None = None
    move: Move = None


class Cards(_Block):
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
    rows: list[list[Cell]]
    label: Words | None = None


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


class Row(_Block):
    """Blocks side by side."""

    blocks: list[Block]


Block = Text | Cards | Dice | Grid | Counters | Choices | Row


class Announcement(_Part):
    """A line of the match's log. Everyone sees it, spectators too."""

    step: int
    text: Words
    blocks: list[Block] = []
