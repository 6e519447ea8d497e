"""A real server whose clock stands still until the test moves it."""

import sys
import time
from math import inf
from pathlib import Path

from tests.support.servers import Server


class ClockedServer(Server):
    command = (sys.executable, "-m", "tests.support.clocked_main")

    def __init__(self, directory, *options, at=None, like=None, outage_after=inf, **keywords):
        """With `like`, it shares that server's clock.

        A jump of the clock is time spent serving, unless it is longer than `outage_after`.
        """
        self._clock = like._clock if like else Path(directory, "clock")
        if not like:
            self._clock.parent.mkdir(parents=True, exist_ok=True)
            self._clock.write_text(str(at or time.time()))
        env = {"TEST_CLOCK": str(self._clock), "TEST_OUTAGE_AFTER": str(outage_after)}
        super().__init__(directory, *options, env=env, **keywords)

    def pass_time(self, seconds):
        later = self._clock.with_suffix(".later")
        later.write_text(str(float(self._clock.read_text()) + seconds))
        later.replace(self._clock)
