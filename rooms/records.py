"""Everything that is stored. A change here that old data does not fit needs a new format."""

from typing import ClassVar, Self

from msgspec import Raw, Struct
from msgspec.structs import replace

from protocol.session_zero import PactState, Template
from protocol.settings import DEFAULT_GRACE_SECONDS, Access, Channel, Names, Spectators, StartRule
from protocol.snapshots import Phase, Reason
from protocol.steps import Position, Result
from rooms.names import index as name_index

TIMERS = "timers"


class Record(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str]
    exported: ClassVar[bool] = True

    id: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    def scores(self) -> dict[str, float]:
        """The indexes that list this record. A score in `TIMERS` is a deadline."""
        return {}


class Expiring(Record, frozen=True, kw_only=True):
    """Deleted when its time is up."""

    expires_at: float

    def scores(self) -> dict[str, float]:
        return {TIMERS: self.expires_at}


class Site(Record, frozen=True, kw_only=True):
    """The one record about the server itself."""

    kind = "site"

    secret: bytes
    has_admin: bool = False


class Player(Record, frozen=True, kw_only=True):
    kind = "player"

    name: str
    guest: bool = True
    admin: bool = False
    lobby: str | None = None
    """The one group in which they wait."""
    matches: dict[str, str] = {}
    """Their latest match at each table, by the table's code."""
    events: tuple[str, ...] = ()
    """The events that they organize."""
    generation: int = 0
    """Raising it ends every sign-in of theirs."""
    erased: bool = False

    def scores(self) -> dict[str, float]:
        return {} if self.erased else {name_index(self.name): 0}


class Account(Record, frozen=True, kw_only=True):
    """Its id is the player's name, folded."""

    kind = "account"

    player: str
    password_hash: str

    def scores(self) -> dict[str, float]:
        return {"accounts": 0}


class SignIn(Expiring, frozen=True, kw_only=True):
    """Its id is a hash of the token, so a copy of the store signs nobody in."""

    kind = "sign-in"

    player: str
    generation: int


class ResetLink(Expiring, frozen=True, kw_only=True):
    """Lets its holder set a new password, once. Its id is a hash of the key in the link."""

    kind = "reset-link"

    player: str
    generation: int


class Handover(Expiring, frozen=True, kw_only=True):
    """Its id is the code that gives a seat to another device."""

    kind = "handover"
    exported = False

    group: str
    player: str
    generation: int


class Receipts(Expiring, frozen=True, kw_only=True):
    """The ids of a player's latest commands."""

    kind = "receipts"
    exported = False

    commands: tuple[str, ...]
    restored_at: float
    """Their allowance of commands, kept here to spare each move one more record."""


class Allowance(Expiring, frozen=True, kw_only=True):
    """Tries that someone has spent. When it expires, they have all of them back."""

    kind = "allowance"
    exported = False


class Familiar(Expiring, frozen=True, kw_only=True):
    """An address from which someone has given a right code for an event."""

    kind = "familiar"
    exported = False


class Alias(Record, frozen=True, kw_only=True):
    """The name that a player was given at one event."""

    kind = "alias"

    name: str


class Game(Record, frozen=True, kw_only=True):
    kind = "game"

    channels: dict[Channel, str]
    source: str | None = None
    """The folder or git URL that it is fetched from. None for a bundled game."""
    versions: int = 0
    members: tuple[str, ...] = ()
    events: tuple[str, ...] = ()

    def scores(self) -> dict[str, float]:
        return {"games": 0}


class Version(Record, frozen=True, kw_only=True):
    kind = "version"

    game: str
    title: str
    summary: str
    counts: tuple[int, ...]
    added_at: float
    number: int = 0
    """Counts a game's versions from 1, for people to name them by."""
    note: str = ""
    """From git, the commit's short hash and subject."""
    replay: bool = True
    stand_in: bool = True
    in_person: bool = False

    def scores(self) -> dict[str, float]:
        return {f"versions:{self.game}": self.added_at}


class Folder(Record, frozen=True, kw_only=True):
    """The files of the version with the same id."""

    kind = "folder"

    files: dict[str, bytes]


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


