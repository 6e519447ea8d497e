"""The JSON bodies of the HTTP API."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, field

from protocol.frames import Id
from protocol.session_zero import Setting
from protocol.settings import SETTINGS, Channel, EventSettings

AskedOptions = dict[str, Any]
"""Some of a game's options. Only its version knows which values they take."""


class OpenEvent(EventSettings, frozen=True, kw_only=True):
    name: str
    game: Id
    seats: int
    tables: int
    channel: Channel = "published"
    session_zero: Setting = None
    options: AskedOptions = field(default_factory=dict)


if TYPE_CHECKING:
    _ChangedSettings = Struct
else:
    _ChangedSettings = defstruct(
        "_ChangedSettings",
        [(each.name, each.type | None, None) for each in SETTINGS if each.changeable],
    )


class ChangeEvent(_ChangedSettings):
    """Any setting that can change. What is left out stays as it is."""

    name: str | None = None
    paused: bool | None = None
    session_zero: Setting | UnsetType = UNSET
    options: AskedOptions = field(default_factory=dict)

    def settings(self) -> dict[str, object]:
        """The settings that were given."""
        values = {name: getattr(self, name) for name in _ChangedSettings.__struct_fields__}
        return {name: value for name, value in values.items() if value is not None}


class CopyEvent(Struct):
    name: str | None = None
    """Without it, the original's."""


class SetSessionZero(Struct):
    session_zero: Setting


class AddTables(Struct):
    count: int


class ChangeTable(Struct):
    """What is left out stays as it is, as far as the game allows."""

    game: Id | None = None
    channel: Channel | None = None
    seats: int | None = None
    options: AskedOptions = {}
    name: str | None = None
    """An empty one takes the name away."""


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
    offer: Id | None = None
    """With the room's code, the `id` of one of its offers. Without it, any table will do."""


class OfferSeat(Struct):
    player: Id | None = None
    """Without it, the caller's own seat."""


class HostMatch(Struct):
    game: Id
    channel: Channel = "published"
    session_zero: Setting = None
    options: AskedOptions = {}


Rating = Annotated[int, Meta(ge=1, le=5)]
FeedbackAnswers = dict[str, bool | int | str | None]


class GiveFeedback(Struct):
    fun: Rating | None = None
    clarity: Rating | None = None
    again: bool | None = None
    comment: str = ""
    answers: FeedbackAnswers | UnsetType = UNSET
    """To the game's own questions, by key. Without it, the earlier answers stay."""


class MoveChannel(Struct):
    channel: Literal["published", "playtest"]
    version: Id


class Consent(Struct):
    version: Id


class Named(Struct):
    name: str


class Strike(Struct):
    id: str
    """That of the typed text."""
