"""The socket of a trial. Its match lives in this worker's memory, and ends when it closes."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from msgspec import Struct
from websockets import CloseCode

from games.runtime.folder import Files
from protocol import codec
from protocol.errors import Code, Refusal
from rooms.people.rate_limits import RateLimit
from server.commands import refusals
from server.i18n.game_texts import GameTexts
from server.i18n.languages import Language
from server.realtime import framing
from server.realtime.connections import Connection
from server.workspace import commands, states
from server.workspace.scripted_match import TICK_SECONDS
from server.workspace.trials import TrialMatch, Trials

COMMANDS = RateLimit("trial", 60, 0.2, "Too many commands. Wait {seconds} s.")
MAX_WAITING = 16
"""Commands that have not been answered yet."""

IDLE_SECONDS = 30 * 60


class TriedVersion(NamedTuple):
    account: str
    texts: GameTexts
    code: Files | None
    """None for a game that is made from a sheet, whose designer has written none."""


class Ended(Struct, tag="ended"):
    """The last frame of a trial that the server will not begin, or go on with."""

    message: str


class TrialSocket:
    def __init__(
        self,
        connection: Connection,
        language: Language,
        authorize: Callable[[], Awaitable[TriedVersion]],
    ) -> None:
        self._connection = connection
        self._language = language
        self._authorize = authorize
        self._match: TrialMatch | None = None
        self._waiting: deque[bytes] = deque()
        self._stirred = asyncio.Event()
        self._open = True
        self._used_at = monotonic()
        self._restored_at = 0.0

    def received(self, frame: bytes) -> None:
        if len(self._waiting) >= MAX_WAITING or len(frame) > codec.MAX_FRAME_BYTES:
            self._connection.close(CloseCode.POLICY_VIOLATION, "too much at once")
        else:
            self._waiting.append(frame)
            self._stirred.set()

    def skipped(self, frames: int) -> None:
        pass

    def drained(self) -> None:
        self._stirred.set()

    def closed(self) -> None:
        self._open = False
        if self._match:
            self._match.closed = True
        self._stirred.set()

    async def serve(self, trials: Trials) -> None:
        try:
            tried = await self._authorize()
            with trials.open(tried.account, tried.texts.version) as self._match:
                await self._match.begin()
                await self._play(self._match)
        except Exception as error:
            self._send(Ended(self._language.explain(refusals.from_error(error))))
        self._connection.close(CloseCode.NORMAL_CLOSURE)

    async def _play(self, match: TrialMatch) -> None:
        await self._show(match)
        next_tick = monotonic() + TICK_SECONDS
        while self._open:
            if monotonic() - self._used_at > IDLE_SECONDS:
                raise Refusal(Code.LIMIT, "This trial was left alone for a while, and has ended.")
            # For a page that has stopped reading nothing is played, so nothing piles up.
            if not self._connection.can_write:
                await self._rest(TICK_SECONDS)
            elif self._waiting:
                self._send(await self._answer(match, self._waiting.popleft()))
            elif monotonic() < next_tick:
                await self._rest(next_tick - monotonic())
            else:
                if await match.tick():
                    await self._show(match)
                next_tick = monotonic() + TICK_SECONDS

    async def _rest(self, seconds: float) -> None:
        self._stirred.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stirred.wait(), seconds)

    async def _answer(self, match: TrialMatch, frame: bytes) -> commands.Reply:
        self._used_at = monotonic()
        try:
            self._restored_at = COMMANDS.spend(self._restored_at, self._used_at)
            command = commands.read(frame)
        except Refusal as refusal:
            return commands.Reply(refusal=self._language.explain(refusal))
        reply = await commands.perform(match, command)
        await self._show(match)
        return reply

    async def _show(self, match: TrialMatch) -> None:
        # Asked each time, so that signing out or ceasing to be a member takes effect at once.
        _, texts, code = await self._authorize()
        fault = states.fault_view(match.problem, code or {}) if match.problem else None
        update = states.Update(
            title=texts.title,
            match=states.match_state(match, self._language),
            frames=states.frames(match, self._language),
            catalogue=texts.messages,
            pictures=texts.pictures,
            fault=states.FaultView("", "", "", None, []) if fault and code is None else fault,
        )
        self._send(update)

    def _send(self, frame: Struct) -> None:
        self._connection.write(framing.encode_frame(codec.encode(frame)))
