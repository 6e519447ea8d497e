"""A child process for an uploaded game: confined, stopped between trips, and never believed."""

import re
import signal
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from games.runtime import host, sandbox
from games.runtime.folder import Files
from games.runtime.host import ProcessLimits, StepFailure
from protocol.steps import GameFault, StepOutcome, StepRequest
from server.games import outcomes
from server.games.game_process import GameProcess, ProcessFault, environment

MAX_LINE = 10**7

_NEEDED_TO_START = "PYTHONHOME", "LD_LIBRARY_PATH"


class NoSandbox(GameFault):
    """Its message says what this machine lacks."""


class SandboxedProcess(GameProcess):
    """Make it on a thread that lasts, since the kernel kills the child when that thread ends."""

    def __init__(self, limits: ProcessLimits) -> None:
        if sys.platform != "linux":
            raise NoSandbox(sandbox.NEEDS_LINUX)
        self._names: Collection[str] = ()
        self._known = outcomes.KnownBlocks()
        super().__init__(limits)

    async def confine(self) -> None:
        """Have the child confine itself. No game has run yet, so its answer can be believed."""
        reply = await self._wait_for(self._send_limits, self._limits.load_seconds)
        if reply.unconfined:
            raise NoSandbox(reply.unconfined)

    async def load(self, files: Files) -> None:
        await self.confine()
        self._names = set(files)
        await super().load(files)

    def _launch_options(self) -> dict[str, Any]:
        options = super()._launch_options()
        return options | {
            "args": [*options["args"], host.SANDBOXED],
            "env": environment(_NEEDED_TO_START),
            # A group with a stopped member is hung up on when its shell ends.
            "process_group": 0,
        }

    @contextmanager
    def _asking(self, message: object) -> Iterator[None]:
        assert sys.platform == "linux"
        self._process.send_signal(signal.SIGCONT)
        try:
            with super()._asking(message):
                yield
        finally:
            # Or it could answer, and then run on with nobody timing it.
            self._process.send_signal(signal.SIGSTOP)

    def _check(self, outcome: StepOutcome, request: StepRequest) -> None:
        try:
            outcomes.check(outcome, request, self._known)
        except outcomes.BadOutcome as bad:
            summary, cause = "the game's answer is not valid", _printable(str(bad))
            raise ProcessFault(StepFailure(summary, "game.py", None, cause)) from None

    def _fault_at(self, cause: str, file: str, line: int) -> ProcessFault:
        return super()._fault_at(cause, *self._place(file, line))

    def _tamed(self, failure: StepFailure) -> StepFailure:
        """A failure whose summary has nothing of the game's choosing but an error's name."""
        file, line = self._place(failure.file, failure.line)
        named = re.match(r"[A-Za-z]{1,40}(?= at )", failure.summary)
        summary = f"{named[0] if named else 'an error'} at {_printable(file)}:{line}"
        return StepFailure(summary, file, line or None, _printable(failure.cause))

    def _place(self, file: str, line: int | None) -> tuple[str, int]:
        if file not in self._names:
            return "game.py", 0
        return file, line if line and 0 < line < MAX_LINE else 0


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text[:500])
