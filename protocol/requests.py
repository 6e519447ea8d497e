"""The JSON bodies of the HTTP API."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from protocol.frames import Id
from protocol.session_zero import Setting
from protocol.settings import (
    DEFAULT_GRACE_SECONDS,
    Access,
    Channel,
    GraceSeconds,
    Names,
    Spectators,
    StartRule,
    TurnSeconds,
)


class OpenEvent(Struct):
    name: str
    game: Id
    seats: int
    tables: int
    channel: Channel = "published"
    start: StartRule = "auto"
    access: Access = "anyone"
    spectators: Spectators = "anyone"
    names: Names = "typed"
    turn_seconds: TurnSeconds = 0
    grace_seconds: GraceSeconds = DEFAULT_GRACE_SECONDS
    session_zero: Setting = None
    rehearsal: bool = False
    """Its players are programs, so its matches count as matches with bots."""


class ChangeEvent(Struct):
    start: StartRule | None = None
    access: Access | None = None
    spectators: Spectators | None = None
    names: Names | None = None
    turn_seconds: TurnSeconds | None = None
    grace_seconds: GraceSeconds | None = None
    paused: bool | None = None
    session_zero: Setting | UnsetType = UNSET


class SetSessionZero(Struct):
    session_zero: Setting


class AddTables(Struct):
    count: int


class StartGroups(Struct):
    group: Id | None = None


class Destination(Struct, kw_only=True):
    """A waiting group, or a table's number for the group that an arrival there would join."""

    group: Id | None = None
    table: int | None = None


class AddBots(Destination):
    count: Annotated[int, Meta(ge=1)] | None = None
    """Without it, every free seat."""


class MovePlayer(Destination):
    player: Id


class Sit(Struct):
    name: str | None = None
    id: Annotated[str, Meta(min_length=16, max_length=256)] | None = None
    someone_else: bool = False


class OfferSeat(Struct):
    player: Id | None = None
    """Without it, the caller's own seat."""


class HostMatch(Struct):
    game: Id
    channel: Channel = "published"
    session_zero: Setting = None


Rating = Annotated[int, Meta(ge=1, le=5)]


class GiveFeedback(Struct):
    fun: Rating | None = None
    clarity: Rating | None = None
    again: bool | None = None
    comment: str = ""


class MoveChannel(Struct):
    channel: Literal["published", "playtest"]
    version: Id


class Named(Struct):
    name: str
