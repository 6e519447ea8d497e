"""What a pairing is made from, and what it gives."""

from typing import Literal

from msgspec import Struct


class Contender(Struct, frozen=True):
    id: str
    rank: int = 1
    """In the standings, where equals share one."""
    points: int = 0
    byes: int = 0
    firsts: int = 0
    """How often they have had the first seat."""
    played: int = 0
    met: dict[str, int] = {}
    """How often they have been in a group with each other player."""
    games: dict[str, int] = {}
    """How often they have played each game."""


class TableOffer(Struct, frozen=True):
    number: int
    game: str
    counts: tuple[int, ...]
    """The sizes that its game takes."""
    seats: int
    """The size that the organizer wants."""


class PairingRequest(Struct, frozen=True):
    kind: Literal["swiss", "shuffle"]
    players: list[Contender]
    tables: list[TableOffer]
    """They are used in this order, and again from the first if there are more groups."""
    seed: int


class Placed(Struct, frozen=True):
    table: int
    players: list[str]
    """In the order of their seats."""


class Pairing(Struct, frozen=True):
    groups: list[Placed]
    byes: list[str]
