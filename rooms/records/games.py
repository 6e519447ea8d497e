"""Games, their versions and their counters."""

from protocol.feedback import FeedbackQuestion
from protocol.options import Option
from protocol.settings import Channel
from protocol.uploads import UploadKind
from rooms.records.base import Record


class Game(Record, frozen=True, kw_only=True):
    kind = "game"

    id: str
    channels: dict[Channel, str]
    source: str | None = None
    """The folder or git URL that it is fetched from. None if it is bundled or uploaded."""
    versions: int = 0
    members: tuple[str, ...] = ()
    uploaded: UploadKind | None = None
    """What it is made from, if an account has made it."""
    proposed: str | None = None
    """The version that its members would publish, once an admin consents."""
    archived: bool = False
    taken_down: bool = False

    @property
    def bundled(self) -> bool:
        return not (self.source or self.uploaded)

    def index_entries(self) -> dict[str, float]:
        return {"games": 0}


class GameEvents(Record, frozen=True, kw_only=True):
    """The open events of the game with the same id. Apart from it, since every lobby reads that."""

    kind = "game-events"

    id: str
    events: tuple[str, ...] = ()


class Version(Record, frozen=True, kw_only=True, omit_defaults=True):
    kind = "version"

    id: str
    game: str
    title: str
    summary: str
    counts: tuple[int, ...]
    added_at: float
    number: int = 0
    """Counts a game's versions from 1, for people to name them by."""
    note: str = ""
    """From git, the commit's short hash and subject. From an upload, its note."""
    replay: bool = True
    stand_in: bool = True
    in_person: bool = False
    latecomers: bool = False
    minutes: int | None = None
    """How long its designer says that a match takes."""
    options: dict[str, Option] = {}
    questions: tuple[FeedbackQuestion, ...] = ()
    sandboxed: bool = False
    """Its code was uploaded, and runs only in the sandbox."""

    @property
    def bots_move_for_people(self) -> bool:
        """Whether a bot may make a move for someone who is slow."""
        return self.stand_in and not self.in_person

    def index_entries(self) -> dict[str, float]:
        return {f"versions:{self.game}": self.added_at}


class VersionFiles(Record, frozen=True, kw_only=True):
    """The files of the version with the same id."""

    kind = "folder"

    id: str
    files: dict[str, bytes]


class Storage(Record, frozen=True, kw_only=True):
    """What the account with the same id has uploaded."""

    kind = "storage"

    id: str
    games: int = 0
    size: int = 0
    """In bytes, as it is stored."""


class Counters(Record, frozen=True, kw_only=True):
    """What a game's matches have counted. Its id is the game's."""

    kind = "counters"

    id: str
    counts: dict[str, int]
