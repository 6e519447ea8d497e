"""Where each card lies, and who knows its face.

A zone goes by a name such as `deck 0`, `discards 0`, `table`, `hand 2`, `front 2` or `pile 2`.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from games.kit import Chance, Hidden

from .box import CONTENTS, DECKS

TABLE = "table"
SPREADS = TABLE, "front"
MOST_SPREAD = 120
"""On the table and in front of the players, together."""
MOST_IN_HAND = 60


def kind(zone: str) -> str:
    return zone.partition(" ")[0]


def number(zone: str) -> int:
    """Its deck, or its seat."""
    return int(zone.partition(" ")[2])


class Copy(Struct, array_like=True):
    """One card of cardboard."""

    handle: int
    """What players pick it by. Each move gives it a new one, so that no card can be followed."""
    face: Hidden[int]
    turned: bool = False


class Spot(Struct, array_like=True):
    """Where and how a card is to lie."""

    zone: str
    up: bool = False
    seats: list[int] = []
    """Who knows it while it is face down."""
    turned: bool = False
    index: int | None = None
    """From the bottom. None is on top."""


class Table(Struct):
    zones: dict[str, list[Copy]]
    handles: int = 0

    @classmethod
    def laid_out(cls, seats: int, chance: Chance, handles: int = 0) -> Self:
        """Every card in its deck, shuffled. `handles` have been given out before."""
        shared = [f"{each} {deck}" for deck in range(len(DECKS)) for each in ("deck", "discards")]
        own = [f"{each} {seat}" for seat in range(seats) for each in ("hand", "front", "pile")]
        table = cls({zone: [] for zone in (*shared, TABLE, *own)}, handles)
        for deck, cards in enumerate(CONTENTS):
            for card in chance.shuffled(cards):
                table.put(card, Spot(f"deck {deck}"))
        return table

    def put(self, card: int, spot: Spot) -> Copy:
        self.handles += 1
        copy = Copy(self.handles, Hidden(card, [*spot.seats], spot.up), spot.turned)
        cards = self.zones[spot.zone]
        cards.insert(len(cards) if spot.index is None else spot.index, copy)
        return copy

    def lift(self, zone: str, copy: Copy) -> Spot:
        """Take a card out, and say how it lay."""
        cards = self.zones[zone]
        index = next(at for at in reversed(range(len(cards))) if cards[at] is copy)
        del cards[index]
        return Spot(zone, copy.face.revealed, copy.face.seats, copy.turned, index)

    def shuffle(self, zone: str, chance: Chance, added: Iterable[Copy] = ()) -> None:
        cards = [copy.face.value for copy in (*self.zones[zone], *added)]
        self.zones[zone] = []
        for card in chance.shuffled(cards):
            self.put(card, Spot(zone))

    def find(self, handles: Sequence[int | str]) -> list[tuple[str, Copy]]:
        """Those that are still there, each with its zone."""
        wanted = set(handles)
        found: dict[int | str, tuple[str, Copy]] = {
            copy.handle: (zone, copy)
            for zone, cards in self.zones.items()
            for copy in cards
            if copy.handle in wanted
        }
        return [found[handle] for handle in handles if handle in found]

    def top(self, zone: str, count: int) -> list[tuple[str, Copy]]:
        return [(zone, copy) for copy in self.zones[zone][::-1][:count]]

    def spread(self) -> list[Copy]:
        zones = self.zones.items()
        return [copy for zone, cards in zones if zone.startswith(SPREADS) for copy in cards]

    def room_in(self, zone: str) -> int | None:
        """How many more cards it takes. A pile has no limit."""
        if kind(zone) == "hand":
            return max(0, MOST_IN_HAND - len(self.zones[zone]))
        return max(0, MOST_SPREAD - len(self.spread())) if kind(zone) in SPREADS else None
