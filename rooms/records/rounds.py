"""Who has joined an event that has rounds, and how each round placed them."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.rounds import EntrantStatus, Outcome
from rooms.records.base import Record


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    """No other entrant has it. Empty while they are removed, and once they are erased."""
    status: EntrantStatus = "in"
    back_in: int = 0
    """The round in which they last came back. Having left its match no longer counts."""
    bot: bool = False


class Tournament(Record, frozen=True, kw_only=True, omit_defaults=True):
    """The entrants of the event with the same id, and how far its rounds have come."""

    kind = "tournament"

    id: str
    entrants: dict[str, Entrant] = {}
    """By their player's id, in the order in which they joined. A bot has an id and no player."""
    rounds: int = 0
    ended: bool = False

    def with_entrant(self, id: str, **changed: object) -> Self:
        return replace(self, entrants=self.entrants | {id: replace(self.entrants[id], **changed)})


class Placing(Struct, frozen=True, omit_defaults=True, gc=False):
    """One group of a round."""

    group: str
    table: int
    game: str
    players: tuple[str, ...]
    """In the order of their seats."""
    version: str
    outcomes: tuple[Outcome, ...] | None = None
    """One for each player, or none at all if the match does not count.

    In the latest round it is None unless `entered`, and the group itself has the result.
    """
    entered: bool = False
    """The organizer gave the outcomes."""


class Round(Record, frozen=True, kw_only=True):
    """Its id is the event's, a dot, and its number."""

    kind = "round"

    id: str
    number: int
    started_at: float
    placings: tuple[Placing, ...]
    byes: tuple[str, ...]
