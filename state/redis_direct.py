"""A connection for the commands that never stop coming. Only this module knows redis-py's insides.

redis-py opens it, so every kind of URL works. After that hiredis is given the bytes directly: a
call through the client's pool, timers and streams costs more than Redis takes to answer it.
"""

import asyncio
from collections import deque
from typing import Any, cast

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool

Argument = bytes | str | int | float

_MORE = object()
"""What hiredis gives in place of a reply that has not all come yet."""


class Direct:
    """Its two methods are named as the client's are, and raise the same errors."""

    def __init__(self, pool: ConnectionPool) -> None:
        self._connection = pool.connection_class(**pool.connection_kwargs)
        self._patience = self._connection.socket_timeout
        self._connecting = asyncio.Lock()
        self._line: _Line | None = None

    async def execute_command(self, *command: Argument) -> Any:
        line = self._line if self._line and self._line.open else await self._connect()
        reply = await line.ask(command)
        if isinstance(reply, exceptions.RedisError):
            raise reply
        return reply

    async def aclose(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _connect(self) -> "_Line":
        try:
            # Waiting for the lock counts too, or each caller would add its time to the next one's.
            async with asyncio.timeout(self._patience), self._connecting:
                if not (self._line and self._line.open):
                    await self.aclose()
                    await self._connection.connect()  # type: ignore[no-untyped-call]
                    transport = cast(asyncio.StreamWriter, self._connection._writer).transport
                    self._line = _Line(transport, self._patience)
                return self._line
        except TimeoutError:
            raise exceptions.TimeoutError("no connection in time") from None


class _Line(asyncio.Protocol):
    """Commands out, and their replies back in order. An error is a reply like any other."""

    def __init__(self, transport: asyncio.WriteTransport, patience: float | None) -> None:
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._patience = patience
        self._reader = hiredis.Reader(replyError=_error, notEnoughData=_MORE)
        self._waiting: deque[tuple[float, asyncio.Future[Any]]] = deque()
        self._cause = "the connection was closed"
        self._alarm: asyncio.TimerHandle | None = None
        transport.set_protocol(self)

    @property
    def open(self) -> bool:
        return not self._transport.is_closing()

    def ask(self, command: tuple[Argument, ...]) -> asyncio.Future[Any]:
        if self._transport.is_closing():
            raise exceptions.ConnectionError(self._cause)
        reply = self._loop.create_future()
        self._transport.write(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._waiting.append((self._loop.time(), reply))
        if not self._alarm:
            self._mind_the_time()
        return reply

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not _MORE:
            if not isinstance(reply, hiredis.PushNotification):
                self._answer(reply)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        while self._waiting:
            self._answer(exceptions.ConnectionError(str(exc or self._cause)))

    def _answer(self, reply: object) -> None:
        _, asked = self._waiting.popleft()
        if not asked.cancelled():
            asked.set_result(reply)

    def _mind_the_time(self) -> None:
        """One alarm, for whichever command has waited longest when it rings."""
        self._alarm = None
        if self._waiting and self._patience:
            left = self._waiting[0][0] + self._patience - self._loop.time()
            if left > 0:
                self._alarm = self._loop.call_later(left, self._mind_the_time)
            else:
                self._cause = "no answer in time"
                self._transport.abort()


def _error(message: str) -> exceptions.ResponseError:
    no_script = message.startswith("NOSCRIPT")
    return (exceptions.NoScriptError if no_script else exceptions.ResponseError)(message)
