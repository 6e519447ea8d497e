"""Players, their sign-ins, and what they have used up."""

from msgspec import Struct

from rooms.naming.names import index_key
from rooms.records.base import JOBS, Expiring, Record


class LastSeat(Struct, frozen=True, array_like=True):
    """Where and when someone last sat down, which tells people of one name apart."""

    event: str
    table_number: int
    at: float


class Player(Record, frozen=True, kw_only=True, omit_defaults=True):
    kind = "player"

    id: str
    name: str
    guest: bool = True
    admin: bool = False
    organizer: bool = False
    """An admin has let them open events."""
    lobby: str | None = None
    """The one group in which they wait."""
    matches: dict[str, str] = {}
    """Their latest match at each table, by the table's code."""
    token: str | None = None
    """The sign-in of the token that they have made for programs."""
    events: tuple[str, ...] = ()
    """The events that they organize."""
    helping: tuple[str, ...] = ()
    """The events at which they are a helper."""
    last_seat: LastSeat | None = None
    generation: int = 0
    """Raising it ends every sign-in of theirs."""
    erased: bool = False

    @property
    def opens_events(self) -> bool:
        return self.admin or self.organizer

    def index_entries(self) -> dict[str, float]:
        return {} if self.erased else {index_key(self.name): 0}


class Account(Record, frozen=True, kw_only=True):
    """A player's password. Its id is their name, folded."""

    kind = "account"

    id: str
    player: str
    password_hash: str

    def index_entries(self) -> dict[str, float]:
        return {"accounts": 0}


class Erasure(Record, frozen=True, kw_only=True):
    """The player with the same id is being erased. It goes when nothing of theirs is left."""

    kind = "erasure"

    id: str

    def index_entries(self) -> dict[str, float]:
        return {JOBS: 0}


class HostedMatches(Record, frozen=True, kw_only=True):
    """The hosted matches that the account with the same id has open."""

    kind = "hosted"

    id: str
    sizes: dict[str, int] = {}
    """The bytes of each one's questions, by its event's code."""


class SignIn(Expiring, frozen=True, kw_only=True):
    """A signed-in device. Its id is a hash of the token, so a copy of the store signs nobody in."""

    kind = "sign-in"

    player: str
    generation: int


class ResetLink(Expiring, frozen=True, kw_only=True):
    """Lets its holder set a new password, once. Its id is a hash of the key in the link."""

    kind = "reset-link"

    player: str
    generation: int


class Handover(Expiring, frozen=True, kw_only=True):
    """An offer of a seat to another device. Its id is the code."""

    kind = "handover"
    exported = False

    event: str
    table: str = ""
    """The code that leads an entrant to the event's list between rounds."""
    player: str
    generation: int


class RecentCommands(Expiring, frozen=True, kw_only=True, omit_defaults=True):
    """A player's latest commands, so that a repeat has no second effect."""

    kind = "receipts"
    exported = False

    digests: bytes = b""
    """Of their ids, end to end and oldest first. Every move writes them all, so they are short."""
    restored_at: float
    """When their limit on commands is fully restored. Kept here to spare each move a record."""
    commands: tuple[str, ...] = ()
    """The ids themselves, in a record that an earlier release stored."""


class DoneRequest(Expiring, frozen=True, kw_only=True):
    """An HTTP request that has been carried out. Its id is a hash of the request and its key."""

    kind = "done-request"
    exported = False

    result: str


class RateLimitBucket(Expiring, frozen=True, kw_only=True):
    """The tries that someone has spent. When it expires, they have all of them back."""

    kind = "allowance"
    exported = False


class KnownAddress(Expiring, frozen=True, kw_only=True):
    """An address from which someone has given a right code for an event."""

    kind = "familiar"
    exported = False
