"""How often things may be tried. The counts are records, so they hold across workers."""

from math import ceil
from typing import NamedTuple, TypeVar

from protocol.errors import Code, Refusal, TooFast
from rooms.core.draft import CommittedRefusal, Draft, Records
from rooms.naming.codes import read_code
from rooms.records import DAY, Event, KnownAddress, RateLimitBucket, Table

T = TypeVar("T")


class RateLimit(NamedTuple):
    """`burst` tries at once, and after that one every `seconds`."""

    name: str
    burst: int
    seconds: float
    message: str

    def spend(self, restored_at: float, now: float, tries: int = 1) -> float:
        """Count a try, or raise `TooFast`.

        `restored_at` is the time at which all earlier tries will have been given back. Returns that
        time with this try added.
        """
        after = max(restored_at, now) + tries * self.seconds
        wait = after - now - self.burst * self.seconds
        if wait > 1e-3:
            raise TooFast(self.message, seconds=ceil(wait))
        return after


# Those for an address are sized for a hall of phones behind one router.
FRAMES = RateLimit("frames", 2000, 1 / 200, "Too many frames. Wait {seconds} s.")
COMMANDS = RateLimit("commands", 1000, 1 / 50, "Too many commands. Wait {seconds} s.")
REQUESTS = RateLimit("requests", 60, 10, "Too many requests. Wait {seconds} s.")
NEW_GUESTS = RateLimit(
    "guests", 3000, 0.1, "Too many new guests from this network. Wait {seconds} s."
)
WRONG_CODES = RateLimit(
    "codes", 300, 2, "Too many wrong codes from this network. Wait {seconds} s."
)
PASSWORDS = RateLimit(
    "passwords", 3000, 0.5, "Too many sign-ins from this network. Wait {seconds} s."
)
WRONG_PASSWORDS = RateLimit(
    "wrong", 10, 30, "Too many wrong passwords for this name. Wait {seconds} s."
)
PACT_KILOBYTES = RateLimit(
    "pacts", 16_000, 60, "This host's groups have sent too many answers. Wait {seconds} s."
)
NEW_TABLES = RateLimit(
    "tables", 2000, 60, "This organizer has opened too many tables. Wait {seconds} s."
)
UPLOADS = RateLimit("uploads", 120, 30, "Too many uploads. Wait {seconds} s.")
UPLOADS_AT_ADDRESS = RateLimit(
    "uploaders", 1000, 5, "Too many uploads from this network. Wait {seconds} s."
)

BYTES_A_FRAME = 4096
"""A frame counts once more for each time that it holds so many."""

KNOWN_ADDRESS_SECONDS = 30 * DAY


def spend(draft: Draft, limit: RateLimit, who: str, tries: int = 1) -> None:
    """Count a try against `who`, or raise `TooFast`."""
    draft.put(_bucket_after_try(draft, limit, who, tries))


def reset(draft: Draft, limit: RateLimit, who: str) -> None:
    """Give `who` all their tries back."""
    if bucket := draft.find(RateLimitBucket, f"{limit.name}.{who}"):
        draft.drop(bucket)


def check_code(draft: Draft, address: str, found: T | None, wrong: Refusal) -> T:
    """Return what a code led to, or count a wrong try and refuse with `wrong`.

    Past the limit a right code is refused too, or a guesser could tell that it was right.
    """
    spent = _bucket_after_try(draft, WRONG_CODES, address)
    if found:
        return found
    draft.put(spent)
    raise CommittedRefusal(wrong.code, wrong.message)


def find_table(draft: Draft, address: str, typed_code: str) -> Table:
    """The table with this code, under the limit on wrong codes.

    An event that this address has found before stays open to it, so that one guesser does not lock
    out a class.
    """
    table = draft.find(Table, read_code(typed_code))
    event = draft.get(Event, table.event) if table and not table.deleted else None
    known = _known_id(address, event) if event else None
    if table and draft.find(KnownAddress, known):
        return table
    wrong = Refusal(Code.NOT_FOUND, "No table has that code. Check it and try again.")
    found = check_code(draft, address, table, wrong)
    if known:
        draft.put(KnownAddress(id=known, expires_at=draft.now + KNOWN_ADDRESS_SECONDS))
    return found


def has_found(records: Records, address: str, event: Event) -> bool:
    """Whether one of the event's codes has come from this address."""
    return records.find(KnownAddress, _known_id(address, event)) is not None


def _known_id(address: str, event: Event) -> str:
    # Whoever had a code that leaked starts again as a stranger.
    return f"{address}.{event.id}.{event.codes_renewed}"


def _bucket_after_try(draft: Draft, limit: RateLimit, who: str, tries: int = 1) -> RateLimitBucket:
    id = f"{limit.name}.{who}"
    bucket = draft.find(RateLimitBucket, id)
    return RateLimitBucket(
        id=id, expires_at=limit.spend(bucket.expires_at if bucket else 0, draft.now, tries)
    )
