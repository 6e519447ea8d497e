"""Text in a view. The browser translates it, so one encoded view serves every language."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from protocol.plain_text import fold


class Name(Struct, tag="name", tag_field="kind", gc=False):
    """Whoever sits in `seat`: their name, or the seat's number for a spectator."""

    seat: int


ICONS = [
    "arrow",
    "bolt",
    "card",
    "clock",
    "coin",
    "cube",
    "die",
    "drop",
    "flame",
    "gem",
    "heart",
    "leaf",
    "person",
    "shield",
    "star",
    "stone",
    "sword",
    "wheat",
    "wood",
]
"""The built-in icons. web/static/js/board/text_icons.js draws them."""


class Icon(Struct, tag="icon", tag_field="kind", omit_defaults=True):
    """A small picture within text: a built-in one, such as `coin`, or a picture of the game's."""

    name: str
    label: str | None = None
    """What a screen reader says for it. A built-in one needs none."""


class Message(Struct, tag="message", tag_field="kind", omit_defaults=True):
    key: str
    values: dict[str, Value]
    plural: str | None = None


class Translated(Struct, tag="translated", tag_field="kind", frozen=True):
    """Text that brings its own translations, by language code. It is shown exactly as it is."""

    texts: dict[str, str]
    source: str
    """The language that stands in for any that `texts` lacks."""

    def text(self, language: str) -> str:
        return self.texts.get(language) or self.texts.get(self.source, "")


class Typed(Struct, tag="typed", tag_field="kind", frozen=True):
    """What a player has typed. Store and show it whole, so that it can be struck and erased.

    It is never translated. Its `text` is empty once it has been erased.
    """

    id: str
    """It tells neither who wrote it nor when."""
    text: str

    def reads_as(self, other: Typed | str) -> bool:
        """Whether the two are the same but for letter case and spaces."""
        return fold(self.text) == fold(other if isinstance(other, str) else other.text)


Words = int | str | Name | Icon | Message | Translated | Typed
"""Anything that a block says. A string here is a message key with no slots."""

Value = Words | float | Sequence[Words]
"""What fills a slot. A string here is shown as it is, never translated. A list is "a, b and c"."""


def words(key: str, plural: str | None = None, /, **values: Value) -> Message:
    """A message with `{slots}`. With a `plural` form, the value `count` chooses the form."""
    return Message(key, values, plural)


def translated(**texts: str) -> Translated:
    """Text in several languages, as `translated(pl="Tak", en="Yes")`. The first is its source."""
    return Translated(texts, next(iter(texts)))


def untranslated(said: Value) -> str:
    """Words as plain text in their own language, for a client that has no catalogue."""
    match said:
        case Message(key, values, plural):
            wording = plural if plural and values.get("count") != 1 else key
            return re.sub(r"\{(\w+)\}", lambda at: untranslated(values.get(at[1], at[0])), wording)
        case Translated():
            return said.text(said.source)
        case Typed():
            return said.text
        case Name():
            return f"Seat {said.seat + 1}"
        case Icon():
            return said.label or said.name
        case str() | int() | float():
            return str(said)
    return ", ".join(map(untranslated, said))
