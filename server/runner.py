"""The one path for every change: decide against the cache, commit, and only then answer.

One task does all of it, a batch at a time. Each command is decided on top of those before it in
the batch, so 200 phones at one table cost a few trips to the store and do not conflict with each
other. A command whose records were not as it believed is decided again in the next batch.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from functools import partial
from itertools import count
from secrets import randbits, token_bytes
from time import perf_counter
from typing import Any, Protocol, TypeVar

import structlog
from msgspec import Struct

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

Then = Callable[[Any, Exception | None], None]
"""Is given what a command returned, or else what it raised."""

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


class _Job(Struct):
    command: Callable[[Draft], Any]
    then: Then
    referee: Referee
    # Time and chance are fixed for all attempts, so that a retry never rerolls.
    now: float
    seed: bytes
    attempts: int = 0


class _Attempt(Struct):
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
        self._deferred: set[asyncio.Task[None]] = set()
        self._sleep: asyncio.Future[None] | None = None
        self._revisions = count(randbits(63))
        self._secret = token_bytes(32)
        self._commands = count()

    async def run(self, command: Callable[[Draft], T]) -> T:
        """What a command returns or raises, once the store has confirmed all that it read."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.submit(command, partial(_resolve, done))
        return await done

    def submit(self, command: Callable[[Draft], Any], then: Then) -> None:
        """Like `run`, without a task. `then` is called before any watcher hears of the command."""
        seed = self._secret + next(self._commands).to_bytes(8)
        self._jobs.append(_Job(command, then, self._new_referee(), self._clock(), seed))
        self._wake()

    def recheck(self, keys: Iterable[str]) -> None:
        """Bring these records up to date in the cache."""
        self._doubted.update(keys)
        self._wake()

    def hear(self, notices: list[Notice]) -> None:
        """Take note of what another worker has committed."""
        self._notices += notices
        self._wake()

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while True:
                if self._jobs or self._doubted or self._notices:
                    await self._serve_batch()
                else:
                    self._sleep = loop.create_future()
                    await self._sleep
        finally:
            self._sleep = None
            for task in self._deferred:
                task.cancel()

    def _wake(self) -> None:
        if sleep := self._sleep:
            self._sleep = None
            _resolve(sleep, None, None)

    async def _serve_batch(self) -> None:
        heard = self._take_notices() if self._notices else []
        doubted, self._doubted = self._doubted, set()
        entries = dict.fromkeys(doubted.difference(self._cache.entries), NOTHING)
        jobs, self._jobs = self._jobs[:MAX_BATCH], self._jobs[MAX_BATCH:]
        pending: dict[str, Entry] = {}
        attempts = [self._attempt(job, pending) for job in jobs]
        batch = [attempt.commit for attempt in attempts]
        if doubted:
            batch.insert(0, Commit(self._cache.revisions(doubted)))
        began = perf_counter()
        try:
            accepted, fresh = await self._store.commit(batch) if batch else Outcome([], {})
        except Exception as error:
            metrics.count_batch(len(jobs), perf_counter() - began)
            await self._fail(jobs, error)
            return
        seconds = perf_counter() - began

        settled, rejected = [], []
        for attempt, ok in zip(attempts, accepted[bool(doubted) :], strict=True):
            if ok:
                entries |= attempt.entries
                heard += attempt.changes
                settled.append(attempt)
                _count_faults(attempt.changes)
            else:
                rejected.append(attempt.job)
        for key, stored in fresh.items():
            entries[key] = _load(key, stored)
        self._cache.update(entries)
        if rejected:
            self._retry(rejected)
        for attempt in settled:
            self._answer(attempt.job, attempt.value, attempt.error)
        self._observer.changed(entries, heard)
        if batch:
            metrics.count_batch(len(jobs), seconds)

    def _retry(self, jobs: list[_Job]) -> None:
        metrics.conflicts.inc(len(jobs))
        self._jobs[:0] = [job for job in jobs if job.attempts < MAX_ATTEMPTS]
        for job in jobs:
            if job.attempts >= MAX_ATTEMPTS:
                self._answer(job, None, _too_busy())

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

    def _answer(self, job: _Job, value: object, error: Exception | None) -> None:
        if isinstance(error, Deferred):
            task = asyncio.create_task(self._resume(job, error))
            self._deferred.add(task)
            task.add_done_callback(self._deferred.discard)
            return
        metrics.count_command(error)
        try:
            job.then(value, error)
        except Exception:
            log.exception("answer failed")

    async def _resume(self, job: _Job, deferred: Deferred) -> None:
        try:
            await deferred.work()
        except Exception as error:
            self._answer(job, None, error)
        else:
            self._jobs.append(job)
            self._wake()

    async def _fail(self, jobs: list[_Job], error: Exception) -> None:
        if isinstance(error, StoreUnavailable):
            log.warning("store unavailable", cause=str(error))
        else:
            log.error("batch failed", exc_info=error)
        for job in jobs:
            self._answer(job, None, error)
        # A store can fail without waiting, and an answer can bring the next command.
        await asyncio.sleep(0)


def _load(key: str, stored: Stored | None) -> Entry:
    if stored is None:
        return NOTHING
    try:
        return Entry(stored.revision, formats.load_record(key, stored.value))
    except Exception as error:
        return Entry(stored.revision, None, error)


def _count_faults(changes: Changes) -> None:
    for change, _ in changes:
        if change.kind == "faulted":
            metrics.game_faults.inc()


def _resolve(done: asyncio.Future[T], value: T, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(value)


def _too_busy() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server is too busy. Try again in a moment.")
