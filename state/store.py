"""What every store offers."""

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from math import inf
from typing import NamedTuple, Protocol

from msgspec import Struct, field

REVISION_BYTES = 8

ABSENT = b""
"""The revision of a record that does not exist."""

EVERYONE = ""
"""The topic that every listener hears."""


class Stored(NamedTuple):
    revision: bytes
    value: bytes


class Commit(Struct):
    """All or nothing: it takes effect only if every key in `expect` has the revision given.

    A revision is a label that is never used twice, not a counter. After a restore from backup a
    counter would come round again with other contents, and a cache would believe it.
    """

    expect: dict[str, bytes]
    revision: bytes = ABSENT
    writes: dict[str, bytes | None] = field(default_factory=dict)
    """Each gets `revision`. None deletes."""
    appends: list[tuple[str, bytes]] = field(default_factory=list)
    """A log, and its next entry."""
    index_updates: list[tuple[str, str, float | None]] = field(default_factory=list)
    """An index, a member and its score. None removes the member."""
    notice: bytes = b""
    dropped_logs: list[str] = field(default_factory=list)
    frees: bool = False
    """It makes room, so a full Redis takes it, and the rest of its batch."""
    overwrites: dict[str, bytes] = field(default_factory=dict)
    """Each replaces as many bytes at the beginning of a record in `expect`, and gets `revision`."""
    topic: str = EVERYONE
    """Of its notice."""


class CommitResult(NamedTuple):
    accepted: list[bool]
    fresh: dict[str, Stored | None]
    """Each record that was not as expected, as it stands after the whole batch."""


class IndexEntry(NamedTuple):
    member: str
    score: float


class Contents(NamedTuple):
    """All that a store holds, less its revisions and indexes."""

    records: MutableMapping[str, bytes]
    logs: MutableMapping[str, list[bytes]]


class Gap(NamedTuple):
    """Notices of this topic may have been missed until now. With `EVERYONE`, those of any topic."""

    topic: str = EVERYONE


Hear = Callable[[bytes | Gap], None]


class StoreUnavailable(Exception):
    """The store did not answer. A batch in flight may or may not have been committed."""


class StoreFull(StoreUnavailable):
    """It has no room for a batch, and has committed none of it. It can still be read."""


class FailingOver(StoreUnavailable):
    """There is no primary, or it has too few replicas. A failover ends that in some seconds."""


class Store(Protocol):
    async def commit(self, batch: Sequence[Commit]) -> CommitResult:
        """Try each commit in order, with nothing else in between.

        This is also how records are read: expect them absent, and take them from `fresh`.
        """

    async def read_log(self, log: str) -> list[bytes]: ...

    async def read_index(self, index: str, up_to: float = inf, limit: int = -1) -> list[str]:
        """The members of an index by rising score, up to a score and a number of them."""

    async def read_page(
        self, index: str, limit: int, start: float = -inf, skip: int = 0
    ) -> list[IndexEntry]:
        """Up to `limit` entries by rising score, from the score `start` on, less `skip` of them."""

    async def read_newest(self, index: str, limit: int, skip: int = 0) -> list[str]:
        """Up to `limit` members by falling score, less the first `skip`."""

    async def count(self, index: str) -> int:
        """How many members an index has."""

    async def listen(self, hear: Hear) -> None:
        """Pass on the notices of other processes' commits, until cancelled.

        Every commit with a notice for `EVERYONE` or a subscribed topic is followed by that notice,
        or within seconds by a gap that covers it. So whoever reads again after each gap misses
        nothing. Listening begins with a gap.
        """

    def subscribe(self, topic: str) -> None:
        """Listen to this topic too. Commits made before that takes effect are followed by a gap."""

    def unsubscribe(self, topic: str) -> None: ...

    async def read_all(self, into: Contents | None = None) -> Contents:
        """Every record and log as it stood at one moment, while commits go on.

        They are put a few at a time `into` empty mappings, which by default are dicts.
        """

    async def restore(self, commits: Iterable[Commit], *, replace: bool) -> bool:
        """Make the store hold what these commits add and nothing else, wholly or not at all.

        Without `replace`, a store that holds anything is left alone and the answer is false.
        """

    async def inspect(self, *, serving: bool) -> list[str]:
        """Warnings about how the store is set up. Raises `StoreUnavailable` if it is unfit.

        Serving takes more permissions than a single command does.
        """

    async def close(self) -> None: ...
