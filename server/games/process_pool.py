"""A worker's child processes: started when needed, used again, and ended when idle or at fault."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import TypeVar

from games.runtime.folder import BadFolder, Files
from games.runtime.host import ProcessLimits
from protocol.options import Options
from protocol.steps import GameFault, StepOutcome, StepRequest
from rooms.records import Version
from server.games import playouts
from server.games.game_process import KILL_AFTER_SECONDS, GameProcess, ProcessFault
from server.games.sandboxed_process import NoSandbox, SandboxedProcess
from server.games.trips import Answer, Backlog, Trip, WaitingStep

P = TypeVar("P", bound=GameProcess)

FAST_SLOTS = 2
"""How many of a version's trips run at once, so that a burst queues up for a few children."""

SLOT_SECONDS = 0.25
"""A slower step runs on without its slot and its trip, so that a loop holds up no other table."""

MAX_PROCESSES = 8
"""For each version."""

IDLE_SECONDS = 120

MAX_SANDBOXED = 16
"""Of all uploaded games together, idle or at work."""

MAX_SANDBOXED_STEPS = 4
"""At once for one game, whatever its versions, so that it leaves room for the others."""

_ARRIVALS = ""
"""In the place of a game's id: all that are being checked have the share of one."""


class _VersionPool:
    def __init__(self, version: Version) -> None:
        self.version = version
        self.processes = asyncio.Semaphore(MAX_PROCESSES)
        self.slots = asyncio.Semaphore(FAST_SLOTS)
        self.idle: dict[GameProcess, asyncio.TimerHandle] = {}
        self.backlog = Backlog()
        self.boarding = False
        """Whether a trip waits for its turn, and will take from the backlog then."""


