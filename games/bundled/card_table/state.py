"""All that a match at the card table stores."""

from msgspec import Struct

from games.kit import RoomGame

from .box import SETUP
from .table import Copy, Spot, Table

MOST_POINTS = 999_999
PAGE = 30
"""How many cards of a pile one sees at a time."""


def bounded(points: int) -> int:
    return max(-MOST_POINTS, min(MOST_POINTS, points))


def after(seats: range, seat: int) -> list[int]:
    """The other seats, in turn."""
    return [*seats[seat + 1 :], *seats[:seat]]


class Carried(Struct, array_like=True):
    """A card that has been moved: its handle and zone now, and how it lay before."""

    handle: int
    zone: str
    before: Spot


class Undo(Struct, omit_defaults=True):
    """What a player's last action changed: some cards, the marker or a counter."""

    cards: list[Carried] = []
    marker: int | None = None
    counter: tuple[int, int] | None = None
    """Which one, and by how much."""


class Look(Struct):
    """The part of a pile that a player is looking through, counted from its top."""

    zone: str
    start: int
    count: int


class Scoresheet(Struct):
    """The result that is proposed. Any change to it takes back all agreement."""

    scores: list[int]
    winners: list[int]
    edition: int
    """The step of its last change, so that nobody agrees to one that they have not seen."""
    agreed: list[int] = []
    by_score: bool = True
    """The highest scores win, until somebody names a winner."""


class State(RoomGame):
    table: Table
    counters: list[list[int]]
    """Each counter's value for each seat, or its one value if it is shared."""
    # meant: it has no card's face, and only says who is offered Undo
    undos: list[Undo | None]
    # meant: it has no card's face, and only says who has a pile open
    looks: list[Look | None]
    marker: int = 0
    deeds: int = 0
    """How many moves its holder has made since the marker came to them."""
    dice: list[int] = []
    sides: int = 6
    sheet: Scoresheet | None = None

    @property
    def seats(self) -> range:
        return range(len(self.undos))

    def counter(self, counter: int, seat: int) -> int:
        return self.counters[counter][0 if SETUP.counters[counter].shared else seat]

    def add(self, counter: int, seat: int, amount: int) -> None:
        value = bounded(self.counter(counter, seat) + amount)
        self.counters[counter][0 if SETUP.counters[counter].shared else seat] = value

    def looked_at(self, seat: int) -> list[Copy]:
        """Without any that have come there since the look began."""
        if not (look := self.looks[seat]):
            return []
        cards = self.table.zones[look.zone][::-1][look.start :][: look.count]
        return [copy for copy in cards if copy.face.known_to(seat)]

    def can_undo(self, seat: int) -> bool:
        if not (undo := self.undos[seat]):
            return False
        return len(self.table.find([each.handle for each in undo.cards])) == len(undo.cards)
