"""The time of each step, and whether the players beat the game's countdown."""

from games.kit import Chance
from protocol.steps import CROWD

SECONDS_A_MOVE = 5
TICKS_A_SECOND = 1024

# How many countdowns it would take, on average, for every seat to move once.
_BRISK, _STEADY, _SLOW = 0.25, 0.7, 2
_CROWD_ANSWERS = 8
"""About how many in a crowd move before a countdown ends, when not all do."""


class FakeClock:
    """Unless they are `punctual`, the players let some countdowns run out, or ignore them.

    Nobody moves during the first `ignored` ones.
    """

    def __init__(self, chance: Chance, *, punctual: bool, ignored: int = 0) -> None:
        self.time = 0.0
        self._chance = chance
        self._punctual = punctual
        self._ignored = ignored
        self._wakes_at: float | None = None
        self._longest_gap: float | None = None
        """Between two moves of this countdown. None if nobody is to move."""

    def runs_out(self, acting: int, wakes_at: float | None) -> bool:
        """Go on to the time of the next step, and return whether that step is the wake."""
        if wakes_at is None:
            self.time += SECONDS_A_MOVE
            self._wakes_at = None
            return False
        if wakes_at != self._wakes_at:
            self._wakes_at, self._longest_gap = wakes_at, self._pace(acting, wakes_at - self.time)
        if acting and self._longest_gap is not None:
            ticks = self._chance.roll(max(1, round(self._longest_gap * TICKS_A_SECOND)))
            if (time := self.time + ticks / TICKS_A_SECOND) < wakes_at:
                self.time = time
                return False
        # As on a server, even if that time had passed when the game asked for it.
        self.time = wakes_at
        return True

    def _pace(self, acting: int, seconds: float) -> float | None:
        if self._ignored:
            self._ignored -= 1
            return None
        paces: list[float | None] = [_BRISK, _BRISK, _STEADY]
        if not self._punctual:
            few = acting / _CROWD_ANSWERS
            paces = [_STEADY, *[few] * 4, None] if acting > CROWD else [*paces, _BRISK, _SLOW, None]
        if (pace := self._chance.choice(paces)) is None:
            return None
        gap = 2 * pace * seconds / (acting + 1)
        # Or a long clock, such as one for the whole match, would allow only a few moves.
        return gap if pace > 1 else min(gap, 2 * SECONDS_A_MOVE)
