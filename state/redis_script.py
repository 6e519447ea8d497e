"""One Lua script on a connection of its own.

Going through redis-py's client costs more than running the script: it takes a connection from a
pool, packs each argument in Python and starts a task to time the write.
"""

import asyncio
from collections.abc import Sequence
from hashlib import sha1
from typing import Any

import hiredis
from redis import RedisError
from redis.asyncio import Redis
from redis.exceptions import NoScriptError
from redis.exceptions import TimeoutError as RedisTimeout

Argument = bytes | str | int | float


class Script:
    def __init__(self, redis: Redis, source: bytes) -> None:
        self._source = source
        self._sha = sha1(source).hexdigest()
        pool = redis.connection_pool
        self._patience = pool.connection_class(**pool.connection_kwargs).socket_timeout
        untimed: dict[str, Any] = pool.connection_kwargs | {"socket_timeout": None}
        self._connection = pool.connection_class(**untimed)
        self._lock = asyncio.Lock()

    async def __call__(self, arguments: Sequence[Argument]) -> Any:
        try:
            async with self._lock, asyncio.timeout(self._patience):
                await self._drop_if_closed()
                try:
                    return await self._ask(("EVALSHA", self._sha, 0, *arguments))
                except NoScriptError:
                    return await self._ask(("EVAL", self._source, 0, *arguments))
        except TimeoutError:
            raise RedisTimeout("no answer in time") from None

    async def close(self) -> None:
        await self._connection.disconnect()

    async def _ask(self, command: tuple[Argument, ...]) -> Any:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        # If either is interrupted it disconnects, so no answer is taken for the next call's.
        await self._connection.send_packed_command(packed, check_health=False)
        return await self._connection.read_response()

    async def _drop_if_closed(self) -> None:
        """Redis may have restarted since the last call. Nothing is sent yet, so nothing fails."""
        try:
            closed = self._connection.is_connected and await self._connection.can_read()
        except RedisError:
            closed = True
        if closed:
            await self._connection.disconnect(nowait=True)
