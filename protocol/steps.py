"""What the server asks of a game, and what the game answers.

Views, moves and state travel encoded, so the server stores and sends them without reading them.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw, Struct

from protocol.options import Options
from protocol.tallies import TallyMark
from protocol.words import Translated, Typed

NIL = b"\xc0"
"""None, encoded."""

LEAVES = NIL
"""In the place of a move, the seat's player leaves. No move can be nil."""

# Extension types, which no client can send.
JOINS = b"\xd4\x00j"
"""In the place of a move, a latecomer takes a new seat."""
WAKES = b"\xd4\x00w"
"""In the place of a move, the game's clock runs out."""
LOOKS = b"\xd4\x00l"
"""In the place of a move, nothing happens and the views are drawn."""

EMPTY_LIST = Raw(b"\x90")

MAX_SEATS = 200
CROWD = 16
"""A group with more seats is a crowd, whose views and snapshots are made less often."""


class Result(Struct, frozen=True):
    kind: Literal["won", "drawn", "ended", "abandoned"]
    winners: tuple[int, ...] = ()
    scores: tuple[int | float, ...] | None = None
    """One for each seat."""
    roles: tuple[str | Translated, ...] | None = None
    """One for each seat. A string is a key of the game's catalogue."""


class StepRequest(Struct, frozen=True, omit_defaults=True):
    """Step 0 sets a match up. Each later one plays `move` for `seat`, or a bot's choice if None."""

    seats: int
    seed: bytes
    number: int
    time: float
    state: bytes = b""
    seat: int | None = 0
    """None when an anonymous move is replayed, and for a step that is no seat's."""
    move: bytes | None = None
    bots: tuple[int, ...] = ()
    counters: dict[str, int] = {}
    options: Options = {}
    quiet_steps: int = 0
    """How many steps so far nobody may know of. Announcements are numbered without them."""
    only_views: tuple[int, ...] | None = None
    """The seats whose views are wanted, if not all. The others are left empty."""


class Position(Struct, frozen=True, omit_defaults=True):
    """A match between two moves: its state and all that anyone may be shown of it."""

    state: bytes
    public_view: Raw
    views: tuple[Raw, ...]
    moves: tuple[Raw, ...]
    acting: tuple[int, ...]
    result: Result | None
    inputs: tuple[Raw, ...] = ()
    """For each seat, or empty if no seat has any."""
    screen: bytes | None = None
    """The view for a big screen, if the game draws one."""
    wakes_at: float | None = None
    """In the game's time."""
    concealed: bool = False
    """Nobody may be told who is to act."""
    out: tuple[int, ...] = ()
    teams: bytes | None = None
    """The encoded words of each seat's team, or None if no seat has one."""
    shared: tuple[Raw, ...] | None = None
    """Once a crowd's position is stored, the blocks that its `views` refer to."""
    free: tuple[int, ...] = ()
    """The seats that may act too, though the match does not wait for them."""

    @property
    def may_act(self) -> tuple[int, ...]:
        return self.acting + self.free

    def inputs_of(self, seat: int) -> Raw:
        return self.inputs[seat] if self.inputs else EMPTY_LIST


class Whisper(Struct, frozen=True, array_like=True):
    """An announcement that is not for everyone, as one seat hears it."""

    seat: int
    line: Raw
    later: int
    """How many public announcements have come after it."""


def interleaved(public: tuple[Raw, ...], whispers: Iterable[Whisper]) -> tuple[Raw, ...]:
    """Announcements and whispers in the order in which they were made."""
    lines = list(public)
    for whisper in whispers:
        lines.insert(max(0, len(lines) - whisper.later), whisper.line)
    return tuple(lines)


class Objection(Struct, frozen=True):
    """Why a game will not take what was typed."""

    words: Raw
    untranslated: str


class StepOutcome(Struct, frozen=True, omit_defaults=True):
    position: Position
    move: bytes | None
    announcements: tuple[Raw, ...]
    """Those for everyone."""
    anonymous: bool = False
    counted: dict[str, int] = {}
    alert: bytes | None = None
    """The encoded words of a new alert, or `NIL` to end one. None leaves it as it is."""
    marks: tuple[TallyMark, ...] = ()
    whispers: tuple[Whisper, ...] = ()
    typed: Typed | None = None
    """The text, if the move was one."""
    objection: Objection | None = None
    """With one, the move was not played."""

    def heard_by(self, seat: int | None) -> tuple[Raw, ...]:
        return interleaved(self.announcements, (w for w in self.whispers if w.seat == seat))


class GameFault(Exception):
    """The game's own code failed. The message says where, and holds nothing of its state."""
