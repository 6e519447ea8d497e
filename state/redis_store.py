"""The store for several workers or hosts: one Redis primary."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from secrets import token_bytes
from typing import Self, cast

from redis import RedisError, ResponseError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from state import redis_fitness, redis_reading
from state.redis_script import Argument, Script
from state.store import REVISION_BYTES, Commit, Contents, Outcome, Stored, StoreUnavailable

PREFIX = "tableside:"
RESUBSCRIBE_SECONDS = 0.5
QUIET_SECONDS = 15

_SCRIPT = Path(__file__).with_name("commit.lua").read_bytes()
_FILL_SCRIPT = Path(__file__).with_name("fill.lua").read_bytes() + _SCRIPT


class RedisStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._script = Script(redis, _SCRIPT)
        self._sender = token_bytes(8)
        self._subscriptions = 0
        # Pub/sub ignores database numbers, so two servers on one Redis would hear each other.
        self._channel = f"{PREFIX}notices:{redis.connection_pool.connection_kwargs.get('db', 0)}"

    @classmethod
    def from_url(cls, url: str, *, patient: bool = False) -> Self:
        """A `patient` store waits for answers without a limit, as a large `fill` needs."""
        # No retries: a batch whose reply was lost must not be sent again behind the caller's back.
        # A blocking pool: the default one refuses when a roomful of pages reads at once.
        pool = BlockingConnectionPool.from_url(url, retry=Retry(NoBackoff(), 0))
        if patient:
            pool.connection_kwargs["socket_timeout"] = None
        return cls(Redis.from_pool(pool))

    async def commit(self, batch: Sequence[Commit]) -> Outcome:
        with _reachable():
            verdicts, *stale = await self._script(self._arguments(batch))
        fresh = {
            key.decode(): Stored(value[:REVISION_BYTES], value[REVISION_BYTES:]) if value else None
            for key, value in zip(stale[::2], stale[1::2], strict=True)
        }
        return Outcome([verdict == ord("1") for verdict in verdicts], fresh)

    async def read_log(self, log: str) -> list[bytes]:
        with _reachable():
            return cast(list[bytes], await self._redis.lrange(f"{PREFIX}log:{log}", 0, -1))

    async def read_index(self, index: str, up_to: float = inf, limit: int = -1) -> list[str]:
        with _reachable():
            members = await self._redis.zrangebyscore(
                f"{PREFIX}index:{index}", -inf, up_to, start=0, num=limit
            )
        return [member.decode() for member in cast(list[bytes], members)]

    async def listen(self) -> AsyncGenerator[bytes | None]:
        while True:
            try:
                async with self._redis.pubsub() as pubsub:
                    await pubsub.subscribe(self._channel)
                    while True:
                        message = await pubsub.get_message(timeout=QUIET_SECONDS)
                        if message is None:
                            # Only writing finds out that a connection has silently died.
                            await pubsub.ping()
                        elif message["type"] == "subscribe":
                            self._subscriptions = 1
                            yield None
                        elif message["type"] == "message" and message["data"][:8] != self._sender:
                            yield message["data"][8:] or None
            except RedisError:
                pass
            finally:
                self._subscriptions = 0
            await asyncio.sleep(RESUBSCRIBE_SECONDS)

    async def read_all(self) -> Contents:
        with _reachable():
            return await redis_reading.read_all(self._redis, PREFIX)

    async def fill(self, commit: Commit, *, replace: bool) -> bool:
        script = self._redis.register_script(_FILL_SCRIPT)
        with _reachable():
            return bool(await script(args=[*self._arguments([commit]), int(replace)]))

    async def inspect(self) -> list[str]:
        with _reachable():
            try:
                return redis_fitness.warnings(await self._redis.info())
            except ResponseError:
                return [redis_fitness.UNKNOWN]

    async def close(self) -> None:
        await self._script.close()
        await self._redis.aclose()

    def _arguments(self, batch: Sequence[Commit]) -> list[Argument]:
        arguments: list[Argument] = [
            PREFIX,
            self._channel,
            self._sender,
            self._subscriptions,
            len(batch),
        ]
        for commit in batch:
            _flatten(commit, arguments)
        return arguments


def _flatten(commit: Commit, arguments: list[Argument]) -> None:
    """In the order that commit.lua reads."""
    arguments.append(len(commit.expect))
    for expectation in commit.expect.items():
        arguments += expectation
    arguments += (commit.notice, len(commit.writes))
    for key, value in commit.writes.items():
        arguments += (key, b"" if value is None else commit.revision + value)
    arguments.append(len(commit.appends))
    for append in commit.appends:
        arguments += append
    arguments.append(len(commit.scores))
    for index, member, score in commit.scores:
        arguments += (index, member, b"" if score is None else score)


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreUnavailable(f"Redis: {error}") from error
