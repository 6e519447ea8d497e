"""The one path for every change: decide against the cache, commit, and only then answer.

One task does all of it, a batch at a time. A command whose records were not as it believed is
decided again in the next batch.
"""

import asyncio
from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from itertools import count, islice
from secrets import randbits, token_bytes
from time import perf_counter
from typing import Any, Protocol, TypeVar

import structlog

from protocol.errors import Code, Refusal
from rooms.core.draft import Changes, Draft, GameStepper
from server.commands.batches import Batch, BatchResult, Callback, Deferred, HeldBack, Job, NoRoom
from server.commands.cache import Cache
from server.commands.claims import CLAIM_KEY, Claims
from server.commands.lines import Lines
from server.commands.notices import read_news
from server.monitoring import metrics
from state.store import REVISION_BYTES, Gap, Store, StoreFull, StoreUnavailable

MAX_BATCH = 256
MAX_ATTEMPTS = 1000
CATCH_UP_SECONDS = 1

T = TypeVar("T")

log = structlog.get_logger()


class Observer(Protocol):
    @property
    def watched(self) -> Collection[str]:
        """The keys of the records to keep fresh."""

    def changed(self, keys: Iterable[str], changes: Changes, foreign: Container[str]) -> None:
        """`foreign` has those of the keys that another process has written."""


