"""The prompts of prompts.toml, and the stock lines that bots and the house answer them with."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from games.kit import Chance, Translated, Typed, Words, translated


class Cue(NamedTuple):
    text: Translated
    quips: list[str]
    """Stock lines that were written for it."""
    spares: list[str]
    """Stock lines that fit any prompt of its kind."""

    def is_repeated_by(self, line: Typed) -> bool:
        bare = Typed(line.id, line.text.rstrip(".…?!"))
        return any(bare.reads_as(each.rstrip(".…?!")) for each in self.text.texts.values())

    def stock_lines(self, chance: Chance) -> list[str]:
        """In English, with the best fits first."""
        return chance.shuffled(self.quips) + chance.shuffled(self.spares)


_FILE = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))

CUES = [
    Cue(
        translated(**prompt["ask"]),
        [quip["en"] for quip in prompt["quips"]],
        [spare["en"] for spare in spares],
    )
    for kind, spares in _FILE["spares"].items()
    for prompt in _FILE[kind]
]

STOCK = {
    line["en"]: translated(**line)
    for kind, spares in _FILE["spares"].items()
    for lines in [spares, *(prompt["quips"] for prompt in _FILE[kind])]
    for line in lines
}


def shown(line: Typed | str) -> Words:
    """A stock line in the viewer's language, and any other whole, as it was typed."""
    return STOCK.get(text_of(line), line)


def text_of(line: Typed | str) -> str:
    return line if isinstance(line, str) else line.text
