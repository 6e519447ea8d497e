"""A group from its lobby to its result, and what hangs on it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.options import Options
from protocol.snapshots import ClockRun, Phase, Reason
from protocol.steps import MAX_SEATS, Result
from rooms.records.base import JOBS, TIMERS, Record
from rooms.records.events import Event

KEPT_DEPARTURES = MAX_SEATS
"""Enough for everyone to press Play again, or to be sent away at once."""


class Seat(Struct, frozen=True, omit_defaults=True):
    player: str | None
    """None for a seat that was a bot's from the start, or whose player has left."""
    name: str
    """Empty once its player has been removed."""
    bot: bool = False
    """With a `player` too, the bot only stands in."""
    away: bool = False
    left_by: str | None = None

    @property
    def stood_in(self) -> bool:
        """A bot plays under a person's name."""
        return self.bot and bool(self.person)

    @property
    def person(self) -> str | None:
        """The player whose seat it is, or was until they left."""
        return self.player or self.left_by


class Departure(Struct, frozen=True):
    reason: Reason
    next: str | None = None


class Group(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Who sits together, from the lobby to the result. No move changes it but the last."""

    kind = "group"

    id: str
    event: str
    game: str
    table: str
    table_number: int
    number: int
    opened_at: float
    round: int = 0
    """The round that placed it, in an event that has rounds."""
    phase: Phase = "waiting"
    reason: Reason | None = None
    seats: tuple[Seat, ...] = ()
    departures: dict[str, Departure] = {}
    held_for: tuple[str, ...] = ()
    """Players of the last match who may yet press Play again."""
    deadline: float | None = None
    version: str | None = None
    options: Options = {}
    """Those that its match began with."""
    started_at: float | None = None
    finished_at: float | None = None
    result: Result | None = None
    moves: int = 0
    """Counted when the match finishes."""
    with_bots: bool = False
    """A bot sat from the start, or played a part in reaching the result."""
    rehearsal: bool = False
    """Its players are programs, whose moves add nothing to the game's counters."""
    in_person: bool = False
    turn_seconds: int = 0
    faulted: bool = False
    stalled: bool = False
    alert: bytes | None = None
    """The encoded words that the game has put over every screen."""
    clock: ClockRun | None = None
    """Set once the game has used its own clock."""
    again: str | None = None
    sealed: bool = False
    """It has a pact."""
    respondents: int | None = None
    """Counted when its questionnaire closes, with a pact or with too few answers for one."""
    reading: tuple[str, ...] = ()
    """Players who have yet to go on from the pact to the board."""
    summed: bool = False
    """It has finished, and the report's sums count it."""

    @property
    def at_rest(self) -> bool:
        return self.summed

    @property
    def live(self) -> bool:
        return self.phase in ("waiting", "playing")

    @property
    def deserted(self) -> bool:
        """It has players, and all of them are away."""
        return {seat.away for seat in self.seats if seat.player} == {True}

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats if seat.player]

    def size_at(self, event: Event) -> int:
        """With how many seats it is full. A round's group is full as it is."""
        return len(self.seats) if self.round else event.played_at(self.table_number).seats

    def seat_of(self, player: str | None) -> int | None:
        if player:
            for index, seat in enumerate(self.seats):
                if seat.player == player:
                    return index
        return None

    def with_seat(self, index: int, **changed: object) -> Self:
        seat = replace(self.seats[index], **changed)
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_departure(self, player: str, departure: Departure) -> Self:
        """Remember why a player went, so that their page can tell them."""
        departures = [*self.departures.items(), (player, departure)]
        return replace(self, departures=dict(departures[-KEPT_DEPARTURES:]))

    def without_departure(self, player: str) -> Self:
        others = {id: each for id, each in self.departures.items() if id != player}
        return replace(self, departures=others)

    def index_entries(self) -> dict[str, float]:
        entries = {
            TIMERS: self.deadline,
            f"matches:{self.game}": self.started_at,
            f"finished:{self.event}": self.finished_at,
        }
        if not self.summed:
            entries |= {f"unsummed:{self.game}": self.started_at, JOBS: self.finished_at}
        # Also those who have left a match, since its seats still bear their names.
        for seat in self.seats:
            if player := seat.person:
                entries[f"groups:{player}"] = self.opened_at
        return {index: score for index, score in entries.items() if score is not None}


class Lease(Struct, frozen=True):
    ends_at: float
    away_since: float | None = None


class Presence(Record, frozen=True, kw_only=True):
    """The leases of the group with the same id. Apart from it, so that a renewal is not news."""

    kind = "presence"

    id: str
    leases: dict[str, Lease]

    def index_entries(self) -> dict[str, float]:
        return {TIMERS: min(lease.ends_at for lease in self.leases.values())} if self.leases else {}
