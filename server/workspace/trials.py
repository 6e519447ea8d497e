"""Trials of stored versions, and the limits that keep them from holding up any table."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from weakref import WeakValueDictionary

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import Cue
from games.checks.problems import Kind, Problem
from protocol.codec import encode
from protocol.errors import Code, Refusal
from protocol.steps import EMPTY_LIST, GameFault, StepOutcome, StepRequest
from rooms.records import Version
from server.games.game_process import ProcessFault
from server.workspace.scripted_match import GameOutline, ScriptedMatch

MAX_TRIALS = 24
MAX_TRIALS_OF_ACCOUNT = 3
STEPS_AT_ONCE = 4
"""Each of these is for one worker."""

MAX_SEATS = 40
MAX_STEPS = 5000
MAX_BYTES = 16 * 2**20
"""Of one match, whose every state is kept so that moves can be undone."""

FIRST_SEATS = 3
"""Or the nearest count that the game takes."""

TakeStep = Callable[[Version, StepRequest], Awaitable[StepOutcome]]


class TrialMatch(ScriptedMatch):
    """Its methods raise a `Refusal` once it has outgrown its limits, or has been closed."""

    def __init__(self, version: Version, step: TakeStep) -> None:
        super().__init__(monotonic)
        counts = [n for n in version.counts if n <= MAX_SEATS] or [min(version.counts)]
        self.game = GameOutline(counts, version.options, version.latecomers, version.in_person)
        self.closed = False
        self._counts = counts
        self._version = version
        self._take_step = step
        self._steps = self._bytes = 0

    async def begin(self) -> None:
        await self.deal(min(self._counts, key=lambda count: abs(count - FIRST_SEATS)))

    async def rewind(self, moves: int) -> None:
        await super().rewind(moves)
        if self.position:
            await self._redraw()

    def _keep(self, outcome: StepOutcome, cue: Cue | None) -> None:
        if self.outcomes:
            # Views are most of a step, and can be drawn again. Decoded anew, the rest no longer
            # holds on to the game's whole reply.
            kept = encode(_without_views(self.outcomes[-1]))
            self.outcomes[-1] = msgpack.decode(kept, type=StepOutcome)
            self._bytes += len(kept)
        super()._keep(outcome, cue)

    async def _step(self, request: StepRequest) -> StepOutcome:
        if request.number == 0:
            self._steps = self._bytes = 0
        if self.closed or self._steps >= MAX_STEPS or self._bytes >= MAX_BYTES:
            raise Refusal(Code.LIMIT, "This match has grown too long for a trial.")
        self._steps += 1
        try:
            return await self._take_step(self._version, request)
        except ProcessFault as fault:
            bad = fault.explained
            raise Problem(Kind.EXCEPTION, bad.cause, bad.file, bad.line) from None
        except GameFault as fault:
            raise Problem(Kind.EXCEPTION, str(fault)) from None


class Trials:
    """Those that are open on one worker."""

    def __init__(self, step: Callable[[str, StepRequest], Awaitable[StepOutcome]]) -> None:
        self._engine_step = step
        self._accounts: Counter[str] = Counter()
        self._steps = asyncio.Semaphore(STEPS_AT_ONCE)
        self._games: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @contextmanager
    def open(self, account: str, version: Version) -> Iterator[TrialMatch]:
        if self._accounts[account] >= MAX_TRIALS_OF_ACCOUNT:
            raise Refusal(Code.LIMIT, "You have too many trials open. Close one of their tabs.")
        if self._accounts.total() >= MAX_TRIALS:
            raise Refusal(Code.LIMIT, "Too many games are being tried just now. Try again shortly.")
        self._accounts[account] += 1
        try:
            yield TrialMatch(version, self._step)
        finally:
            self._accounts -= Counter([account])

    async def _step(self, version: Version, request: StepRequest) -> StepOutcome:
        # A bundled game never waits, and running matches must not wait for it.
        await asyncio.sleep(0)
        # One step of a game at a time, which leaves the rest of its children to its tables.
        async with self._games.setdefault(version.game, asyncio.Lock()), self._steps:
            return await self._engine_step(version.id, request)


def _without_views(outcome: StepOutcome) -> StepOutcome:
    position = outcome.position
    empty = (EMPTY_LIST,) * len(position.views)
    screen = position.screen and bytes(EMPTY_LIST)
    blank = replace(position, public_view=EMPTY_LIST, views=empty, moves=empty, screen=screen)
    return replace(outcome, position=replace(blank, inputs=()))
