"""The embedded store: one SQLite file, used from one thread so that the event loop never waits."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import groupby, starmap
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

from state.store import (
    ABSENT,
    Commit,
    CommitResult,
    Contents,
    Gap,
    Hear,
    IndexEntry,
    Stored,
    StoreFull,
    StoreUnavailable,
)

POLL_SECONDS = 0.25

T = TypeVar("T")

# The second is what a quota or a limit on a file's size gives.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, revision BLOB, value BLOB);
CREATE TABLE IF NOT EXISTS logs (position INTEGER PRIMARY KEY, log TEXT, entry BLOB);
CREATE INDEX IF NOT EXISTS logs_by_name ON logs (log);
CREATE TABLE IF NOT EXISTS scores (name TEXT, member TEXT, score REAL, PRIMARY KEY (name, member));
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (name, score, member);
"""

# Not REPLACE, which would also write the key's index, and the pages that stay the same.
_WRITE = """
INSERT INTO records VALUES (?, ?, ?)
ON CONFLICT (key) DO UPDATE SET revision = excluded.revision, value = excluded.value
"""


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")

    async def commit(self, batch: Sequence[Commit]) -> CommitResult:
        return await self._in_thread(lambda: self._commit(batch))

    async def read_log(self, log: str) -> list[bytes]:
        return await self._column("SELECT entry FROM logs WHERE log = ? ORDER BY position", log)

    async def read_index(self, index: str, up_to: float = inf, limit: int = -1) -> list[str]:
        query = "SELECT member FROM scores WHERE name = ? AND score <= ? ORDER BY score, member"
        return await self._column(f"{query} LIMIT ?", index, up_to, limit)

    async def read_page(
        self, index: str, limit: int, start: float = -inf, skip: int = 0
    ) -> list[IndexEntry]:
        query = "SELECT member, score FROM scores WHERE name = ? AND score >= ?"
        query += " ORDER BY score, member LIMIT ? OFFSET ?"
        return await self._in_thread(
            lambda: list(starmap(IndexEntry, self._db.execute(query, (index, start, limit, skip))))
        )

    async def read_newest(self, index: str, limit: int, skip: int = 0) -> list[str]:
        query = "SELECT member FROM scores WHERE name = ? ORDER BY score DESC, member DESC"
        return await self._column(f"{query} LIMIT ? OFFSET ?", index, limit, skip)

    async def count(self, index: str) -> int:
        return int((await self._column("SELECT count(*) FROM scores WHERE name = ?", index))[0])

    async def listen(self, hear: Hear) -> None:
        # The only other writers are CLI commands, so it is enough to notice that one has been.
        seen = None
        while True:
            with suppress(StoreUnavailable):
                version = await self._column("PRAGMA data_version")
                if version != seen:
                    seen = version
                    hear(Gap())
            await asyncio.sleep(POLL_SECONDS)

    def subscribe(self, topic: str) -> None:
        pass

    def unsubscribe(self, topic: str) -> None:
        pass

    async def read_all(self, into: Contents | None = None) -> Contents:
        return await self._in_thread(lambda: self._read_all(into or Contents({}, {})))

    async def restore(self, commits: Iterable[Commit], *, replace: bool) -> bool:
        return await self._in_thread(lambda: self._restore(commits, replace))

    async def inspect(self, *, serving: bool) -> list[str]:
        return []

    async def close(self) -> None:
        if "_db" in vars(self):
            await self._in_thread(self._db.close)
        self._thread.shutdown()

    @cached_property
    def _db(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, isolation_level=None)
        try:
            db.executescript(_SCHEMA)
        except sqlite3.Error:
            db.close()
            raise
        return db

    async def _in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.DatabaseError as error:
            full = getattr(error, "sqlite_errorcode", None) in _NO_ROOM
            raise (StoreFull if full else StoreUnavailable)(f"{self._path}: {error}") from error

    async def _column(self, query: str, *values: object) -> list[Any]:
        return await self._in_thread(lambda: [row[0] for row in self._db.execute(query, values)])

    def _commit(self, batch: Sequence[Commit]) -> CommitResult:
        only_reads = not any(
            each.writes
            or each.overwrites
            or each.appends
            or each.index_updates
            or each.dropped_logs
            for each in batch
        )
        accepted = []
        stale: set[str] = set()
        with self._db:
            self._db.execute("BEGIN" if only_reads else "BEGIN IMMEDIATE")
            for commit in batch:
                wrong = [key for key, seen in commit.expect.items() if self._revision(key) != seen]
                stale.update(wrong)
                accepted.append(not wrong)
                if not wrong:
                    self._apply(commit)
            return CommitResult(accepted, {key: self._read(key) for key in stale})

    def _read_all(self, into: Contents) -> Contents:
        with self._db:
            self._db.execute("BEGIN")
            into.records.update(self._db.execute("SELECT key, value FROM records"))
            entries = self._db.execute("SELECT log, entry FROM logs ORDER BY log, position")
            for log, rows in groupby(entries, itemgetter(0)):
                into.logs[log] = [entry for _, entry in rows]
        return into

    def _restore(self, commits: Iterable[Commit], replace: bool) -> bool:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for table in ("records", "logs", "scores"):
                if replace:
                    self._db.execute(f"DELETE FROM {table}")
                elif self._db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall():
                    return False
            for commit in commits:
                self._apply(commit)
        return True

    def _revision(self, key: str) -> bytes:
        row = self._db.execute("SELECT revision FROM records WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else ABSENT

    def _read(self, key: str) -> Stored | None:
        row = self._db.execute("SELECT revision, value FROM records WHERE key = ?", (key,))
        return next((Stored(*found) for found in row), None)

    def _apply(self, commit: Commit) -> None:
        execute = self._db.execute
        for key, value in commit.writes.items():
            if value is None:
                execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                execute(_WRITE, (key, commit.revision, value))
        for key, beginning in commit.overwrites.items():
            old = self._read(key)
            assert old
            execute(_WRITE, (key, commit.revision, beginning + old.value[len(beginning) :]))
        self._db.executemany("INSERT INTO logs (log, entry) VALUES (?, ?)", commit.appends)
        for log in commit.dropped_logs:
            execute("DELETE FROM logs WHERE log = ?", (log,))
        for index, member, score in commit.index_updates:
            if score is None:
                execute("DELETE FROM scores WHERE name = ? AND member = ?", (index, member))
            else:
                execute("REPLACE INTO scores VALUES (?, ?, ?)", (index, member, score))