class Runner:
    def __init__(
        self,
        store: Store,
        cache: Cache,
        observer: Observer,
        new_stepper: Callable[[], GameStepper],
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._cache = cache
        self._observer = observer
        self._new_stepper = new_stepper
        self._clock = clock
        self._jobs: list[Job] = []
        self._heard: list[bytes | Gap] = []
        self._catch_up: asyncio.TimerHandle | None = None
        """Is set after a batch has failed, which may have left anything stale."""
        self._to_verify: set[str] = set()
        self._after_verifying: list[Callable[[bool], None]] = []
        self._deferred: set[asyncio.Future[Any]] = set()
        self._lines = Lines(self._wake)
        self._claims = Claims(self._put_first)
        self._retrying = False
        self._wakeup: asyncio.Future[None] | None = None
        self._revisions = count(randbits(63))
        self._secret = token_bytes(32)
        self._commands = count()

    async def run(self, command: Callable[[Draft], T]) -> T:
        """Run a command, and return or raise as it does, once the store has confirmed it."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.submit(command, partial(_resolve, done))
        return await done

    def submit(self, command: Callable[[Draft], Any], callback: Callback) -> None:
        """Like `run`, without a task. `callback` is called before any watcher is told."""
        self._jobs.append(self._new_job(command, callback))
        self._wake()

    def recheck(self, keys: Iterable[str], then: Callable[[bool], None] | None = None) -> None:
        """Bring these records up to date in the cache, all at one moment.

        `then` is told whether that worked, before the cache changes again.
        """
        self._to_verify.update(keys)
        if then:
            self._after_verifying.append(then)
        self._wake()

    def hear(self, notice: bytes | Gap) -> None:
        """Take note of what another process has committed, or may have."""
        self._heard.append(notice)
        self._wake()

    async def serve(self) -> None:
        """Run batches for as long as the worker lives."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                if self._jobs or self._to_verify or self._heard or self._lines.headless:
                    await self._serve_batch()
                else:
                    self._wakeup = loop.create_future()
                    await self._wakeup
        finally:
            if self._catch_up:
                self._catch_up.cancel()
            for work in self._deferred:
                work.cancel()

    def _wake(self) -> None:
        if sleep := self._wakeup:
            self._wakeup = None
            _resolve(sleep, None, None)

    def _new_job(self, command: Callable[[Draft], Any], callback: Callback) -> Job:
        seed = self._secret + next(self._commands).to_bytes(8)
        return Job(command, callback, self._new_stepper(), self._clock(), seed)

    def _put_first(self, jobs: list[Job]) -> None:
        self._jobs[:0] = jobs
        self._wake()

    async def _serve_batch(self) -> None:
        remote_changes = self._take_news() if self._heard else []
        waiting, self._after_verifying = self._after_verifying, []
        batch = self._next_batch()
        if batch.commits:
            verified = await self._commit(batch, remote_changes)
            for then in waiting:
                then(verified)
        elif remote_changes:
            self._notify((), remote_changes, ())
        if self._claims.outdated:
            self._claims.outdated = False
            self._put_first([self._new_job(self._claims.update, lambda *_: None)])

    async def _commit(self, batch: Batch, remote_changes: Changes) -> bool:
        """Send a batch to the store, and say whether it answered."""
        began, answered = perf_counter(), True
        try:
            result = batch.settle(await self._store.commit(batch.commits))
        except Exception as error:
            seconds = perf_counter() - began
            if smaller := self._without_room(batch, error):
                answered = await self._commit(smaller, remote_changes)
            else:
                answered = False
                await self._fail_batch(batch, error)
        else:
            seconds = perf_counter() - began
            self._publish(result, remote_changes)
        metrics.count_batch(len(batch.decisions), seconds)
        batch.close()
        return answered

    def _take_news(self) -> Changes:
        """Act on what has been heard. Returns the changes that must wait for the store's answer."""
        # Between batches, not on arrival: a read in flight may be older than a notice.
        news = read_news(self._heard, self._cache, self._observer.watched)
        self._heard = []
        self._distrust(news.stale)
        # A move is not shown ahead of an earlier change, such as a watcher's signing out.
        if self._to_verify or self._catch_up or not news.stale.isdisjoint(news.entries):
            self._distrust(news.entries)
            return news.changes
        self._cache.update(news.entries)
        self._notify(news.entries, news.changes, news.entries)
        return []

    def _distrust(self, keys: Iterable[str]) -> None:
        watched, cached = self._observer.watched, self._cache.entries
        for key in keys:
            # A command that is tried again may just have loaded it.
            if key in watched or key == CLAIM_KEY or (self._retrying and key in cached):
                self._to_verify.add(key)
            else:
                cached.pop(key, None)

    def _next_batch(self) -> Batch:
        batch = Batch(self._cache, self._to_verify, self._claims.foreign)
        self._to_verify, self._retrying = set(), False
        if self._lines.headless:
            self._decide(batch, islice(self._lines.next_up(), MAX_BATCH))
        # Nobody passes those who still wait in a line.
        if not self._lines.headless:
            jobs, self._jobs = self._jobs[:MAX_BATCH], self._jobs[MAX_BATCH:]
            self._decide(batch, jobs)
        return batch

    def _without_room(self, batch: Batch, error: Exception) -> Batch | None:
        """The same commands with fewer writes, if the store has refused them for being full."""
        frees = any(commit.frees for commit in batch.commits)
        if not isinstance(error, StoreFull) or (batch.no_room and not frees):
            return None
        log.warning("store unavailable", cause=str(error))
        smaller = Batch(self._cache, batch.to_verify, self._claims.foreign, NoRoom(error, frees))
        self._decide(smaller, [decision.job for decision in batch.decisions])
        return smaller

    def _decide(self, batch: Batch, jobs: Iterable[Job]) -> None:
        for job in jobs:
            try:
                batch.decide(job, next(self._revisions).to_bytes(REVISION_BYTES))
            except HeldBack:
                self._claims.held_back.append(job)
            except Deferred as deferred:
                self._defer(job, deferred)

    def _defer(self, job: Job, deferred: Deferred) -> None:
        if self._lines.join(job, deferred.line):
            work = asyncio.ensure_future(deferred.work())
            self._deferred.add(work)
            work.add_done_callback(partial(self._resume, job))

    def _resume(self, job: Job, work: asyncio.Future[Any]) -> None:
        self._deferred.remove(work)
        if work.cancelled():
            return
        try:
            work.result()
        except Exception as error:
            self._fail(job, error)
        else:
            self._jobs.append(job)
        self._wake()

    def _publish(self, result: BatchResult, remote_changes: Changes) -> None:
        self._cache.update(result.entries)
        if CLAIM_KEY in result.entries:
            self._claims.respect(result.entries[CLAIM_KEY].record)
        for decision in result.accepted:
            self._complete(decision.job, decision.value, decision.error)
        self._notify(result.entries, remote_changes + result.changes, result.overtaken)
        metrics.count_commands([decision.error for decision in result.accepted])
        metrics.count_faults(result.changes)
        if result.rejected:
            self._retry(result)

    def _notify(self, keys: Iterable[str], changes: Changes, foreign: Container[str]) -> None:
        try:
            self._observer.changed(keys, changes, foreign)
        except Exception:
            log.exception("feeds failed")

    def _retry(self, result: BatchResult) -> None:
        metrics.conflicts.inc(len(result.rejected))
        self._retrying = True
        jobs = []
        for decision in result.rejected:
            if decision.job.attempts < MAX_ATTEMPTS:
                self._claims.note_loss(
                    decision.job, result.overtaken & decision.commit.expect.keys()
                )
                jobs.append(decision.job)
            else:
                self._fail(decision.job, _too_busy())
        self._put_first(jobs)

    async def _fail_batch(self, batch: Batch, error: Exception) -> None:
        if isinstance(error, StoreUnavailable):
            log.warning("store unavailable", cause=str(error))
        else:
            log.error("batch failed", exc_info=error)
        for decision in batch.decisions:
            self._fail(decision.job, error)
        if not self._catch_up:
            loop = asyncio.get_running_loop()
            self._catch_up = loop.call_later(CATCH_UP_SECONDS, self._check_everything)
        # A store can fail without waiting, and an answer can bring the next command.
        await asyncio.sleep(0)

    def _check_everything(self) -> None:
        self._catch_up = None
        self.hear(Gap())

    def _fail(self, job: Job, error: Exception) -> None:
        metrics.count_commands([error])
        self._complete(job, None, error)

    def _complete(self, job: Job, value: object, error: Exception | None) -> None:
        try:
            job.callback(value, error)
        except Exception:
            log.exception("answer failed")
        if job.changed_under:
            self._claims.forget(job)
        if job.heads:
            # Each of them would take its step, and wait out the same failure in turn.
            if isinstance(error, StoreUnavailable):
                for behind in self._lines.take_all_behind(job):
                    self._fail(behind, error)
            self._lines.leave(job)


def _resolve(done: asyncio.Future[T], value: T, error: Exception | None) -> None:
    if done.cancelled():
        return
    if isinstance(error, StopIteration):
        # A future refuses it, and its caller would wait for ever.
        done.set_exception(RuntimeError("a command raised StopIteration"))
    elif error:
        done.set_exception(error)
    else:
        done.set_result(value)


def _too_busy() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server is too busy. Try again in a moment.")
