"""What the designer has put in the box: the cards of `cards.csv`, and `table.toml`."""

import tomllib
from collections import Counter
from functools import lru_cache
from pathlib import Path

from msgspec import Struct, convert

from games.kit import Card, Words, read_cards, translated, words

LONGEST_NAME = 60
WRAPPING_BYTES = 45
"""What a text takes in a view, beyond its letters."""


class CounterSetup(Struct):
    name: str
    start: int = 0
    shared: bool = False


class Setup(Struct):
    hand: int = 5
    counters: list[CounterSetup] = []
    translated: bool = False
    """Whether `locale` has the words of the cards, the decks and the counters."""


SETUP = convert(tomllib.loads(Path(__file__).with_name("table.toml").read_text("utf-8")), Setup)
ROWS = [row for row in read_cards("cards.csv") if row.count]
"""A card is known by its index here."""
DECKS = list(dict.fromkeys(row.deck for row in ROWS))
DECK_OF = [DECKS.index(row.deck) for row in ROWS]
CONTENTS = [
    [card for card, row in enumerate(ROWS) if row.deck == deck for _ in range(row.count)]
    for deck in DECKS
]

_NAMESAKES = Counter(row.name for row in ROWS)


def written(text: str) -> Words:
    """The designer's own words, in an undetermined language. Braces in them are no slots."""
    return words(text) if SETUP.translated else translated(und=text)


def deck_name(deck: int) -> Words:
    name = DECKS[deck]
    return written(_cut(name, LONGEST_NAME)) if name else words("Deck")


def card_name(card: int) -> str:
    """For the log and the report. Rows that share a name are told apart by their first value."""
    row = ROWS[card]
    values = list(row.values.values())[:1] if _NAMESAKES[row.name] > 1 else []
    return _cut(" ".join([row.name, *values]), LONGEST_NAME)


@lru_cache(maxsize=2048)
def face(card: int, room: int) -> Card:
    """A card whose words are cut short to about `room` bytes."""
    row = ROWS[card]
    title = _cut(row.name, max(LONGEST_NAME, room // 4))
    room -= _size(title)
    values: list[tuple[Words, Words]] = []
    for_text = min(_size(row.text), room // 2) if row.text else 0
    for label, value in row.values.items():
        if room - (size := _size(label) + _size(value)) >= for_text:
            values.append((written(label), written(value)))
            room -= size
    text = _cut(row.text, room - WRAPPING_BYTES) if row.text else ""
    if len(values) < len(row.values) and not text.endswith("…"):
        text += "…"
    return Card(
        title=written(title),
        text=written(text) if text else None,
        image=row.image,
        colour=row.colour,
        values=values or (),
    )


def _size(text: str) -> int:
    return len(text.encode()) + WRAPPING_BYTES


def _cut(text: str, most: int) -> str:
    letters = text.encode()
    return text if len(letters) <= most else letters[: max(0, most)].decode(errors="ignore") + "…"
