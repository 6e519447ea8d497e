"""A socket's one writer. Sending never waits, so one stalled phone holds nobody else up."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

from starlette.websockets import WebSocketDisconnect

STALL_SECONDS = 30
MAX_WAITING_FRAMES = 256
CROWDED_FRAMES = 32


class Outbox:
    __slots__ = ("_on_stall", "_waiting", "_write", "_writer")

    def __init__(
        self, write: Callable[[bytes], Awaitable[None]], on_stall: Callable[[], None]
    ) -> None:
        self._write = write
        self._on_stall = on_stall
        self._waiting: dict[Hashable, bytes] = {}
        self._writer: asyncio.Task[None] | None = None

    @property
    def crowded(self) -> bool:
        return len(self._waiting) >= CROWDED_FRAMES

    def send(self, frame: bytes, topic: str | None = None) -> None:
        """A snapshot takes the place of an older one of its topic that has not left yet."""
        self._waiting.pop(topic, None)
        self._waiting[topic or object()] = frame
        if len(self._waiting) > MAX_WAITING_FRAMES:
            self._waiting.clear()
            self._on_stall()
        elif not self._writer:
            self._writer = asyncio.create_task(self._drain())

    def close(self) -> None:
        if self._writer:
            self._writer.cancel()

    async def _drain(self) -> None:
        # A socket that has gone is noticed by its reader.
        with suppress(WebSocketDisconnect, RuntimeError):
            try:
                while self._waiting:
                    async with asyncio.timeout(STALL_SECONDS):
                        await self._write(self._waiting.pop(next(iter(self._waiting))))
            except TimeoutError:
                self._on_stall()
        self._writer = None
