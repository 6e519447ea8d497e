"""A game's own time, and its countdown. Both stand still in an outage, and while they are held."""

from msgspec.structs import replace

from rooms.core.draft import Records
from rooms.play import outages
from rooms.records import Countdown, Group, Match, Outages

TICKS_A_SECOND = 1024
"""A power of two, so that most bytes of a logged time are zero and compress well."""


def game_time(records: Records, group: Group, match: Match) -> float:
    """What a step that is taken now is given as `step.time`."""
    assert group.started_at is not None
    if match.clock:
        time = match.clock.wakes_at - seconds_left(records, group, match.clock)
    else:
        time = records.now - group.started_at - match.behind
    return round(time * TICKS_A_SECOND) / TICKS_A_SECOND


def seconds_left(records: Records, group: Group, clock: Countdown) -> float:
    if group.clock == "held":
        return clock.left
    gone = outages.read(records).running(clock.since, outages.last_playable(records))
    return max(0, clock.left - gone)


def ends_at(group: Group, match: Match, lost: Outages) -> float | None:
    """When the countdown runs out, if one is running."""
    if not match.clock or group.clock == "held" or group.phase != "playing":
        return None
    return lost.after(match.clock.since, match.clock.left)


def wound(group: Group, match: Match, time: float, now: float) -> Match:
    """The match with the countdown that its position asks for, after a step at this `time`."""
    assert group.started_at is not None
    wakes_at = match.position.wakes_at
    if wakes_at == (match.clock.wakes_at if match.clock else None):
        return match
    clock = None
    if wakes_at is not None:
        seconds = max(0, wakes_at - time)
        clock = Countdown(wakes_at, seconds, since=now, left=seconds)
    return replace(match, clock=clock, behind=now - group.started_at - time)
