"""The play of a group that has started."""

from msgspec import Raw, Struct

from protocol.steps import Position, Whisper
from protocol.tallies import TallyMark
from protocol.words import Typed
from rooms.records.base import TIMERS, Record


class Turn(Struct, frozen=True):
    """A pending decision. No two of a seat's have the same token."""

    token: int
    since: float


class Countdown(Struct, frozen=True):
    """The game's own clock, which had `left` seconds to run at the moment `since`."""

    wakes_at: float
    """In the game's time."""
    seconds: float
    """What it began with."""
    since: float
    left: float


class Match(Record, frozen=True, kw_only=True, omit_defaults=True):
    """The play of the started group with the same id."""

    kind = "match"

    id: str
    seed: bytes
    step: int
    position: Position
    turns: tuple[Turn | None, ...]
    moved_at: float
    announcements: tuple[Raw, ...]
    bot_moved: bool = False
    bots: tuple[int, ...] = ()
    """The seats that were bots at the start, as the game was told."""
    deadline: float | None = None
    script: bytes | None = None
    """Once it is compacted, its log and its first counters, encoded. Empty once it is pruned."""
    clock: Countdown | None = None
    behind: float = 0
    """The seconds for which the game's time has stood still, in countdowns that are over."""
    whispers: dict[int, tuple[Whisper, ...]] = {}
    """By seat."""
    quiet_steps: int = 0
    """Those that only their mover may know of."""
    struck: tuple[Typed, ...] = ()
    """Texts that the game still has, and that no screen shows."""
    joins: tuple[int, ...] = ()
    """The steps at which latecomers sat down."""
    redraw_at: float | None = None
    """In a crowd, when the views of those who have not moved are next brought up to date."""

    @property
    def at_rest(self) -> bool:
        return self.script is not None

    def index_entries(self) -> dict[str, float]:
        return {} if self.deadline is None else {TIMERS: self.deadline}


class Writings(Record, frozen=True, kw_only=True):
    """What one seat has typed. Its id is the match's, a dot, and the seat's number.

    The log holds none of it, so that it can be erased.
    """

    kind = "writings"

    id: str
    texts: dict[int, Typed]
    """By the number of the step."""


class InitialCounters(Record, frozen=True, kw_only=True):
    """The counters as the match with the same id found them. Apart, so that no move copies them."""

    kind = "given-counters"

    id: str
    counts: dict[str, int]


class InitialMarks(Record, frozen=True, kw_only=True):
    """What the match with the same id tallied as it was set up. Its log has the rest."""

    kind = "initial-marks"

    id: str
    marks: tuple[TallyMark, ...]


class LoggedMove(Struct, frozen=True, omit_defaults=True):
    """An entry of a match's log. With the seed and the version, the log is the whole match."""

    seat: int | None
    """None for an anonymous move, and for `WAKES`."""
    move: bytes
    """Or `LEAVES`, `JOINS` or `WAKES`. A typed text is empty here, and is in `Writings`."""
    time: float
    bot: bool
    marks: tuple[TallyMark, ...] = ()
    """What the move tallied. Here, so that no later move writes it again."""
