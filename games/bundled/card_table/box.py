"""What the designer has put in the box: the cards of `cards.csv`, and `table.toml`."""

import tomllib
from pathlib import Path

from msgspec import Struct, convert

from games.kit import Card, Words, read_cards, translated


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


def written(text: str) -> Words:
    """The designer's own words, in an undetermined language. Braces in them are no slots."""
    return text if SETUP.translated else translated(und=text)


def face(card: int) -> Card:
    row = ROWS[card]
    return Card(
        title=written(row.name),
        text=written(row.text) if row.text else None,
        image=row.image,
        colour=row.colour,
        values=[(written(label), written(value)) for label, value in row.values.items()],
    )
