"""This worker's copy of recent records. Nothing trusts it: every use is checked by the store."""

from collections.abc import Container, Iterable, Mapping

from msgspec import Struct

from rooms.records import Record
from server.storage import formats
from server.storage.deltas import Base
from state.store import ABSENT, Stored


class CacheEntry(Struct, frozen=True):
    revision: bytes
    record: Record | None
    error: Exception | None = None
    """Why it cannot be read. Only those who look it up are stopped by that."""
    base: Base | None = None
    """What it is stored as a delta from."""


ABSENT_ENTRY = CacheEntry(ABSENT, None)


def load_entry(key: str, stored: Stored) -> CacheEntry:
    try:
        record = formats.load_record(key, stored.value)
        return CacheEntry(stored.revision, record, base=formats.base_of(stored.value))
    except Exception as error:
        return CacheEntry(stored.revision, None, error)


class Cache:
    def __init__(self) -> None:
        self.entries: dict[str, CacheEntry] = {}
        self._recent: set[str] = set()

    def update(self, entries: Mapping[str, CacheEntry]) -> None:
        self.entries.update(entries)
        self._recent.update(entries)

    def revisions(self, keys: Iterable[str]) -> dict[str, bytes]:
        return {key: self.entries.get(key, ABSENT_ENTRY).revision for key in keys}

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.entries.pop(key, None)
            self._recent.discard(key)

    def trim(self, watched: Container[str]) -> None:
        """Forget what nobody watches, unless it has changed since the last trim."""
        for key in [key for key in self.entries if key not in self._recent and key not in watched]:
            del self.entries[key]
        self._recent = set()


class ReadSet:
    """Looks records up for one decision, and remembers the revisions that it rests on.

    A record that is not cached is assumed to be absent. If it exists, the store rejects the commit
    and sends the record, and the next attempt has it. So loading needs no path of its own.
    """

    __slots__ = ("_cached", "_pending", "assumed_absent", "revisions")

    def __init__(self, cache: Cache, pending: Mapping[str, CacheEntry] | None = None) -> None:
        self._cached = cache.entries
        self._pending = pending or {}
        self.revisions: dict[str, bytes] = {}
        self.assumed_absent: list[str] = []

    def base_of(self, key: str) -> Base | None:
        return (self._pending.get(key) or self._cached.get(key, ABSENT_ENTRY)).base

    def lookup(self, key: str) -> Record | None:
        entry = self._pending.get(key) or self._cached.get(key)
        if entry is None:
            self.assumed_absent.append(key)
            entry = ABSENT_ENTRY
        self.revisions[key] = entry.revision
        if entry.error:
            raise entry.error.with_traceback(None)
        return entry.record
