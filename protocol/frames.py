"""The frames of the socket, named by who sends them."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from protocol.errors import Code
from protocol.snapshots import Snapshot

V1, V2 = SUBPROTOCOLS = "tableside.v1", "tableside.v2"
"""They differ only in that the second may send a `Patch` in the place of a `State`."""

Id = Annotated[str, Meta(min_length=1, max_length=128)]


class _Frame(Struct, tag=str.lower, tag_field="type"):
    pass


class Watch(_Frame):
    id: Id
    topic: Id


class Unwatch(_Frame):
    id: Id
    topic: Id


class Start(_Frame):
    id: Id
    group: Id


class Leave(_Frame):
    id: Id
    group: Id


class Again(_Frame):
    id: Id
    group: Id


class Move(_Frame):
    id: Id
    group: Id
    turn: int | str | None
    move: Any


class StandIn(_Frame, tag="stand_in"):
    id: Id
    group: Id
    seat: int


class TakeBack(_Frame, tag="take_back"):
    id: Id
    group: Id


class Answer(_Frame):
    id: Id
    group: Id
    answers: dict[str, Any]
    wording: Id | None = None
    """That of the questionnaire which was filled in. If it has changed, the frame is refused."""


class GoOn(_Frame, tag="go_on"):
    id: Id
    group: Id


class Ping(_Frame):
    pass


GroupCommand = Start | Leave | Again | Move | StandIn | TakeBack | Answer | GoOn
ClientFrame = Watch | Unwatch | GroupCommand | Ping


class Change(Struct, frozen=True, omit_defaults=True):
    """One thing that led to a snapshot. Every watcher gets it, so it holds no name and no move."""

    kind: str
    table: int | None = None
    group: str | None = None
    seat: int | None = None


class Ok(_Frame):
    id: str


class Error(_Frame, omit_defaults=True):
    id: str | None
    code: Code
    message: str
    supported: list[str] = []
    """With `unsupported_version`, the subprotocols that this server speaks."""
    question: str | None = None
    """For a refused `answer`, the key of the question at fault."""
    input: str | None = None
    """For a typed `move` that is refused, the key of its input."""
    words: Raw | UnsetType = UNSET
    """If it is the game that refuses, the words of which `message` is the untranslated form."""


class State(_Frame):
    topic: str
    epoch: str
    rev: int
    changes: list[Change]
    state: Snapshot


class PatchPart(Struct, array_like=True):
    """`size` bytes of a `State` frame. Its dictionary is `start:end` of the frame before."""

    start: int
    end: int
    size: int
    lz4: bytes


class Patch(_Frame):
    topic: str
    parts: list[PatchPart]


class Pong(_Frame):
    pass
