"""Plays a finished match again from its log, a chunk of steps at a time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from protocol.errors import Code, Refusal
from protocol.steps import GameFault
from rooms.playtest import replays
from rooms.playtest.history import Script
from rooms.playtest.replays import Replay, ReplayStep
from server.games.engines import Engines

MAX_STEPS = 200
MAX_BYTES = 1024 * 1024
MAX_SECONDS = 2
"""A chunk ends with the step that reaches any one of these."""

KEPT_BOOKMARKS = 64


class ReplayChunk(msgspec.Struct):
    first: int
    steps: list[ReplayStep]
    diverged: bool
    """It holds the last step, and that is not how the match ended."""


class _Bookmark(NamedTuple):
    # Not the match's id alone: after a restore from backup, the same match can end another way.
    # And a state from before an erasure would bring its texts back.
    ending: tuple[str, float | None, int]
    step: int


class Replayer:
    def __init__(self, engines: Engines, clock: Callable[[], float]) -> None:
        self._engines = engines
        self._clock = clock
        self._states: OrderedDict[_Bookmark, bytes] = OrderedDict()
        """Where recent chunks stopped. A game's state is secret, so a client cannot carry it."""

    async def chunk(self, replay: Replay, script: Script, wanted: int) -> ReplayChunk:
        """The steps from `wanted` on, or from an earlier one if this worker has not come so far."""
        group, last = replay.group, replay.match.step
        assert group.version
        if wanted not in range(last + 1):
            raise Refusal(Code.INVALID, "This match has no such step.")
        texts = sum(bool(typed.text) for typed in replay.texts.values())
        ending = (group.id, group.finished_at, texts)
        known = (mark.step for mark in self._states if mark.ending == ending)
        first = max((step for step in known if step <= wanted), default=0)
        state = self._states.get(_Bookmark(ending, first), b"")

        found = ReplayChunk(first, [], diverged=False)
        size, deadline = 0, self._clock() + MAX_SECONDS
        for number in range(first, min(first + MAX_STEPS, last + 1)):
            request = replays.step_request(replay, script, number, state)
            try:
                outcome = await self._engines.step(group.version, request)
            except GameFault as fault:
                if found.steps:
                    break
                raise Refusal(
                    Code.GAME_FAULT, "The game has a fault, so the replay stops here."
                ) from fault
            state = outcome.position.state
            step = replays.visible_step(replay, request, outcome)
            found.steps.append(step)
            found.diverged = number == last and not replays.ends_as_played(replay, outcome)
            size += len(step.view) + len(step.teams) + sum(map(len, step.announcements))
            if size >= MAX_BYTES or self._clock() >= deadline:
                break
            # A bundled game never waits, and running matches must not wait for it.
            await asyncio.sleep(0)

        if first + len(found.steps) <= last:
            self._remember(_Bookmark(ending, first + len(found.steps)), state)
        return found

    def _remember(self, mark: _Bookmark, state: bytes) -> None:
        self._states[mark] = state
        self._states.move_to_end(mark)
        if len(self._states) > KEPT_BOOKMARKS:
            self._states.popitem(last=False)
