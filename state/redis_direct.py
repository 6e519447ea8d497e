"""Connections for the traffic that never stops. Only this module knows redis-py's insides.

redis-py opens them, so every kind of URL works. After that hiredis is given the bytes directly: a
call through the client's pool, timers and streams costs more than Redis takes to answer it.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

Argument = bytes | str | int | float

Receive = Callable[[bytes, bytes, Any], None]
"""Is given the kind of each message, its channel, and what it holds."""

_ERRORS: dict[str, type[exceptions.ResponseError]] = {
    "NOSCRIPT": exceptions.NoScriptError,
    "READONLY": exceptions.ReadOnlyError,
}

_INCOMPLETE = object()
"""What hiredis gives in place of a reply that has not all come yet."""


class DirectConnection:
    """Stands in for redis-py's client: `execute_command` and `aclose` have its errors too."""

    def __init__(self, pool: ConnectionPool) -> None:
        self._connection = pool.connection_class(**pool.connection_kwargs)
        self._timeout = self._connection.socket_timeout
        self._connecting = asyncio.Lock()
        self._pipeline: _Pipeline | None = None

    @property
    def address(self) -> object:
        """Where it last connected. With sentinels, that changes."""
        return getattr(self._connection, "host", None), getattr(self._connection, "port", None)

    async def execute_command(self, *command: Argument) -> Any:
        pipeline = (
            self._pipeline if self._pipeline and self._pipeline.open else await self._connect()
        )
        reply = await pipeline.send(command)
        if isinstance(reply, exceptions.RedisError):
            raise reply
        return reply

    async def execute_all(self, commands: Sequence[tuple[Argument, ...]]) -> list[Any]:
        """Send commands over one and the same connection. Each reply may be an error."""
        pipeline = (
            self._pipeline if self._pipeline and self._pipeline.open else await self._connect()
        )
        return [await reply for reply in [pipeline.send(command) for command in commands]]

    async def aclose(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _connect(self) -> "_Pipeline":
        try:
            # Waiting for the lock counts too, or each caller would add its time to the next one's.
            async with asyncio.timeout(self._timeout), self._connecting:
                if not (self._pipeline and self._pipeline.open):
                    await self.aclose()
                    self._pipeline = _Pipeline(await _open(self._connection), self._timeout)
                return self._pipeline
        except TimeoutError:
            raise exceptions.TimeoutError("no connection in time") from None


class Subscriber(asyncio.Protocol):
    """A connection for pub/sub. It ends at the first error."""

    def __init__(self, transport: asyncio.WriteTransport, receive: Receive) -> None:
        self._transport = transport
        self._receive = receive
        self._reader = hiredis.Reader(notEnoughData=_INCOMPLETE)
        self._lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        transport.set_protocol(self)

    def send(self, *command: Argument) -> None:
        if not self._transport.is_closing():
            self._transport.write(hiredis.pack_command(command))  # type: ignore[arg-type]

    def abort(self) -> None:
        self._transport.abort()

    async def lasts(self, seconds: float) -> bool:
        """Wait this long, or until the connection is lost."""
        await asyncio.wait([self._lost], timeout=seconds)
        return not self._transport.is_closing()

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not _INCOMPLETE:
            match reply:
                case [kind, channel, message]:
                    self._receive(kind, channel, message)
                case hiredis.ReplyError():
                    self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost.set_result(None)


@asynccontextmanager
async def open_subscriber(pool: ConnectionPool, receive: Receive) -> AsyncIterator[Subscriber]:
    connection = pool.connection_class(**pool.connection_kwargs)
    try:
        yield Subscriber(await _open(connection), receive)
    finally:
        abort(connection)
        await connection.disconnect(nowait=True)


async def _open(connection: AbstractConnection) -> asyncio.WriteTransport:
    await connection.connect()  # type: ignore[no-untyped-call]
    return cast(asyncio.StreamWriter, connection._writer).transport


def abort(connection: AbstractConnection) -> None:
    """Cut a connection at once, and so fail whatever waits on it."""
    if connection._writer:
        connection._writer.transport.abort()


class _Pipeline(asyncio.Protocol):
    """Commands out, and their replies back in order. An error is a reply like any other."""

    def __init__(self, transport: asyncio.WriteTransport, timeout: float | None) -> None:
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._timeout = timeout
        self._reader = hiredis.Reader(replyError=_error, notEnoughData=_INCOMPLETE)
        self._waiting: deque[tuple[float, asyncio.Future[Any]]] = deque()
        self._cause = "the connection was closed"
        self._timer: asyncio.TimerHandle | None = None
        transport.set_protocol(self)

    @property
    def open(self) -> bool:
        return not self._transport.is_closing()

    def send(self, command: tuple[Argument, ...]) -> asyncio.Future[Any]:
        if self._transport.is_closing():
            raise exceptions.ConnectionError(self._cause)
        reply = self._loop.create_future()
        self._transport.write(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._waiting.append((self._loop.time(), reply))
        if not self._timer:
            self._check_timeout()
        return reply

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not _INCOMPLETE:
            if not isinstance(reply, hiredis.PushNotification):
                self._resolve_next(reply)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        while self._waiting:
            self._resolve_next(exceptions.ConnectionError(str(exc or self._cause)))

    def _resolve_next(self, reply: object) -> None:
        _, future = self._waiting.popleft()
        if not future.cancelled():
            future.set_result(reply)

    def _check_timeout(self) -> None:
        """One timer, for whichever command has waited longest when it fires."""
        self._timer = None
        if self._waiting and self._timeout:
            left = self._waiting[0][0] + self._timeout - self._loop.time()
            if left > 0:
                self._timer = self._loop.call_later(left, self._check_timeout)
            else:
                self._cause = "no answer in time"
                self._transport.abort()


def _error(message: str) -> exceptions.ResponseError:
    return _ERRORS.get(message.partition(" ")[0], exceptions.ResponseError)(message)
