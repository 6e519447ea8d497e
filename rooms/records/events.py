"""Events and their tables."""

from protocol.session_zero import Template
from protocol.settings import DEFAULT_GRACE_SECONDS, Access, Channel, Names, Spectators, StartRule
from rooms.records.base import TIMERS, Record


class Event(Record, frozen=True, kw_only=True):
    """Its id is its code. It outlives its deletion, for the sake of its matches."""

    kind = "event"

    name: str
    organizer: str
    game: str
    channel: Channel
    version: str
    seats: int
    start: StartRule
    access: Access
    spectators: Spectators
    opened_at: float
    tables: dict[int, str] = {}
    """The code of each table, by its number."""
    highest_number: int = 0
    codes_renewed: int = 0
    paused: bool = False
    deleted: bool = False
    projector_key: str | None = None
    printed_address: str | None = None
    names: Names = "typed"
    turn_seconds: int = 0
    """0 for no turn timer."""
    grace_seconds: int = DEFAULT_GRACE_SECONDS
    removed: tuple[str, ...] = ()
    session_zero: Template | None = None
    table_session_zero: dict[int, Template | None] = {}
    """For the tables that differ from the event, by number."""
    hosted: bool = False
    """A hosted match is an event of one table, at which the organizer sits."""
    rehearsal: bool = False
    deadline: float | None = None

    def scores(self) -> dict[str, float]:
        return {} if self.deadline is None else {TIMERS: self.deadline}


class Table(Record, frozen=True, kw_only=True):
    """Its id is its code. It outlives its deletion, so that the code is never given out again."""

    kind = "table"

    event: str
    number: int
    deleted: bool = False
    renewed: bool = False
    """Its first code has leaked, so spectators are not told this one."""
    waiting: dict[str, int] = {}
    """The free seats of each waiting group, oldest group first."""
    playing: tuple[str, ...] = ()
    groups_opened: int = 0
    finished: int = 0
    last_finished: str | None = None


class Alias(Record, frozen=True, kw_only=True):
    """The name that a player was given at one event."""

    kind = "alias"

    name: str
