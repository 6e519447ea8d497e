"""One process that runs one version of a game. `games.runtime.host` is its program.

A thread of its own does the waiting, since not every event loop on Windows can run processes.
"""

import asyncio
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from math import ceil
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, TypeVar
from zlib import crc32

from msgspec import DecodeError, Raw, msgpack

from games.runtime import host, watchdog
from games.runtime.folder import BadFolder, Files, write_files
from games.runtime.host import ProcessLimits, Reply, StepFailure
from protocol.codec import encode
from protocol.steps import GameFault, StepOutcome, StepRequest
from server.games import scratch

KILL_AFTER_SECONDS = 5
"""A child keeps its own time limit. It is killed if it has failed to for this long."""

MAX_ALARM_BYTES = 64 * 1024

INHERITED = ("PATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR")
"""All that a child gets of the server's environment, which holds secrets."""

_OUT_OF_REACH_OF_CTRL_C = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
"""Windows has this, where other systems can hold a signal back."""

T = TypeVar("T")

_skip = msgpack.Decoder(Raw).decode
_read_reply = msgpack.Decoder(Reply).decode


class ProcessFault(GameFault):
    def __init__(self, failure: StepFailure) -> None:
        super().__init__(failure.summary)
        self.explained = BadFolder(failure.file, failure.line, failure.cause)
        """For the game's designer, and never for a log."""


class GameProcess:
    """A child process that makes one trip at a time. After any exception, `end` it."""

    def __init__(self, limits: ProcessLimits) -> None:
        self._limits = limits
        with ExitStack() as unless_started, _stops_held_back():
            self._folder = unless_started.enter_context(scratch.folder())
            self._process: Popen[bytes] = Popen(
                cwd=self._folder, stdin=PIPE, stdout=PIPE, stderr=PIPE, **self._launch_options()
            )
            self._scratch = unless_started.pop_all()
        self._thread = ThreadPoolExecutor(1)
        self._ended: asyncio.Future[None] | None = None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def load(self, files: Files) -> None:
        def unpack_and_load() -> None:
            write_files(files, self._folder)
            self._send_limits()

        await self._wait_for(unpack_and_load, self._limits.load_seconds)

    async def step(self, request: StepRequest) -> StepOutcome:
        outcomes: list[StepOutcome] = []
        await self.take_steps([request], outcomes)
        return outcomes[0]

    async def take_steps(
        self, requests: Sequence[StepRequest], outcomes: list[StepOutcome]
    ) -> None:
        """Take the first step, and as many more as are quickly done. Add each outcome as it comes.

        A `ProcessFault` is that of the first step without an outcome.
        """
        await self._wait_for(lambda: self._make_trip(requests, outcomes), self._limits.step_seconds)

    def end(self) -> asyncio.Future[None]:
        """Kill it now. The future is done when nothing of it is left."""
        if not self._ended:
            self._process.kill()
            self._ended = asyncio.wrap_future(self._thread.submit(self._clean_up))
            self._thread.shutdown(wait=False)
        return self._ended

    def _launch_options(self) -> dict[str, Any]:
        return {
            "args": [sys.executable, "-P", "-X", "utf8", "-m", host.__name__],
            "env": environment(INHERITED),
            "creationflags": _OUT_OF_REACH_OF_CTRL_C,
        }

    async def _wait_for(self, work: Callable[[], T], seconds: float) -> T:
        answer = asyncio.wrap_future(self._thread.submit(work))
        try:
            # A second at a time, so that a worker that was frozen does not blame the game.
            for _ in range(ceil(seconds + KILL_AFTER_SECONDS)):
                if (await asyncio.wait([answer], timeout=1))[0]:
                    return answer.result()
            raise _fault(_too_slow(seconds))
        finally:
            answer.cancel()

    def _send_limits(self) -> Reply:
        with self._asking(self._limits):
            return self._receive(self._limits.load_seconds)

    def _make_trip(self, requests: Sequence[StepRequest], outcomes: list[StepOutcome]) -> None:
        trip = [Raw(encode(request)) for request in requests]
        with self._asking(trip):
            for request, asked in zip(requests, trip, strict=True):
                reply = self._receive(self._limits.step_seconds)
                if not reply.outcome or reply.answers != crc32(asked):
                    raise _fault("the game answered out of turn")
                self._check(reply.outcome, request)
                outcomes.append(reply.outcome)
                if not reply.more:
                    break

    @contextmanager
    def _asking(self, message: object) -> Iterator[None]:
        """Send a message, whose replies are read in the block."""
        assert self._process.stdin
        # If it has ended, reading finds that out.
        with suppress(OSError):
            host.send(self._process.stdin, message)
        yield

    def _receive(self, seconds: float) -> Reply:
        assert self._process.stdout
        size = host.next_size(self._process.stdout)
        if not size:
            raise self._why_ended(seconds)
        if size > (limit := self._limits.reply_megabytes) * 2**20:
            raise _fault(f"the state, views and moves come to more than {limit} MiB")
        try:
            # Decoding allocates every length that the reply claims. Skipping proves them first.
            reply = _read_reply(_skip(self._process.stdout.read(size)))
        except (DecodeError, RecursionError, ValueError):
            raise _fault("the game's result, or another of its answers, is not valid") from None
        if reply.failure:
            raise ProcessFault(self._tamed(reply.failure))
        return reply

    def _check(self, outcome: StepOutcome, request: StepRequest) -> None:
        """A trusted game is believed."""

    def _tamed(self, failure: StepFailure) -> StepFailure:
        return failure

    def _why_ended(self, seconds: float) -> ProcessFault:
        assert self._process.stderr
        alarm = self._process.stderr.read(MAX_ALARM_BYTES).decode(errors="replace")
        # It may only have closed its pipes.
        self._process.kill()
        if not watchdog.has_fired(self._process.wait(), alarm):
            return _fault("the game ended its process, or ran out of memory")
        if place := re.search(rf'{self._folder.name}.(.{{1,500}}?)", line (\d{{1,9}})', alarm):
            return self._fault_at(_too_slow(seconds), place[1], int(place[2]))
        return _fault(_too_slow(seconds))

    def _fault_at(self, cause: str, file: str, line: int) -> ProcessFault:
        return _fault(cause, file, line or None)

    def _clean_up(self) -> None:
        # Leaving the process closes its pipes, and fails if a request was left half sent.
        with self._scratch, suppress(OSError), self._process:
            pass


@contextmanager
def _stops_held_back() -> Iterator[None]:
    """A child started in here gets no signal to stop until it has come as far as ignoring it."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, host.STOPS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _fault(cause: str, file: str = "game.py", line: int | None = None) -> ProcessFault:
    return ProcessFault(
        StepFailure(f"{cause} at {file}:{line}" if line else cause, file, line, cause)
    )


def _too_slow(seconds: float) -> str:
    return f"the game was still running after {seconds:g} s"


def environment(inherited: Iterable[str]) -> dict[str, str]:
    return {name: os.environ[name] for name in inherited if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        # So that a set of strings has the same order in a replay as it had in the match.
        "PYTHONHASHSEED": "0",
    }
