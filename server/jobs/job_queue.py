"""A worker's loop over the jobs that wait in the store."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from weakref import WeakValueDictionary

import structlog

from rooms.records import JOBS, Erasure, Event, Group
from server.commands.background import Background, id_of
from server.jobs import erasing, history
from state.store import Store, StoreUnavailable

IDLE_SECONDS = 1
RETRY_SECONDS = 30
"""After a job has failed. It is passed over until then, so that the others go on."""

log = structlog.get_logger()


class JobQueue:
    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._background = background
        self._failed: set[str] = set()
        self._erasing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def serve(self) -> None:
        """Do jobs for as long as the worker lives."""
        while True:
            with suppress(StoreUnavailable):
                while await self.do_some():
                    pass
            await asyncio.sleep(IDLE_SECONDS)

    async def do_some(self) -> bool:
        """Do the oldest few jobs and a step of the migration. Says whether there may be more."""
        keys = await self._oldest()
        for key in keys:
            if key.startswith(f"{Erasure.kind}:"):
                await self._attempt(self.finish_erasing(id_of(key)), key)
            elif key.startswith(f"{Event.kind}:"):
                await self._attempt(history.delete_texts(self._background, id_of(key)), key)
        await self._settle(keys)
        migrating = history.MIGRATION not in self._failed and await self._attempt(
            history.migrate_some(self._background), history.MIGRATION
        )
        return bool(migrating) or len(keys) >= history.MATCHES_A_STEP

    async def settle_some(self) -> None:
        """Settle a few finished matches at once, for someone who is about to read their tallies."""
        await self._settle(await self._oldest())

    async def finish_erasing(self, player: str) -> None:
        async with self._erasing.setdefault(player, asyncio.Lock()):
            if await self._background.run(lambda draft: draft.find(Erasure, player)):
                await erasing.finish(self._background, player)

    async def _oldest(self) -> list[str]:
        limit = history.MATCHES_A_STEP + len(self._failed)
        keys = await self._store.read_index(JOBS, limit=limit)
        return [key for key in keys if key not in self._failed]

    async def _settle(self, keys: list[str]) -> None:
        groups = [key for key in keys if key.startswith(f"{Group.kind}:")]
        try:
            if groups:
                await history.settle(self._background, map(id_of, groups))
        except StoreUnavailable:
            raise
        except Exception:
            # Again one by one, so that only the match at fault is passed over.
            for key in groups:
                await self._attempt(history.settle(self._background, [id_of(key)]), key)

    async def _attempt(self, job: Awaitable[object], name: str) -> object:
        try:
            return await job
        except StoreUnavailable:
            raise
        except Exception:
            log.exception("job failed", job=name)
            self._failed.add(name)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._failed.discard, name)
            return None
