"""The values that an event's settings can take."""

from typing import Literal

Channel = Literal["published", "playtest", "latest"]
StartRule = Literal["auto", "player", "organizer"]
Access = Literal["anyone", "signed_in"]
Spectators = Literal["anyone", "organizer"]

MAX_TABLES = 30
