"""The store for several workers or hosts: one Redis primary."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import compress
from math import inf
from typing import Any, Self

from msgpack import Packer
from redis import RedisError, ResponseError
from redis.asyncio import Redis
from redis.exceptions import NoScriptError, ReadOnlyError

from state import redis_checks, redis_dump, redis_scripts, redis_urls
from state.redis_direct import Argument, DirectConnection
from state.redis_errors import TranslatingErrors
from state.redis_listener import Listener
from state.redis_replicas import Replicas
from state.redis_restore import Importer, is_importing
from state.store import (
    REVISION_BYTES,
    Commit,
    CommitResult,
    Contents,
    Hear,
    IndexEntry,
    Stored,
)

PREFIX = "tableside:"

_ACCEPTED = ord("1")
_DELETE_NOTHING = Commit({}, writes={"": None})
"""A full Redis refuses a script only at its first write, and never for a deletion."""


class RedisStore:
    def __init__(self, redis: Redis, direct: DirectConnection, replicas: Replicas | None) -> None:
        """Commits, reads and imports go over `direct`, and the rest through the client."""
        self._redis = redis
        self._direct = direct
        self._replicas = replicas
        self._write = replicas.write if replicas else self._direct.execute_command
        self._ask = replicas.read if replicas else self._direct.execute_command
        # Pub/sub ignores database numbers, so two servers on one Redis would hear each other.
        self._channel = f"{PREFIX}notices:{redis.connection_pool.connection_kwargs.get('db', 0)}"
        self._importer = Importer(self._direct.execute_command, PREFIX, self._channel)
        self._listener = Listener(redis.connection_pool, self._call_primary, PREFIX, self._channel)
        # Redis's Lua knows only the older msgpack, which has one type for bytes and text.
        self._pack: Callable[[object], bytes] = Packer(use_bin_type=False).pack

    @classmethod
    def from_url(cls, url: str, *, replicas: int = 0) -> Self:
        """Open a store that answers only with what this many replicas have."""
        pool = redis_urls.open_pool(url)
        redis, direct = Redis.from_pool(pool), DirectConnection(pool)
        waiting = Replicas(replicas, f"{PREFIX}replicas", redis, direct) if replicas else None
        return cls(redis, direct, waiting)

    async def commit(self, batch: Sequence[Commit]) -> CommitResult:
        frees = any(each.frees for each in batch)
        sender = self._listener.name, self._listener.next_number()
        commits = [_DELETE_NOTHING, *batch] if frees else batch
        packed = self._packed(commits, sender, promising=bool(self._replicas))
        with TranslatingErrors():
            try:
                try:
                    reply = await self._write("EVALSHA", redis_scripts.COMMIT_SHA, 0, packed)
                except NoScriptError:
                    reply = await self._write("EVAL", redis_scripts.COMMIT, 0, packed)
            except ReadOnlyError:
                await self._disconnect()
                raise
            except ResponseError as error:
                if not is_importing(error):
                    raise
                await self._importer.finish()
                return await self.commit(batch)
            except RedisError:
                self._listener.start_over()
                raise
        verdicts, *stale = reply
        accepted = [verdict == _ACCEPTED for verdict in verdicts[frees:]]
        if self._replicas:
            await self._publish(compress(batch, accepted), sender)
        return CommitResult(accepted, _records(stale) if stale else {})

    async def read_log(self, log: str) -> list[bytes]:
        return list(await self._read("LRANGE", f"log:{log}", 0, -1))

    async def read_index(self, index: str, up_to: float = inf, limit: int = -1) -> list[str]:
        members = await self._read(
            "ZRANGEBYSCORE", f"index:{index}", -inf, up_to, "LIMIT", 0, limit
        )
        return [member.decode() for member in members]

    async def read_page(
        self, index: str, limit: int, start: float = -inf, skip: int = 0
    ) -> list[IndexEntry]:
        flat = await self._read(
            "ZRANGEBYSCORE", f"index:{index}", start, inf, "WITHSCORES", "LIMIT", skip, limit
        )
        return list(map(IndexEntry, map(bytes.decode, flat[::2]), map(float, flat[1::2])))

    async def read_newest(self, index: str, limit: int, skip: int = 0) -> list[str]:
        members = await self._read("ZREVRANGE", f"index:{index}", skip, skip + limit - 1)
        return [member.decode() for member in members]

    async def count(self, index: str) -> int:
        return int(await self._read("ZCARD", f"index:{index}"))

    async def listen(self, hear: Hear) -> None:
        await self._listener.listen(hear)

    def subscribe(self, topic: str) -> None:
        self._listener.subscribe(topic)

    def unsubscribe(self, topic: str) -> None:
        self._listener.unsubscribe(topic)

    async def read_all(self, into: Contents | None = None) -> Contents:
        into = into or Contents({}, {})
        with TranslatingErrors():
            await self._importer.after_import(
                lambda: redis_dump.read_all(self._redis, PREFIX, into)
            )
        return into

    async def restore(self, commits: Iterable[Commit], *, replace: bool) -> bool:
        with TranslatingErrors():
            return await self._importer.restore(commits, replace=replace)

    async def inspect(self, *, serving: bool) -> list[str]:
        with TranslatingErrors():
            try:
                warnings = redis_checks.warnings(await self._redis.info())
            except ResponseError:
                warnings = [redis_checks.UNKNOWN]
            if serving:
                await self._direct.execute_command(
                    "EVAL", redis_scripts.SERVING, 0, PREFIX, self._channel
                )
                # With replicas, this fails unless they are there and may be waited for.
                await self._write("PING")
        return warnings

    async def close(self) -> None:
        await self._direct.aclose()
        await self._redis.aclose()

    async def _read(self, command: str, key: str, *arguments: Argument) -> Any:
        script = ("EVAL", redis_scripts.READ, 0, PREFIX, command, PREFIX + key, *arguments)
        with TranslatingErrors():
            return await self._importer.after_import(lambda: self._ask(*script))

    async def _publish(self, commits: Iterable[Commit], sender: tuple[bytes, bytes]) -> None:
        """Tell of commits that the replicas have. Other workers show a notice at once."""
        told = [Commit({}, notice=each.notice, topic=each.topic) for each in commits if each.notice]
        if told:
            packed = self._packed(told, sender, promising=False)
            with suppress(RedisError):
                await self._call_primary("EVALSHA", redis_scripts.COMMIT_SHA, 0, packed)

    async def _call_primary(self, *command: Argument) -> Any:
        try:
            return await self._direct.execute_command(*command)
        except ReadOnlyError:
            await self._disconnect()
            raise

    async def _disconnect(self) -> None:
        """Leave a primary that has been demoted. Its address may by now lead to the new one."""
        self._listener.start_over()
        await self._direct.aclose()
        await self._redis.connection_pool.disconnect()

    def _packed(
        self, batch: Sequence[Commit], sender: tuple[bytes, bytes], *, promising: bool
    ) -> bytes:
        """A batch as commit.lua reads it: one argument, since two dozen a move cost much more."""
        flat: list[Argument] = [PREFIX, self._channel, *sender, promising, len(batch)]
        for each in batch:
            expect, writes, overwrites = each.expect, each.writes, each.overwrites
            appends, scores = each.appends, each.index_updates
            flat += (each.topic, each.notice, len(expect), len(writes), len(overwrites))
            flat += (len(appends), len(scores), len(each.dropped_logs))
            flat += expect
            flat += expect.values()
            for key, value in writes.items():
                flat += (key, b"" if value is None else each.revision + value)
            for key, beginning in overwrites.items():
                flat += (key, each.revision + beginning)
            for append in appends:
                flat += append
            for index, member, score in scores:
                flat += (index, member, b"" if score is None else score)
            flat += each.dropped_logs
        return self._pack(flat)


def _records(flat: list[bytes]) -> dict[str, Stored | None]:
    return {
        key.decode(): Stored(value[:REVISION_BYTES], value[REVISION_BYTES:]) if value else None
        for key, value in zip(flat[::2], flat[1::2], strict=True)
    }
