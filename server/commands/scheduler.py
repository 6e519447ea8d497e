"""What a worker does because time passes: its heartbeat, renewing leases, firing deadlines."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog

from rooms import deadlines
from rooms.core.draft import Draft
from rooms.play import absence, outages
from rooms.play.leases import LEASE_SECONDS
from rooms.records import TIMERS
from server.commands.runner import Runner
from state.store import Store, StoreUnavailable

TICK_SECONDS = 0.2
FAILED_TICK_SECONDS = 1
RENEW_SECONDS = LEASE_SECONDS / 3
RETRY_SECONDS = 3
RENEWALS_AT_ONCE = 25
TIMERS_AT_ONCE = 500

IDLE_BEAT_SECONDS = 30
"""Between heartbeats while no deadline is near, and so nobody is playing."""

PlayersHere = dict[str, list[str]]
"""For each group, the players who have its page open on this worker."""

log = structlog.get_logger()


class Scheduler:
    def __init__(
        self,
        store: Store,
        runner: Runner,
        seated: Callable[[], PlayersHere],
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._runner = runner
        self._seated = seated
        self._clock = clock
        self._renewed_at = clock()
        self._beat_at = self._seen_at = 0.0
        self._firing: set[str] = set()

    async def serve(self) -> None:
        """Renew leases and fire deadlines for as long as the worker lives.

        A timer stays in the index until the commit that deals with it, so it outlives any worker.
        """
        async with asyncio.TaskGroup() as tasks:
            while True:
                now = self._clock()
                try:
                    await self._beat_if_due()
                    # Leases first, so that a worker that slept does not call its own players away.
                    if abs(now - self._renewed_at) >= RENEW_SECONDS:
                        await self._renew_leases()
                        self._renewed_at = now
                except StoreUnavailable:
                    # A full store still takes the deadlines that make room.
                    await asyncio.sleep(FAILED_TICK_SECONDS)
                with suppress(StoreUnavailable):
                    due = await self._store.read_index(TIMERS, now, TIMERS_AT_ONCE)
                    for key in set(due) - self._firing:
                        self._firing.add(key)
                        tasks.create_task(self._fire(key))
                await asyncio.sleep(TICK_SECONDS)

    async def _beat_if_due(self) -> None:
        now = self._clock()
        if abs(now - self._seen_at) < outages.BEAT_SECONDS:
            return
        busy = bool(await self._store.read_index(TIMERS, now + LEASE_SECONDS, 1))
        interrupted = now - self._seen_at > outages.GAP_SECONDS
        if busy or interrupted or now - self._beat_at >= IDLE_BEAT_SECONDS:
            await self._run(partial(outages.beat, seen_at=self._seen_at, busy=busy))
            self._beat_at = now
        self._seen_at = now

    async def _renew_leases(self) -> None:
        # A few groups at a time, so that moves get a turn in between.
        groups = list(self._seated().items())
        for start in range(0, len(groups), RENEWALS_AT_ONCE):
            some = groups[start : start + RENEWALS_AT_ONCE]
            commands = (partial(absence.mark_present, group_id=id, players=ids) for id, ids in some)
            await asyncio.gather(*map(self._run, commands))
            # Or a long round of renewals would look like an outage.
            await self._beat_if_due()

    async def _fire(self, key: str) -> None:
        try:
            while await self._runner.run(partial(deadlines.fire, key=key)):
                pass
        except StoreUnavailable:
            pass
        except Exception:
            log.exception("timer failed")
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._firing.discard(key)

    async def _run(self, command: Callable[[Draft], None]) -> None:
        """Run a command. One bad record must not stop the rest."""
        try:
            await self._runner.run(command)
        except StoreUnavailable:
            raise
        except Exception:
            log.exception("timer failed")
