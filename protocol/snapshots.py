"""The `state` of each topic: everything that its page needs, made for one kind of viewer."""

from typing import Literal

from msgspec import UNSET, Raw, Struct, UnsetType

from protocol.options import Option, Options
from protocol.rounds import RoundsState
from protocol.session_zero import PactState, PactSummary, Questionnaire
from protocol.settings import Access, Channel, EventSettings, Names
from protocol.steps import EMPTY_LIST, NIL, Result

Phase = Literal["waiting", "playing", "finished", "closed"]
Status = Literal["open", "paused", "outgrown", "deleted"]
Reason = Literal[
    "reset", "paused", "deleted", "sign_in_required", "moved", "left", "away", "removed"
]
ClockRun = Literal["running", "held"]
WaitingFor = Literal[
    "players", "returning", "bots", "player", "organizer", "host", "outgrown", "answers"
]

NOTHING = Raw(NIL)


class SeatState(Struct):
    """With `named` false, `name` is only an English label for the seat's number."""

    name: str
    named: bool
    bot: bool
    away: bool = False
    stood_in: bool = False


class Lobby(Struct):
    size: int
    counts: tuple[int, ...]
    ready: bool
    may_start: bool
    waiting_for: WaitingFor
    held: tuple[str | None, ...] = ()
    """For each seat that is held for Play again, whose it is. Nameless for a spectator."""
    offered: dict[str, Option] = {}
    """The game's options, with their labels."""
    game: str = ""
    """The organizer can change it while the group waits."""


class NextGroup(Struct):
    """What has become of those who pressed Play again."""

    waiting: tuple[int, ...]
    """The seats of this match whose players wait there."""
    went_on: bool
    """It is full or has started, so the viewer can no longer join them."""


class ClockState(Struct):
    seconds: float
    """The whole of this countdown."""
    left: float | None
    """While the organizer holds it, the seconds that are left."""


class GroupState(Struct, kw_only=True):
    phase: Phase
    reason: Reason | None = None
    next: str | None = None
    """The group that the viewer has gone on to, moved by the organizer or playing again."""
    seats: list[SeatState]
    you: int | None = None
    lobby: Lobby | None = None
    view: Raw = EMPTY_LIST
    moves: Raw = EMPTY_LIST
    turn: int | None = None
    acting: tuple[int, ...] = ()
    log: tuple[Raw, ...] = ()
    result: Result | None = None
    version: str | None = None
    options: Options = {}
    """Those that the match began with, or would begin with now."""
    faulted: bool = False
    stand_ins: tuple[int, ...] = ()
    """The seats that the viewer may hand to a bot."""
    turn_ends_at: float | None = None
    """When the turn timer runs out: for the viewer's own decision, or else the earliest."""
    table: str | None = None
    """The table's code: for those with a seat, and on a big screen while it leads here."""
    questionnaire: Questionnaire | None = None
    pact: PactState | None = None
    again: NextGroup | None = None
    alert: Raw = NOTHING
    """Words that the game shows over all else."""
    reading: bool = False
    """The viewer has yet to go on from the pact to the board."""
    inputs: Raw = EMPTY_LIST
    ends_at: float | None = None
    """When the game's own clock runs out, unless it is held."""
    # Few games have these, so the others' snapshots leave them out.
    clock: ClockState | UnsetType = UNSET
    concealed: bool | UnsetType = UNSET
    """The game hides who is to act."""
    out: tuple[int, ...] | UnsetType = UNSET
    teams: Raw | UnsetType = UNSET
    """For each seat the words of its team, or nil."""
    own_screen: bool | UnsetType = UNSET
    """The `view` is one that the game drew for the big screen."""


class MatchLink(Struct):
    id: str
    number: int


class Offer(Struct):
    """Tables that are alike, as the room's code offers them."""

    id: str
    tables: list[int]
    name: str | None
    game: str
    version: str
    title: str
    seats: int
    options: Options
    minutes: int | None
    """How long a match takes, if anything is known of that."""
    free: int
    """At all of these tables together."""