class Seat(Struct, frozen=True):
    player: str | None
    """None for a seat that was a bot's from the start, or whose player has left."""
    name: str
    bot: bool = False
    """With a `player` too, the bot only stands in."""
    away: bool = False
    left_by: str | None = None


class Departure(Struct, frozen=True):
    reason: Reason
    next: str | None = None


class Group(Record, frozen=True, kw_only=True):
    """Who sits together, from the lobby to the result. No move changes it but the last."""

    kind = "group"

    event: str
    game: str
    table: str
    table_number: int
    number: int
    opened_at: float
    phase: Phase = "waiting"
    reason: Reason | None = None
    seats: tuple[Seat, ...] = ()
    departures: dict[str, Departure] = {}
    held_for: tuple[str, ...] = ()
    """Players of the last match who may yet press Play again."""
    deadline: float | None = None
    version: str | None = None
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
    again: str | None = None
    sealed: bool = False
    """It has a pact."""
    respondents: int | None = None
    """Counted when its questionnaire closes, with a pact or with too few answers for one."""
    reading: tuple[str, ...] = ()
    """Players who have yet to go on from the pact to the board."""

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

    def seat_of(self, player: str | None) -> int | None:
        if player:
            for index, seat in enumerate(self.seats):
                if seat.player == player:
                    return index
        return None

    def with_seat(self, index: int, **changed: object) -> Self:
        seat = replace(self.seats[index], **changed)
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def scores(self) -> dict[str, float]:
        scores = {TIMERS: self.deadline, f"matches:{self.game}": self.started_at}
        # Also those who have left a match, since its seats still bear their names.
        for seat in self.seats:
            if player := seat.player or seat.left_by:
                scores[f"groups:{player}"] = self.opened_at
        return {index: score for index, score in scores.items() if score is not None}


Answer = str | tuple[str, ...]
"""A text, or the options picked. So an edited question never mistakes one for the other."""


class Answers(Record, frozen=True, kw_only=True):
    """Of the waiting group with the same id, by player. Nothing else says who answered what."""

    kind = "answers"
    exported = False

    sheets: dict[str, dict[str, Answer]]


class Pact(Record, frozen=True, kw_only=True):
    """Of the group with the same id. It never changes."""

    kind = "pact"

    pooled: PactState


class Lease(Struct, frozen=True):
    ends_at: float
    away_since: float | None = None


class Presence(Record, frozen=True, kw_only=True):
    """The leases of the group with the same id. Apart from it, so that a renewal is not news."""

    kind = "presence"

    leases: dict[str, Lease]

    def scores(self) -> dict[str, float]:
        return {TIMERS: min(lease.ends_at for lease in self.leases.values())} if self.leases else {}


class Turn(Struct, frozen=True):
    """A pending decision. Its token is the step at which it became pending."""

    token: int
    since: float


class Match(Record, frozen=True, kw_only=True):
    """The play of the started group with the same id."""

    kind = "match"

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

    def scores(self) -> dict[str, float]:
        return {} if self.deadline is None else {TIMERS: self.deadline}


class Counters(Record, frozen=True, kw_only=True):
    """What a game's matches have counted. Its id is the game's."""

    kind = "counters"

    counts: dict[str, int]


class GivenCounters(Record, frozen=True, kw_only=True):
    """The counters as the match with the same id found them. Apart, so that no move copies them."""

    kind = "given-counters"

    counts: dict[str, int]


class Feedback(Record, frozen=True, kw_only=True):
    """One player's on one match. Its id is the match's id, a dot, and the player's."""

    kind = "feedback"

    match: str
    player: str
    game: str
    version: str
    event: str
    fun: int | None
    clarity: int | None
    again: bool | None
    comment: str
    written_at: float

    def scores(self) -> dict[str, float]:
        return {f"feedback:{self.game}": self.written_at}


class LoggedMove(Struct, frozen=True):
    """An entry of a match's log. With the seed and the version, the log is the whole match."""

    seat: int | None
    """None for an anonymous move."""
    move: bytes
    """`LEAVES` where a player left a game in which no bot may stand in."""
    time: float
    bot: bool


KINDS: dict[str, type[Record]] = {
    kind.kind: kind
    for kind in (*Record.__subclasses__(), *Expiring.__subclasses__())
    if kind is not Expiring
}
