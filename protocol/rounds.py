"""Rounds and standings, as requests, replies and snapshots have them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from protocol.settings import Rounds

MAX_ENTRANTS = 300
MAX_ROUNDS = 50

Outcome = Literal["win", "shared", "draw", "loss", "played"]
"""What a match was for one player. `played` is for a game that ends without a winner."""

EntrantStatus = Literal["in", "out", "gone", "removed"]
"""Rounds place only those who are `in`. Someone is `gone` if their match ended without them."""

Stage = Literal["gathering", "playing", "between", "ended"]


class AddEntrants(Struct):
    count: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)]


class EnterResult(Struct):
    kind: Literal["won", "drawn", "abandoned"]
    winners: list[str] = []
    """Players' ids. More than one share the win."""


class Standing(Struct):
    player: str
    name: str
    rank: int
    """Equals share one."""
    points: int
    played: int
    """Matches that count, without byes."""
    byes: int
    opponents_points: int
    wins: int
    draws: int
    """With shared wins."""
    losses: int
    status: EntrantStatus
    bot: bool


class RoundGroup(Struct):
    group: str
    table: int
    players: tuple[str, ...]
    game: str
    version: str
    live: bool
    outcomes: tuple[Outcome, ...]
    """One for each player. Empty while it is `live`, and if it was abandoned."""
    entered: bool
    """The organizer gave the result."""


class RoundState(Struct):
    round: int
    groups: list[RoundGroup]
    byes: tuple[str, ...]


class Points(Struct):
    win: int
    draw: int
    loss: int


class RoundsState(Struct, kw_only=True):
    """For an entrant, it has only their own group, and of a long list the leaders and their own."""

    kind: Rounds
    stage: Stage
    round: int
    """0 before the first."""
    ends_at: float | None
    """When the round's clock runs out, while any match runs."""
    running: int
    """How many of the round's matches have yet to end."""
    present: int
    """How many entrants the next round would place."""
    points: Points
    standings: list[Standing]
    unlisted: int = 0
    """How many rows `standings` leaves out."""
    groups: list[RoundGroup]
    byes: tuple[str, ...]
    table_names: dict[str, str]
    """By their numbers."""
    paused: bool