class TableState(Struct):
    code: str
    number: int
    status: Status
    access: Access
    names: Names
    seats: int
    taken: int
    """In the group that the next arrival would join."""
    playing: int
    matches: list[MatchLink]
    """The newest running matches, if spectators are allowed."""
    hosted: Literal["open", "full", "playing", "over"] | None = None
    """How far a hosted match has come. Only an open one seats strangers."""
    lobby: str | None = None
    """A hosted match's full group, which can be watched."""
    joinable: bool = False
    """The next arrival would join a match that is running."""
    game: str | None = None
    """Nil for a room whose tables play different games."""
    name: str | None = None
    offers: list[Offer] | UnsetType = UNSET
    """Only for the room's code, at an event without rounds."""


class Seated(Struct):
    player: str | None
    name: str
    bot: bool
    away: bool = False
    named: bool = True
    stood_in: bool = False
    left_by: str | None = None
    """The player who left this seat. They can still be renamed or removed."""


class Removed(Struct):
    player: str
    name: str


class Helper(Struct):
    player: str
    name: str


class GroupSummary(Struct):
    id: str
    number: int
    seats: list[Seated]
    ready: bool
    faulted: bool
    stalled: bool
    stand_ins: tuple[int, ...]
    since: float
    result: Result | None
    pact: PactSummary | None
    alert: bool
    clock: ClockRun | None = None
    """Set once the game has used its own clock."""
    version: str | None = None
    """Once it has started. Its table may have gone on to another game."""


class Unlisted(Struct):
    """What a table's lists leave out, at an event with more groups than its topic lists."""

    waiting: int
    playing: int
    people_waiting: int
    people_playing: int
    bots: int
    ready: int
    missing_answers: int
    """In the groups that are ready."""
    in_trouble: int
    """Groups with an alert, a fault or a stall."""


class TableSummary(Struct):
    number: int
    code: str
    game: str
    seats: int
    channel: Channel
    version: str
    title: str
    options: Options
    own_game: bool
    """Any of those differs from the event's."""
    name: str | None
    outgrown: bool
    waiting: list[GroupSummary]
    playing: list[GroupSummary]
    finished: int
    last_finished: GroupSummary | None
    session_zero: str | None
    own_session_zero: bool
    url: str | None = None
    """Only over HTTP, where the address that phones can reach is known."""
    unlisted: Unlisted | UnsetType = UNSET


class RoomCode(Struct):
    """One code for the whole room."""

    code: str
    url: str | None = None
    """Only over HTTP, like a table's."""


class EventState(EventSettings, frozen=True, kw_only=True):
    code: str
    name: str
    game: str
    version: str
    channel: Channel
    seats: int
    options: Options
    offered: dict[str, Option]
    """The game's options, with their labels."""
    session_zero: str | None
    """A built-in template's name, or `custom`."""
    removed: list[Removed]
    helpers: list[Helper]
    room: RoomCode | None
    """Nil for a hosted match."""
    paused: bool
    outgrown: bool
    deleted: bool
    update_available: bool
    projector_key: str | None
    printed_address: str | None
    tables: list[TableSummary]
    deleted_tables: list[TableSummary]
    """Those that have had a match. One may still be running."""


class ProjectorTable(Struct):
    number: int
    code: str
    taken: int
    """In the group that the next arrival would join."""
    waiting: int
    """Full groups that have not started."""
    playing: int
    people_waiting: int
    """In all its waiting groups, without bots."""
    name: str | None
    game: str
    version: str
    title: str
    seats: int
    outgrown: bool


class ProjectorState(Struct):
    name: str
    status: Status
    seats: int
    tables: list[ProjectorTable]
    room: str | None = None
    """The room's code."""


class TableScreenState(Struct):
    """What a table's big screen needs between matches."""

    status: Status
    version: str
    """The one that its next match would play."""
    code: str | None = None
    """Nil unless it seats people now."""
    group: str | None = None
    """The one to show, of those that wait or play there."""
    started: bool = False


class DesignerMatch(Struct):
    id: str | None
    """Nil unless the event lets anyone watch."""
    players: int
    bots: int
    since: float
    faulted: bool
    stalled: bool


class DesignerTable(Struct):
    number: int
    name: str | None
    version: int
    """By its number."""
    seats: int
    status: Status
    people_waiting: int
    playing: int
    matches: list[DesignerMatch]
    """The newest of those that run."""


class DesignerEvent(Struct):
    name: str
    tables: list[DesignerTable]


class GameState(Struct):
    """The tables that play a game, for its members. It has no code and no player's name."""

    events: list[DesignerEvent]


Snapshot = (
    GroupState
    | RoundsState
    | TableState
    | EventState
    | ProjectorState
    | TableScreenState
    | GameState
)
