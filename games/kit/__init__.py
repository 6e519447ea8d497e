"""Everything that a game needs. This is Tableside's only public Python API."""

from games.kit.chance import Chance
from games.kit.game import Game, Hidden, Step, drawn, ended, won
from protocol.blocks import (
    Block,
    Card,
    Cards,
    Cell,
    Choice,
    Choices,
    Counter,
    Counters,
    Dice,
    Die,
    Field,
    Grid,
    Move,
    Picker,
    Row,
    Text,
)
from protocol.steps import Result
from protocol.words import Name, Words, words

__all__ = [
    "Block",
    "Card",
    "Cards",
    "Cell",
    "Chance",
    "Choice",
    "Choices",
    "Counter",
    "Counters",
    "Dice",
    "Die",
    "Field",
    "Game",
    "Grid",
    "Hidden",
    "Move",
    "Name",
    "Picker",
    "Result",
    "Row",
    "Step",
    "Text",
    "Words",
    "drawn",
    "ended",
    "won",
    "words",
]
