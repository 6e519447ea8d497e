"""Whether a game's countdown can be run."""

from collections.abc import Iterator

from games.checks.problems import Finding, Flaw, Kind, brief
from games.checks.tracing.lines import definition
from games.kit import Game, RoomGame
from games.runtime import positions
from games.runtime.engine import LEAST_SLEEP_SECONDS

_ADVICE = "It is a moment and not a duration: store `step.time + 30` in a field, and return that."


def wakes_at(game: Game) -> float | None:
    """The game's answer, or a `Flaw` if that is no time."""
    if not isinstance(game, RoomGame):
        return None
    time = game.wakes_at()
    if time is None or positions.is_time(time):
        return time
    cause = f"wakes_at returned {brief(time)}, not None or the seconds since the match began."
    raise Flaw(Kind.CLOCK, game.wakes_at, cause)


def sleepless(game: RoomGame, now: float) -> Flaw:
    """For a game that has just been woken, and wants to be woken again at once."""
    time = game.wakes_at()
    if time == now:
        cause = (
            f"After wake at {now:g} s, wakes_at() is still {now:g}, so the game would be woken "
            "for ever. Let wake begin the next phase, with a later time or with None."
        )
    else:
        cause = (
            f"After wake at {now:g} s, wakes_at() is {time:g}. It must be None, or at least "
            f"{LEAST_SLEEP_SECONDS} s later. {_ADVICE}"
        )
    return Flaw(Kind.CLOCK, game.wake, cause)


def find(game: Game, now: float) -> Iterator[Finding]:
    """What is likely to be wrong with the clock of a running match, after a step at `now`."""
    if not isinstance(game, RoomGame):
        return
    time = game.wakes_at()
    if time is not None and time < now:
        cause = f"At {now:g} s, wakes_at() is {time:g}, so nobody gets any time. {_ADVICE}"
        yield Finding(Kind.OVERDUE, cause, (definition(game.wakes_at),))
    if time is None and game.hides_acting():
        cause = (
            "While this is True, wakes_at() is None. One locked phone would hold the match up, "
            "and nobody could see whose. Give the phase a countdown."
        )
        yield Finding(Kind.UNTIMED, cause, (definition(game.hides_acting),))
