"""The one path for every change: decide against the cache, commit, and only then answer.

One task does all of it, a batch at a time. Each command is decided on top of those before it in
the batch, so 200 phones at one table cost a few trips to the store and do not conflict with each
other. A command whose records were not as it believed is decided again in the next batch.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count
from secrets import randbits, token_bytes
from time import perf_counter
from typing import Any, Protocol, TypeVar

import structlog

from games.kit import Chance
from protocol.errors import Code, Refusal
from rooms.draft import Draft, Referee, Setback
from server import formats, metrics
from server.cache import NOTHING, Cache, Entry, Reading
from server.commits import Changes, Notice, commit_of
from state.store import REVISION_BYTES, Commit, Outcome, Store, Stored, StoreUnavailable

MAX_BATCH = 256
MAX_ATTEMPTS = 1000

T = TypeVar("T")

log = structlog.get_logger()


class Deferred(Exception):
    """Raised by a referee that cannot answer at once. The command runs again after `work`."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self.work = work


class Observer(Protocol):
    @property
    def watched(self) -> Collection[str]:
        """The keys of the records to keep fresh."""

    def changed(self, keys: Iterable[str], changes: Changes) -> None: ...


@dataclass(slots=True)
class _Job:
    command: Callable[[Draft], Any]
    referee: Referee
    # Time and chance are fixed for all attempts, so that a retry never rerolls.
    now: float
    seed: bytes
    done: asyncio.Future[Any]
    attempts: int = 0


@dataclass(slots=True)
class _Attempt:
    job: _Job
    commit: Commit
    entries: dict[str, Entry]
    changes: Changes
    value: Any = None
    error: Exception | None = None


class Runner:
    def __init__(
        self,
        store: Store,
        cache: Cache,
        observer: Observer,
        new_referee: Callable[[], Referee],
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._cache = cache
        self._observer = observer
        self._new_referee = new_referee
        self._clock = clock
        self._jobs: list[_Job] = []
        self._notices: list[Notice] = []
        self._doubted: set[str] = set()
        self._wake = asyncio.Event()
        self._revisions = count(randbits(63))
        self._secret = token_bytes(32)
        self._commands = count()

    async def run(self, command: Callable[[Draft], T]) -> T:
        """What a command returns or raises, once the store has confirmed all that it read."""
        seed = self._secret + next(self._commands).to_bytes(8)
        referee, now = self._new_referee(), self._clock()
        while True:
            done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            self._jobs.append(_Job(command, referee, now, seed, done))
            self._wake.set()
            try:
                return await done
            except Deferred as deferred:
                await deferred.work()

    def recheck(self, keys: Iterable[str]) -> None:
        """Bring these records up to date in the cache."""
        self._doubted.update(keys)
        self._wake.set()

    def hear(self, notices: list[Notice]) -> None:
        """Take note of what another worker has committed."""
        self._notices += notices
        self._wake.set()

    async def serve(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            jobs, self._jobs = self._jobs[:MAX_BATCH], self._jobs[MAX_BATCH:]
            try:
                await self._settle(jobs)
            except Exception as error:
                self._fail(jobs, error)
            if self._jobs:
                self._wake.set()

    async def _settle(self, jobs: list[_Job]) -> None:
        heard = self._take_notices()
        check = Reading(self._cache)
        while self._doubted:
            check.lookup(self._doubted.pop())

        pending: dict[str, Entry] = {}
        attempts = [self._attempt(job, pending) for job in jobs if not job.done.cancelled()]
        batch = [attempt.commit for attempt in attempts]
        if check.revisions:
            batch.insert(0, Commit(check.revisions))
        accepted, fresh = await self._commit(batch) if batch else Outcome([], {})
        if attempts:
            metrics.batch_size.observe(len(attempts))

        entries = dict.fromkeys(check.guessed, NOTHING)
        retries = []
        for attempt, ok in zip(attempts, accepted[len(batch) - len(attempts) :], strict=True):
            if ok:
                entries |= attempt.entries
                heard += attempt.changes
                _count_faults(attempt.changes)
                _answer(attempt.job, attempt.value, attempt.error)
            elif attempt.job.attempts < MAX_ATTEMPTS:
                metrics.conflicts.inc()
                retries.append(attempt.job)
            else:
                _answer(attempt.job, error=_unavailable())
        entries |= {key: _load(key, stored) if stored else NOTHING for key, stored in fresh.items()}
        self._jobs[:0] = retries
        self._cache.update(entries)
        self._observer.changed(entries, heard)

    async def _commit(self, batch: list[Commit]) -> Outcome:
        began = perf_counter()
        try:
            return await self._store.commit(batch)
        finally:
            metrics.commit_seconds.observe(perf_counter() - began)

    def _take_notices(self) -> Changes:
        # Between batches, not on arrival: a read in flight may be older than the notice.
        notices, self._notices = self._notices, []
        watched = self._observer.watched
        for key in (key for notice in notices for key in notice.keys):
            if key in watched:
                self._doubted.add(key)
            else:
                self._cache.entries.pop(key, None)
        return [change for notice in notices for change in notice.changes]

    def _attempt(self, job: _Job, pending: dict[str, Entry]) -> _Attempt:
        job.attempts += 1
        reading = Reading(self._cache, pending)
        draft = Draft(reading.lookup, job.now, Chance(job.seed), job.referee)
        revision = next(self._revisions).to_bytes(REVISION_BYTES)
        value = setback = None
        try:
            try:
                value = job.command(draft)
            except Setback as error:
                setback = error
            commit = commit_of(draft, reading, revision)
        except Exception as error:
            # A refusal, or even a crash, may rest on stale records. It counts only once checked.
            guesses = dict.fromkeys(reading.guessed, NOTHING)
            return _Attempt(job, Commit(reading.revisions), guesses, [], error=error)
        entries = dict.fromkeys(reading.guessed, NOTHING)
        for key, record in draft.writes.items():
            entries[key] = pending[key] = Entry(revision, record) if record else NOTHING
        return _Attempt(job, commit, entries, draft.changes, value, setback)

    def _fail(self, jobs: list[_Job], error: Exception) -> None:
        if isinstance(error, StoreUnavailable):
            log.warning("store unavailable", cause=str(error))
        else:
            log.error("batch failed", exc_info=error)
        for job in jobs:
            _answer(job, error=error)


def _load(key: str, stored: Stored) -> Entry:
    try:
        return Entry(stored.revision, formats.load_record(key, stored.value))
    except Exception as error:
        return Entry(stored.revision, error)


def _count_faults(changes: Changes) -> None:
    for change, _ in changes:
        if change.kind == "faulted":
            metrics.game_faults.inc()


def _answer(job: _Job, value: object = None, error: Exception | None = None) -> None:
    if job.done.done():
        return
    if not isinstance(error, Deferred):
        metrics.count_command(error)
    if error:
        job.done.set_exception(error)
    else:
        job.done.set_result(value)


def _unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server is too busy. Try again in a moment.")
