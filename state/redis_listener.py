"""Hears other processes' notices, and says when any may have been missed.

A connection delivers in order and loses nothing for as long as it lives. So a notice is missed only
before a subscription begins, when the connection is dead or leads to another Redis than commits do,
or when a sender that waits for replicas never gets to send it. Each of these is reported as a gap.

A message is its sender's name, the number of its batch, and a notice. Without the notice it is a
promise that one with that number will follow.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from secrets import token_hex
from time import monotonic
from typing import Any

from redis import RedisError
from redis.asyncio import ConnectionPool

from state import redis_scripts
from state.redis_direct import Subscriber, open_subscriber
from state.redis_sentinel import PrimaryPool
from state.store import EVERYONE, Gap, Hear

RECONNECT_SECONDS = 0.5
ECHO_SECONDS = 1.5
"""An echo or a promised notice has at least this long to arrive."""
DEAF_SECONDS = 3
"""Between gaps, for as long as it cannot subscribe."""

_NAME_BYTES, _NUMBER_BYTES = 16, 8
_HEADER_BYTES = _NAME_BYTES + _NUMBER_BYTES

Promise = tuple[bytes, bytes]
"""A channel, and a message's header."""


class Listener:
    def __init__(
        self, pool: ConnectionPool, call: Callable[..., Awaitable[Any]], prefix: str, channel: str
    ) -> None:
        """`call` sends one command to Redis, by the way that commits take."""
        self.name = _new_name()
        """What this process signs its notices with."""
        self._pool = pool
        self._call = call
        self._prefix = prefix
        self._channel = channel
        self._numbers = count()
        self._topics = {EVERYONE}
        self._subscriber: Subscriber | None = None
        self._hear: Hear = lambda _: None
        self._echo_due = False
        self._sure_at = 0.0
        """When an echo or a gap last accounted for all that came before."""
        self._promises: set[Promise] = set()

    def next_number(self) -> bytes:
        return next(self._numbers).to_bytes(_NUMBER_BYTES)

    def subscribe(self, topic: str) -> None:
        self._topics.add(topic)
        if self._subscriber:
            self._subscriber.send("SUBSCRIBE", *self._channels(topic))

    def unsubscribe(self, topic: str) -> None:
        self._topics.discard(topic)
        if self._subscriber:
            self._subscriber.send("UNSUBSCRIBE", *self._channels(topic))

    def start_over(self) -> None:
        """Listen under a new name, so that a commit that is still on its way is heard."""
        self.name = _new_name()
        if self._subscriber:
            self._subscriber.abort()

    async def listen(self, hear: Hear) -> None:
        if isinstance(self._pool, PrimaryPool):
            self._pool.follow()
        self._hear, self._sure_at = hear, monotonic()
        while True:
            with suppress(RedisError):
                await self._listen_while_connected()
            if monotonic() - self._sure_at >= DEAF_SECONDS:
                self._sure_at = monotonic()
                hear(Gap())
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen_while_connected(self) -> None:
        async with open_subscriber(self._pool, self._receive) as subscriber:
            self._subscriber, self._echo_due, self._promises = subscriber, False, set()
            # In one command, so that all have begun by the time the first is confirmed.
            subscriber.send("SUBSCRIBE", *(c for t in self._topics for c in self._channels(t)))
            try:
                overdue: set[Promise] = set()
                while await subscriber.lasts(ECHO_SECONDS) and not self._echo_due:
                    overdue &= self._promises
                    self._promises -= overdue
                    for channel in {channel for channel, _ in overdue}:
                        self._hear(Gap(self._topic_of(channel)))
                    overdue = set(self._promises)
                    await self._send_echo()
            finally:
                self._subscriber = None

    async def _send_echo(self) -> None:
        self._echo_due = True
        _, own_channel = self._channels(EVERYONE)
        await self._call("EVAL", redis_scripts.ECHO, 0, self._prefix, own_channel, self.name)

    def _receive(self, kind: bytes, channel: bytes, message: Any) -> None:
        if kind == b"subscribe":
            if not channel.endswith(self.name):
                self._hear(Gap(self._topic_of(channel)))
        elif kind == b"message":
            self._receive_message(channel, message)

    def _receive_message(self, channel: bytes, message: bytes) -> None:
        if message == self.name:
            self._echo_due, self._sure_at = False, monotonic()
        elif message.startswith(self.name):
            pass
        elif len(message) > _HEADER_BYTES:
            if self._promises:
                self._promises.discard((channel, message[:_HEADER_BYTES]))
            self._hear(message[_HEADER_BYTES:])
        elif len(message) == _HEADER_BYTES:
            self._promises.add((channel, message))
        else:
            self._hear(Gap())

    def _channels(self, topic: str) -> tuple[str, str]:
        """A topic's channel, and the one by which commit.lua knows that it is our subscription."""
        channel = f"{self._channel}:{topic}" if topic else self._channel
        return channel, f"{channel}:{self.name.decode()}"

    def _topic_of(self, channel: bytes) -> str:
        return channel.decode()[len(self._channel) + 1 :]


def _new_name() -> bytes:
    return token_hex(_NAME_BYTES // 2).encode()
