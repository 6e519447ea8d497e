"""The game's time in a workspace, where a countdown waits for the designer unless it is let run."""

from collections.abc import Callable


class GameClock:
    def __init__(self, now: Callable[[], float]) -> None:
        self.held = True
        self._now = now
        self.reset(0, None)

    def reset(self, time: float, wakes_at: float | None) -> None:
        """Go on from a step that was taken at `time`."""
        self._time, self._wakes_at, self._since = time, wakes_at, self._now()

    def hold(self, held: bool) -> None:
        self.reset(self.time, self._wakes_at)
        self.held = held

    @property
    def time(self) -> float:
        if self.held and self._wakes_at is not None:
            return self._time
        return between(self._time + self._now() - self._since, self._time, self._wakes_at)

    @property
    def left(self) -> float | None:
        """The seconds until the game is to be woken, if it is."""
        return None if self._wakes_at is None else max(0, self._wakes_at - self.time)


def between(time: float, last_step: float, wakes_at: float | None) -> float:
    """The nearest time at which a step can be taken."""
    return max(last_step, time if wakes_at is None else min(time, wakes_at))
