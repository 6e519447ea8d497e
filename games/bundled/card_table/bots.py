"""A bot cannot know the rules. It draws a card, plays one, and agrees to any result."""

from games.kit import Chance, Move

from .state import State, after
from .table import TABLE

TIDY_TABLE = 8
"""With this many cards on the table, it discards."""


def choose(game: State, seat: int, chance: Chance) -> Move:
    zones = game.table.zones
    if game.looks[seat]:
        return ["done"]
    if game.sheet:
        return ["agree", game.sheet.edition]
    hand, deck = zones[f"hand {seat}"], zones["deck 0"]
    if game.deeds == 0 and not (deck or any(zones[f"hand {each}"] for each in game.seats)):
        return ["end"]
    if game.deeds == 0 and deck:
        return ["draw", "deck 0"]
    if hand and game.deeds <= (1 if deck else 0):
        action = f"up {TABLE}" if len(zones[TABLE]) < TIDY_TABLE else "up discards"
        return {"hand": [action, chance.choice(hand).handle]}
    return ["marker", after(game.seats, seat)[0]]
