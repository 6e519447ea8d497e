"""Password hashes. They are made one at a time, by a thread that gives way to moves."""

import asyncio
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from protocol.errors import Code, Refusal, TooFast

MIN_LENGTH = 8
MAX_LENGTH = 256
MAX_TYPED = 8 * MAX_LENGTH
"""No name or password is spelled longer. Normalizing a long run of accents takes seconds."""

MAX_WAITING = 2000
MAX_WAITING_AT_ADDRESS = 1500
RETRY_SECONDS = 10

NICENESS = 10
REST_SECONDS = 0.08
"""After each hash while matches are played, since there may be no core to spare."""

T = TypeVar("T")


def _give_way() -> None:
    # Elsewhere a priority belongs to the whole process.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)


# Argon2id, as OWASP's Password Storage Cheat Sheet has it: 19 MiB, two passes, one lane.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_thread = ThreadPoolExecutor(1, thread_name_prefix="passwords", initializer=_give_way)


class HashQueue:
    """Those at one address who wait for a hash. The addresses take turns at the thread."""

    def __init__(self, is_played_on: Callable[[], bool]) -> None:
        self.waiting = 0
        self._is_played_on = is_played_on
        self._front = asyncio.Lock()

    async def hash_new(self, password: str) -> str:
        """Check a new password's length, and hash it."""
        if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            raise Refusal(
                Code.INVALID,
                "A password needs from {least} to {most} characters.",
                least=MIN_LENGTH,
                most=MAX_LENGTH,
            )
        return await self._in_turn(partial(_hasher.hash, _normal(password)))

    async def verify(self, password_hash: str, password: str) -> str | None:
        """If the password is right, its hash with today's parameters. Often that is the same."""
        return await self._in_turn(partial(_verify, password_hash, _normal(password)))

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async def at_the_front() -> T:
            async with self._front:
                done = _thread.submit(work)
                if self._is_played_on():
                    _thread.submit(time.sleep, REST_SECONDS)
                return await asyncio.wrap_future(done)

        # A task of its own, so that the line moves on while a request waits for its share.
        return await asyncio.create_task(at_the_front())


_lines: dict[str, HashQueue] = {}


@contextmanager
def place_in_line(address: str, is_played_on: Callable[[], bool]) -> Iterator[HashQueue]:
    """A place in an address's line, or at once a refusal."""
    line = _lines.get(address) or HashQueue(is_played_on)
    everybody = sum(each.waiting for each in _lines.values())
    if line.waiting >= MAX_WAITING_AT_ADDRESS or everybody >= MAX_WAITING:
        raise TooFast("Too many people are signing in. Try again in {seconds} s.", RETRY_SECONDS)
    _lines[address] = line
    line.waiting += 1
    try:
        yield line
    finally:
        line.waiting -= 1
        if not line.waiting:
            del _lines[address]


def _verify(password_hash: str, password: str) -> str | None:
    try:
        _hasher.verify(password_hash, password)
    except VerificationError:
        return None
    if not _hasher.check_needs_rehash(password_hash):
        return password_hash
    # Salted by the old hash, so that two sign-ins at once agree on the new one.
    return _hasher.hash(password, salt=sha256(password_hash.encode()).digest()[: _hasher.salt_len])


def _normal(password: str) -> str:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password[:MAX_TYPED])
