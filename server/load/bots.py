"""A bot with a seat and a socket of its own, which moves and types at random."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from secrets import token_hex
from time import perf_counter
from typing import Any

from msgspec import convert, msgpack
from websockets.asyncio.client import ClientConnection

from protocol.errors import Code
from protocol.inputs import Input
from protocol.patches import FrameReader
from server.api_client import TIMEOUT_SECONDS, ClientError
from server.load.results import LoadResults

LOST_RACE = (Code.STALE_TURN, Code.ILLEGAL_MOVE)
"""Another's move or the game's clock may rightly come first, and a game may refuse a value."""


class _Draws:
    def below(self, limit: int) -> int:
        return random.randrange(limit)


class Bot:
    def __init__(self, socket: ClientConnection, results: LoadResults) -> None:
        self._socket = socket
        self._results = results
        self._reader = FrameReader()
        self._group = ""
        self._state: dict[str, Any] = {}
        self._reply: dict[str, Any] = {}
        self._received = asyncio.Event()

    async def listen(self) -> None:
        while True:
            frame = self._reader.read(await self._socket.recv(decode=False))
            if frame["type"] != "state":
                self._reply = frame
            elif frame["topic"] == f"group:{self._group}":
                self._state = frame["state"]
                self._results.clocked |= "clock" in self._state
            self._received.set()

    async def watch(self, group: str) -> None:
        if self._group:
            await self._command("unwatch", topic=f"group:{self._group}")
            del self._reader.latest[f"group:{self._group}"]
        self._group = group
        await self._command("watch", topic=f"group:{group}")

    async def play(self, pace: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._until(lambda: self._may_move or self._over)
            if self._over:
                await self._play_again()
                continue
            await pace()
            if self._may_move:
                await self._move()

    @property
    def _may_move(self) -> bool:
        return bool(self._state["moves"] or self._state.get("inputs"))

    @property
    def _over(self) -> bool:
        return self._state["phase"] in ("finished", "closed")

    async def _move(self) -> None:
        inputs = convert(self._state.get("inputs", []), list[Input])
        typed = [{each.key: each.make_up(_Draws())} for each in inputs]
        turn, move = self._state["turn"], random.choice([*self._state["moves"], *typed])
        start = perf_counter()
        try:
            await self._command("move", group=self._group, turn=turn, move=move)
        except ClientError as failure:
            if failure.code not in LOST_RACE:
                raise
        else:
            self._results.moves.append(perf_counter() - start)

    async def _play_again(self) -> None:
        self._results.finished.add(self._group)
        await self._command("again", group=self._group)
        await self._until(lambda: self._state["next"])
        await self.watch(self._state["next"])

    async def _command(self, type: str, **fields: object) -> None:
        """Wait for the reply, and then for the snapshot that shows what it did."""
        before, self._reply = self._state, {}
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self._socket.send(msgpack.encode({"type": type, "id": token_hex(8), **fields}))
            await self._until(lambda: self._reply)
            if self._reply["type"] == "error":
                raise ClientError(self._reply["message"], self._reply["code"])
            await self._until(lambda: type == "unwatch" or self._state is not before)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._received.clear()
            await self._received.wait()
