"""One process's share of the server: its cache, runner, feeds and background tasks."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import structlog

from rooms.core.draft import Draft, R
from rooms.people import accounts
from rooms.people.callers import Caller, Credentials, identify
from rooms.records import Version
from server.commands.background import Background, id_of
from server.commands.cache import Cache
from server.commands.runner import Runner
from server.commands.scheduler import Scheduler
from server.games import bundled
from server.games.engines import Engines
from server.games.fetcher import Fetcher
from server.games.picture_store import PictureStore
from server.games.replayer import Replayer
from server.games.uploader import Uploader
from server.jobs.job_queue import JobQueue
from server.monitoring import open_files
from server.monitoring.health import Health
from server.realtime.hub import FeedHub
from server.rounds.round_maker import RoundMaker
from state.store import Gap, Store, StoreUnavailable

READ_AT_ONCE = 500
CANCEL_SECONDS = 0.2
SECRET_SECONDS = 3
TRIM_SECONDS = 30

T = TypeVar("T")

log = structlog.get_logger()


class Worker:
    secret: bytes

    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self.clock = clock
        self.engines = Engines(self.files_of, self._version_of)
        self._cache = Cache()
        self._after_gap = asyncio.Event()
        self.feeds = FeedHub(
            self._cache, lambda keys, then: self._runner.recheck(keys, then), store, clock
        )
        self._runner: Runner = Runner(store, self._cache, self.feeds, self.engines.stepper, clock)
        self.run = self._runner.run
        self.submit = self._runner.submit
        self.replayer = Replayer(self.engines, clock)
        self.background = Background(store, self._runner, self._cache, self.feeds.watched)
        self.pictures = PictureStore(store, self._runner, self.background)
        self.fetcher = Fetcher(self._runner, self.engines.pool, self.pictures, clock)
        self.uploader = Uploader(self.engines.pool, self.pictures, clock)
        self.rounds = RoundMaker(self.engines)
        self.jobs = JobQueue(store, self.background)
        self.health = Health(store, time.monotonic)

    async def run_as(self, credentials: Credentials, command: Callable[[Draft, Caller], T]) -> T:
        return await self.run(lambda draft: command(draft, identify(draft, credentials)))

    async def listed(self, kind: type[R], index: str) -> list[R]:
        """The records in an index, by rising score."""
        ids = await self.background.ids(index)
        found: list[R] = []
        # A few at a time, so that moves are not kept waiting behind a long list.
        for start in range(0, len(ids), READ_AT_ONCE):
            some = ids[start : start + READ_AT_ONCE]
            found += await self.run(partial(Draft.find_all, kind=kind, ids=some))
        return found

    async def newest_ids(self, index: str, limit: int, skip: int = 0) -> list[str]:
        """The ids of up to `limit` records in an index, by falling score."""
        return list(map(id_of, await self.store.read_newest(index, limit, skip)))

    async def files_of(self, version: str) -> dict[str, bytes]:
        return await self.pictures.files_of(version)

    @asynccontextmanager
    async def running(
        self, *, serving: bool = True, on_failure: Callable[[], object] = lambda: None
    ) -> AsyncIterator[None]:
        """Run the worker's loops. With `serving` false it only runs commands, as the CLI needs.

        `on_failure` is called if one of its loops ends, after which the worker is of no use.
        """
        tasks: list[asyncio.Task[None]] = []

        def fail(task: asyncio.Task[None]) -> None:
            error = None if task.cancelled() else task.exception()
            log.critical("worker failed", loop=task.get_name(), exc_info=error)
            on_failure()

        def start(*loops: Callable[[], Coroutine[None, None, None]]) -> None:
            for loop in loops:
                tasks.append(asyncio.create_task(loop(), name=loop.__qualname__))
                tasks[-1].add_done_callback(fail)

        try:
            start(self._runner.serve)
            self.secret = (await self.run(accounts.open_site)).secret
            if serving:
                scheduler = Scheduler(self.store, self._runner, self.feeds.seated, self.clock)
                start(
                    self._listen, self._follow_secret, self._trim, scheduler.serve, open_files.watch
                )
                start(self.jobs.serve)
            yield
        finally:
            for task in tasks:
                task.remove_done_callback(fail)
            # On Python 3.11 a Redis call can swallow a cancellation, so ask until all have ended.
            while running := [task for task in tasks if task.cancel()]:
                await asyncio.wait(running, timeout=CANCEL_SECONDS)
            await self.engines.close()
            await self.store.close()

    async def _version_of(self, id: str) -> Version:
        return await self.run(lambda draft: draft.get(Version, id))

    async def _listen(self) -> None:
        def hear(notice: bytes | Gap) -> None:
            self._runner.hear(notice)
            if isinstance(notice, Gap) and not notice.topic:
                self._after_gap.set()

        await self.store.listen(hear)

    async def _follow_secret(self) -> None:
        """The secret is kept outside the cache, and an import or an emptied Redis changes it."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECRET_SECONDS):
                    await self._after_gap.wait()
            self._after_gap.clear()
            with suppress(StoreUnavailable):
                site = await self.run(accounts.open_site)
                if site.secret != self.secret:
                    # Whoever empties Redis sends no notice.
                    self._runner.hear(Gap())
                    await self.run(bundled.publish)
                    self.secret = site.secret
                    log.warning("the store's data has been replaced")

    async def _trim(self) -> None:
        while True:
            await asyncio.sleep(TRIM_SECONDS)
            self._cache.trim(self.feeds.watched)
