"""Events and their tables."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from protocol.options import Options
from protocol.session_zero import Template
from protocol.settings import (
    Channel,
    EventSettings,
)
from rooms.records.base import JOBS, TIMERS, Record

ROOM = 0
"""The number of the table that stands for the whole room. It has a code, and nobody sits at it."""


class Played(Struct, frozen=True, gc=False):
    """What is played at a table."""

    game: str
    channel: Channel
    version: str
    seats: int
    options: Options = {}


class Event(Record, EventSettings, frozen=True, kw_only=True, omit_defaults=True):
    """An event, whose id is its code. It outlives its deletion, for the sake of its matches."""

    kind = "event"

    id: str
    name: str
    organizer: str
    game: str
    channel: Channel
    version: str
    seats: int
    opened_at: float
    options: Options = {}
    """A value for each option of its version."""
    tables: dict[int, str] = {}
    """The code of each table, by its number."""
    room: str | None = None
    """The room's code. An event from before there were any gets one when it is next looked at."""
    table_games: dict[int, Played] = {}
    """For the tables that differ from the event, by number."""
    table_names: dict[int, str] = {}
    deleted_tables: tuple[str, ...] = ()
    """The codes of those that have had a match, so that their matches still show and count."""
    highest_number: int = 0
    codes_renewed: int = 0
    paused: bool = False
    deleted: bool = False
    projector_key: str | None = None
    printed_address: str | None = None
    removed: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()
    """The accounts that steer it beside its organizer."""
    session_zero: Template | None = None
    table_session_zero: dict[int, Template | None] = {}
    """For the tables that differ from the event, by number."""
    hosted: bool = False
    """A hosted match is an event of one table, at which the organizer sits."""
    deadline: float | None = None
    has_texts_to_delete: bool = False
    """It is deleted, and a job has yet to go through its finished matches."""

    @property
    def played(self) -> Played:
        """What a table plays unless it has a game of its own."""
        return Played(self.game, self.channel, self.version, self.seats, self.options)

    def played_at(self, number: int) -> Played:
        """What the table with this number would start now."""
        return self.table_games.get(number) or self.played

    @property
    def all_played(self) -> list[Played]:
        return [self.played, *self.table_games.values()]

    def with_played(self, played: Played, table_games: dict[int, Played]) -> Self:
        """With this as its own. A table that plays the same follows the event again."""
        differing = {number: each for number, each in table_games.items() if each != played}
        return replace(self, **asdict(played), table_games=differing)

    @property
    def keeps_texts(self) -> bool:
        """Whether what players typed stays. A hosted match is deleted merely for being idle."""
        return self.hosted or not self.deleted

    def index_entries(self) -> dict[str, float]:
        if self.has_texts_to_delete:
            return {JOBS: self.opened_at}
        return {} if self.deadline is None else {TIMERS: self.deadline}


class Overflow(Struct, frozen=True, array_like=True):
    """Where a crowded table's pages are, and the totals of what they list."""

    first_page: int = 0
    last_page: int = -1
    waiting: int = 0
    people_waiting: int = 0
    playing: int = 0

    @property
    def pages(self) -> range:
        return range(self.first_page, self.last_page + 1)


class OverflowPage(Record, frozen=True, kw_only=True):
    """Some of the groups for which a crowded table's own lists had no room."""

    kind = "overflow"

    id: str
    number: int
    waiting: dict[str, int] = {}
    """The people in each waiting group. None of these has a free seat."""
    playing: tuple[str, ...] = ()


class Table(Record, frozen=True, kw_only=True):
    """A table, whose id is its code. It outlives its deletion, so the code is never reused."""

    kind = "table"

    id: str
    event: str
    number: int
    deleted: bool = False
    renewed: bool = False
    """Its first code has leaked, so spectators are not told this one."""
    waiting: dict[str, int] = {}
    """The free seats of each waiting group, oldest group first."""
    playing: tuple[str, ...] = ()
    overflow: Overflow = Overflow()
    """The groups that those two leave out. `rooms.core.rosters` lists them all."""
    groups_opened: int = 0
    finished: int = 0
    last_finished: str | None = None

    @property
    def is_room(self) -> bool:
        return self.number == ROOM


class Alias(Record, frozen=True, kw_only=True):
    """The name that a player has at one event. Its id is the event's, a dot, and the player's."""

    kind = "alias"

    id: str
    name: str
    while_removed: bool = False
    """It is only for the list of removed players, and goes when they are readmitted."""

    def index_entries(self) -> dict[str, float]:
        return {f"aliases:{self.id.partition('.')[2]}": 0}