class ProcessPool:
    def __init__(
        self,
        files_of: Callable[[str], Awaitable[Files]],
        version_of: Callable[[str], Awaitable[Version]],
        limits: ProcessLimits | None = None,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self._files_of = files_of
        self._version_of = version_of
        self._limits = limits or ProcessLimits()
        self._idle_seconds = idle_seconds
        self._pools: dict[str, _VersionPool] = {}
        self._all: set[GameProcess] = set()
        self._trips: set[asyncio.Task[None]] = set()
        self._sandboxed: set[GameProcess] = set()
        """Those that have not been killed."""
        self._sandboxed_steps = asyncio.Semaphore(MAX_SANDBOXED)
        self._shares: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(MAX_SANDBOXED_STEPS)
        )
        self._tried_sandbox = False
        self._sandbox_trouble: str | None = None
        self._closed = False

    async def step(self, version: str, request: StepRequest) -> StepOutcome:
        """Take a step in a child of this version, starting one if need be. Raises `GameFault`."""
        if isinstance(answer := await self.ask(version, request), GameFault):
            raise answer
        return answer

    def ask(self, version: str, request: StepRequest) -> Answer:
        """Like `step`, but it needs no task, and a fault is the future's result."""
        if pool := self._pools.get(version):
            return self._queue(pool, request)
        return asyncio.create_task(self._ask_first(version, request))

    async def smoke_test(
        self,
        files: Files,
        counts: Iterable[int],
        options: Options | None = None,
        *,
        sandboxed: bool = False,
    ) -> None:
        """Load a game and set it up for each count. Raises `BadFolder`."""
        async with self._on_trial(files, sandboxed) as step:
            for seats in counts:
                await step(playouts.setup_request(seats, options or {}))

    async def check_uploaded(
        self, files: Files, counts: Sequence[int], options: Options | None = None
    ) -> None:
        """Load a game in the sandbox, and have bots play it a little. Raises `BadFolder`."""
        async with self._on_trial(files, sandboxed=True) as step:
            await playouts.play(step, counts, options or {}, asyncio.get_running_loop().time)

    async def sandbox_trouble(self) -> str | None:
        """Why this machine cannot run uploaded code, or None if it can."""
        async with self._share(_ARRIVALS, sandboxed=True):
            if not self._tried_sandbox:
                try:
                    await self._try_sandbox()
                except NoSandbox as lack:
                    self._sandbox_trouble = str(lack)
                except GameFault:
                    # The machine may only be busy, so the next call tries again.
                    return "the sandbox's process did not start"
                self._tried_sandbox = True
        return self._sandbox_trouble

    async def close(self) -> None:
        self._closed = True
        if ending := [*(child.end() for child in self._all), *self._trips]:
            await asyncio.wait(ending, timeout=KILL_AFTER_SECONDS)

    async def _ask_first(self, version: str, request: StepRequest) -> StepOutcome | GameFault:
        pool = self._pools.setdefault(version, _VersionPool(await self._version_of(version)))
        return await self._queue(pool, request)

    def _queue(self, pool: _VersionPool, request: StepRequest) -> Answer:
        step = WaitingStep(request)
        pool.backlog.steps.append(step)
        self._plan_trip(pool)
        return step

    def _plan_trip(self, pool: _VersionPool) -> None:
        if pool.backlog.steps and not pool.boarding:
            pool.boarding = True
            task = asyncio.create_task(self._make_trip(pool))
            self._trips.add(task)
            task.add_done_callback(self._trips.discard)

    async def _make_trip(self, pool: _VersionPool) -> None:
        """Wait for a turn, and then take all the steps that have gathered to one child."""
        async with pool.processes, self._share(pool.version.game, pool.version.sandboxed):
            await pool.slots.acquire()
            with ExitStack() as slot:
                slot.callback(pool.slots.release)
                trip, pool.boarding = Trip(pool.backlog), False
                self._plan_trip(pool)
                if trip.requests:
                    await self._run_trip(pool, trip, slot.close)
        self._plan_trip(pool)

    async def _run_trip(
        self, pool: _VersionPool, trip: Trip, free_slot: Callable[[], None]
    ) -> None:
        def make_way() -> None:
            free_slot()
            trip.leave_behind()
            self._plan_trip(pool)

        version = pool.version
        try:
            child = self._take_idle(pool)
            child = child or await self._start(await self._files_of(version.id), version.sandboxed)
        except Exception as error:
            trip.fail(error)
            return
        slow = _after(SLOT_SECONDS, make_way)
        try:
            with self._ended_on_failure(child):
                await child.take_steps(trip.requests, trip.outcomes)
        except Exception as fault:
            trip.finish(fault)
        else:
            self._park(pool, child)
            trip.finish()
        finally:
            slow.cancel()

    @asynccontextmanager
    async def _share(self, game: str, sandboxed: bool) -> AsyncIterator[None]:
        """Wait until this game may keep one more sandboxed child busy."""
        if sandboxed:
            async with self._shares[game], self._sandboxed_steps:
                yield
        else:
            yield

    @asynccontextmanager
    async def _on_trial(self, files: Files, sandboxed: bool) -> AsyncIterator[playouts.TakeStep]:
        """Steps in a child of their own, whose faults are raised as `BadFolder`."""

        async def step(request: StepRequest) -> StepOutcome:
            try:
                return await child.step(request)
            except ProcessFault as fault:
                bad, players = fault.explained, f"(players: {request.seats})"
                raise BadFolder(bad.file, bad.line, f"{bad.cause} {players}") from None

        async with self._share(_ARRIVALS, sandboxed):
            try:
                child = await self._start(files, sandboxed)
            except ProcessFault as fault:
                raise fault.explained from None
            except NoSandbox as lack:
                raise BadFolder("game.py", None, f"this server cannot run it: {lack}") from None
            try:
                yield step
            finally:
                self._end(child)

    async def _try_sandbox(self) -> None:
        child = self._spawn_sandboxed()
        try:
            await child.confine()
        finally:
            self._end(child)

    async def _start(self, files: Files, sandboxed: bool) -> GameProcess:
        child = self._spawn_sandboxed() if sandboxed else self._spawn(GameProcess)
        with self._ended_on_failure(child):
            await child.load(files)
        return child

    def _spawn(self, kind: type[P]) -> P:
        if self._closed:
            raise GameFault("the server is stopping")
        child = kind(self._limits)
        self._all.add(child)
        return child

    def _spawn_sandboxed(self) -> SandboxedProcess:
        if len(self._sandboxed) >= MAX_SANDBOXED:
            # The caller has a share and no child, so not all of them can be at work.
            pools = (pool for pool in self._pools.values() if pool.version.sandboxed)
            idle = ((pool, child) for pool in pools for child in pool.idle)
            self._retire(*min(idle, key=lambda each: each[0].idle[each[1]].when()))
        child = self._spawn(SandboxedProcess)
        self._sandboxed.add(child)
        return child

    def _park(self, pool: _VersionPool, child: GameProcess) -> None:
        pool.idle[child] = _after(self._idle_seconds, lambda: self._retire(pool, child))

    def _retire(self, pool: _VersionPool, child: GameProcess) -> None:
        pool.idle.pop(child).cancel()
        self._end(child)

    def _take_idle(self, pool: _VersionPool) -> GameProcess | None:
        """The child that worked last, so that any to spare stay idle and are ended."""
        while pool.idle:
            child, retirement = pool.idle.popitem()
            retirement.cancel()
            if child.alive:
                return child
            self._end(child)
        return None

    @contextmanager
    def _ended_on_failure(self, child: GameProcess) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._end(child)
            raise

    def _end(self, child: GameProcess) -> None:
        self._sandboxed.discard(child)
        child.end().add_done_callback(lambda _: self._all.discard(child))


def _after(seconds: float, action: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, action)
