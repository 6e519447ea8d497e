"""The values that an event's settings can take."""

from typing import Annotated, Literal

from msgspec import Meta

Channel = Literal["published", "playtest", "latest"]
StartRule = Literal["auto", "player", "organizer"]
Access = Literal["anyone", "signed_in"]
Spectators = Literal["anyone", "organizer"]
Names = Literal["typed", "generated"]
TurnSeconds = Annotated[int, Meta(ge=0, le=3600)]
GraceSeconds = Annotated[int, Meta(ge=10, le=86400)]

DEFAULT_GRACE_SECONDS = 300
MAX_TABLES = 30
