"""The program of a child process: it loads the game in its folder, and takes steps on request.

Each message is its length and then msgpack. The first is the `ProcessLimits`, which is answered
once the game has loaded. Every later one is a trip: a list of `StepRequest`s, each of which gets a
reply of its own as soon as it is taken. So if the process dies, the worker knows at which step.

A sandboxed child gets the limits twice, and answers the first time once it is confined. So it runs
no game unless its worker was still there when the kernel tied their lives together.
"""

import os
import signal
import sys
from pathlib import Path
from time import monotonic
from typing import IO
from zlib import crc32

from msgspec import Raw, Struct, msgpack

from games.kit import Game
from games.runtime import sandbox
from games.runtime.engine import take_step
from games.runtime.faults import BadFolder, locate_error
from games.runtime.folder import load_rules
from games.runtime.watchdog import Watchdog
from protocol.codec import encode
from protocol.steps import GameFault, StepOutcome, StepRequest

HEADER_BYTES = 4
SANDBOXED = "--sandboxed"

TRIP_SECONDS = 0.05
"""No further step of a trip is begun after this long. The worker sends the rest again."""

STOPS = signal.SIGINT, signal.SIGTERM
"""Ctrl+C and a service manager send these to every process. That is not the game's fault."""


class ProcessLimits(Struct, frozen=True):
    load_seconds: float = 10
    step_seconds: float = 3
    memory_megabytes: int = 512
    """Of address space, and on Linux only."""
    reply_megabytes: int = 1
    """For the state, every view and every seat's moves together."""


class StepFailure(Struct):
    summary: str
    """Fit for a log. The cause is not, since an error's text could quote a hidden card."""
    file: str
    line: int | None
    cause: str


class Reply(Struct):
    outcome: StepOutcome | None = None
    failure: StepFailure | None = None
    answers: int = 0
    """With an outcome, the checksum of its request."""
    more: bool = False
    """The trip's next step follows."""
    unconfined: str | None = None
    """Why there is no sandbox."""


_read_trip = msgpack.Decoder(list[Raw]).decode
_read_request = msgpack.Decoder(StepRequest).decode


def send(pipe: IO[bytes], message: object) -> None:
    send_encoded(pipe, encode(message))


def send_encoded(pipe: IO[bytes], body: bytes) -> None:
    pipe.write(len(body).to_bytes(HEADER_BYTES) + body)
    pipe.flush()


def next_size(pipe: IO[bytes]) -> int:
    """The length of the message that follows, or 0 if the other process has ended."""
    return int.from_bytes(pipe.read(HEADER_BYTES))


def serve(
    folder: Path, requests: IO[bytes], replies: IO[bytes], alarms: IO[bytes], *, sandboxed: bool
) -> None:
    """Answer requests until the pipe closes, as it also does when the server is killed."""
    limits = msgpack.decode(requests.read(next_size(requests)), type=ProcessLimits)
    limit_memory(limits.memory_megabytes * 2**20)
    if sandboxed and not _enter_sandbox(folder, requests, replies):
        return
    watchdog = Watchdog(alarms, sandboxed=sandboxed)
    watchdog.start(limits.load_seconds)
    try:
        rules = load_rules(folder)
    except BadFolder as bad:
        send(replies, _failed(str(bad), bad))
        return
    watchdog.stop()
    send(replies, Reply())
    while size := next_size(requests):
        trip, until = _read_trip(requests.read(size)), monotonic() + TRIP_SECONDS
        for asked in trip:
            watchdog.start(limits.step_seconds)
            reply = _step(rules, _read_request(asked), folder)
            watchdog.stop()
            reply.answers = crc32(asked)
            reply.more = not reply.failure and asked is not trip[-1] and monotonic() < until
            send(replies, reply)
            if not reply.more:
                break


def _enter_sandbox(folder: Path, requests: IO[bytes], replies: IO[bytes]) -> bool:
    """Whether the process is confined, and has been told to go on."""
    try:
        sandbox.confine(folder)
    except sandbox.Unavailable as lack:
        send(replies, Reply(unconfined=str(lack)))
        return False
    send(replies, Reply())
    return bool(requests.read(next_size(requests)))


def _step(rules: type[Game], request: StepRequest, folder: Path) -> Reply:
    try:
        return Reply(take_step(rules, request))
    except GameFault as fault:
        return _failed(str(fault), locate_error(fault.__cause__ or fault, folder))
    except SystemExit as error:
        bad = locate_error(error, folder)
        return _failed(f"SystemExit at {bad.file}:{bad.line}", bad)


def _failed(summary: str, bad: BadFolder) -> Reply:
    cause = bad.cause[:500].encode(errors="replace").decode()
    return Reply(failure=StepFailure(summary[:500], bad.file, bad.line, cause))


def limit_memory(size: int) -> None:
    if sys.platform == "linux":
        import resource

        present, _ = resource.getrlimit(resource.RLIMIT_AS)
        if present == resource.RLIM_INFINITY or size < present:
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _take_stream(number: int, mode: str) -> IO[bytes]:
    """A standard stream for our own use. The game's `print` and `input` get the null device."""
    stream = os.fdopen(os.dup(number), mode)
    with Path(os.devnull).open(mode) as nothing:
        os.dup2(nothing.fileno(), number)
    return stream


if __name__ == "__main__":
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    streams = _take_stream(0, "rb"), _take_stream(1, "wb"), _take_stream(2, "wb")
    try:
        serve(Path.cwd().resolve(), *streams, sandboxed=SANDBOXED in sys.argv)
    finally:
        # Without waiting for any thread that the game has started.
        os._exit(0)
