"""Ends a child process that overruns, and writes where it was, even with the server gone.

It needs no interpreter lock, so it stops a loop inside C code too.
"""

import faulthandler
import signal
import sys
from typing import IO

if sys.platform == "win32":

    class Watchdog:
        """A thread for each wait, since there are no signals."""

        def __init__(self, alarms: IO[bytes], *, sandboxed: bool) -> None:
            self._alarms = alarms

        def start(self, seconds: float) -> None:
            faulthandler.dump_traceback_later(seconds, file=self._alarms, exit=True)

        def stop(self) -> None:
            faulthandler.cancel_dump_traceback_later()

    def has_fired(status: int, alarm: str) -> bool:
        return "Timeout (" in alarm

else:

    class Watchdog:
        """A timer of the kernel's.

        In the sandbox it counts the processor's time, so that a game is not blamed for waiting
        behind another's loop.
        """

        def __init__(self, alarms: IO[bytes], *, sandboxed: bool) -> None:
            self._timer = signal.ITIMER_PROF if sandboxed else signal.ITIMER_REAL
            faulthandler.register(
                signal.SIGPROF if sandboxed else signal.SIGALRM, alarms, chain=True
            )

        def start(self, seconds: float) -> None:
            signal.setitimer(self._timer, seconds)

        def stop(self) -> None:
            signal.setitimer(self._timer, 0)

    def has_fired(status: int, alarm: str) -> bool:
        """Whether it ended a process, given that one's exit status and standard error."""
        return -status in (signal.SIGPROF, signal.SIGALRM)
