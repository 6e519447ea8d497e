"""Makes a round: plan it, pair it in a child process, set its games up, and commit it whole."""

import asyncio
import subprocess
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from msgspec import msgpack

from protocol.errors import Code, Refusal
from protocol.steps import GameFault, StepRequest
from rooms.core.draft import Draft
from rooms.pairing import Pairing, PairingRequest, Placed
from rooms.people.idempotency import once, result_of
from rooms.play.steps import Taken
from rooms.records import Event, Round
from rooms.rounds import placing, planning
from rooms.rounds.placing import OutdatedPlan
from rooms.rounds.planning import Plan
from server.games import one_shot
from server.games.engines import Engines

ATTEMPTS = 3
PAIRING_SECONDS = 120

T = TypeVar("T")


class RunOnEvent(Protocol):
    """Runs a command on the event, if the caller may still steer it."""

    def __call__(self, command: Callable[[Draft, Event], T], /) -> Awaitable[T]: ...


class RoundMaker:
    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def next_round(self, event: str, run: RunOnEvent, request_id: str | None) -> Round:
        """Make the next round, or for a repeat of the request return the one that it made."""
        # It spares a second click the pairing. The commit does not rely on it.
        async with self._locks.setdefault(event, asyncio.Lock()):
            if made := await run(lambda draft, _: draft.find(Round, result_of(draft, request_id))):
                return made
            for _ in range(ATTEMPTS - 1):
                with suppress(OutdatedPlan):
                    return await self._make(run, request_id)
            return await self._make(run, request_id)

    async def _make(self, run: RunOnEvent, request_id: str | None) -> Round:
        plan = await run(planning.plan)
        pairing = await asyncio.to_thread(_pair_in_child, plan.asked)
        asks = await run(lambda draft, _: planning.setup_requests(draft, plan, pairing.groups))
        setups = [
            await self._set_up(plan, *each) for each in zip(pairing.groups, asks, strict=True)
        ]

        def commit(draft: Draft, event: Event) -> Round:
            place = partial(placing.open_round, draft, event, plan, pairing, setups)
            return draft.get(Round, once(draft, request_id, lambda: place().id))

        return await run(commit)

    async def _set_up(self, plan: Plan, placed: Placed, request: StepRequest) -> Taken:
        # A bundled game answers at once, so moves get their turn in between.
        await asyncio.sleep(0)
        version = plan.event.played_at(placed.table).version
        try:
            return Taken(request, await self._engines.step(version, request))
        except GameFault:
            raise Refusal(
                Code.GAME_FAULT,
                "The game at table {table} has a fault, so the round was not started.",
                table=placed.table,
            ) from None


def _pair_in_child(asked: PairingRequest) -> Pairing:
    try:
        reply = one_shot.ask(f"{__package__}.pairing_child", asked, PAIRING_SECONDS)
    except (subprocess.SubprocessError, OSError):
        raise Refusal(Code.UNAVAILABLE, "The players could not be paired. Try again.") from None
    return msgpack.decode(reply, type=Pairing)
