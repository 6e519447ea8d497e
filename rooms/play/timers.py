"""When a match goes on without a person: bots, the turn timer, the game's clock and a stall."""

from msgspec.structs import replace

from rooms.core.draft import Draft
from rooms.play import clocks
from rooms.play.outages import NONE
from rooms.records import (
    Event,
    Group,
    Match,
    Outages,
    Turn,
    Version,
)

BOT_SECONDS = 1.2
"""Long enough for people to follow what a bot does."""

BOT_RACE_SECONDS = 6
"""Against a game's clock, bots take up to this much longer, or people would always come last."""

STALL_SECONDS = 120
AWAY_STALL_SECONDS = 30
"""Time enough for someone whose phone has locked to notice that it is their turn."""


def bot_move_times(group: Group, match: Match, outages: Outages) -> list[tuple[float, int]]:
    """When a bot will move for each seat that is to act: soon, or when the turn timer runs out."""
    due = []
    for seat in match.position.acting:
        if (turn := match.turns[seat]) and (limit := _time_limit(group, match, seat, turn)):
            pauses = NONE if group.seats[seat].bot else outages
            due.append((pauses.after(turn.since, limit), seat))
    # Bots do not finish a match behind the backs of all its players.
    return due if due and group.phase == "playing" and not group.deserted else []


def stalls_at(group: Group, match: Match, outages: Outages) -> float | None:
    """When the match will count as stalled, if it can."""
    if group.phase != "playing" or group.stalled or group.in_person:
        return None
    # A clock will move it on. And a stall would tell that somebody has yet to act in secret.
    if match.clock or match.position.concealed:
        return None
    for seat in match.position.acting:
        if group.seats[seat].away and not group.seats[seat].bot:
            return outages.after(match.moved_at, AWAY_STALL_SECONDS)
    return outages.after(match.moved_at, STALL_SECONDS)


def schedule(draft: Draft, group: Group, match: Match, outages: Outages = NONE) -> None:
    """Put the match with its next deadline.

    An earlier deadline is left as it is. Firing it changes nothing else, and so most moves need not
    touch the index of timers, nor read the outages, which can only put a deadline off.
    """
    due = stalls_at(group, match, outages)
    for time, _ in bot_move_times(group, match, outages):
        due = time if due is None else min(due, time)
    if match.clock or match.redraw_at:
        times = due, clocks.ends_at(group, match, outages), match.redraw_at
        due = min((time for time in times if time is not None), default=None)
    sooner = due is not None and (match.deadline is None or due < match.deadline)
    draft.put(replace(match, deadline=due) if sooner else match)


def restart_turns(draft: Draft, group: Group) -> None:
    """Give every pending decision its full time again."""
    match = draft.get(Match, group.id)
    turns = tuple(turn and replace(turn, since=draft.now) for turn in match.turns)
    schedule(draft, group, replace(match, turns=turns))


def _time_limit(group: Group, match: Match, index: int, turn: Turn) -> float:
    """Seconds until a bot moves for this seat, or 0 for never, as while they read the pact."""
    seat = group.seats[index]
    if not seat.bot:
        return 0 if match.clock or seat.player in group.reading else group.turn_seconds
    if not match.clock:
        return BOT_SECONDS
    # Steps of the golden ratio spread the bots evenly, in another order each turn.
    share = (index + turn.since // 1) * 0.618034 % 1
    return BOT_SECONDS + share * min(BOT_RACE_SECONDS, match.clock.seconds / 3)


def finish_reading(draft: Draft, group: Group, seat: int) -> Group:
    """Start the turn timer of a player who has gone on from the pact to the board."""
    player = group.seats[seat].player
    if group.phase != "playing" or player not in group.reading:
        return group
    group = draft.put(replace(group, reading=tuple(id for id in group.reading if id != player)))
    match = draft.get(Match, group.id)
    turns = tuple(
        replace(turn, since=draft.now) if turn and index == seat else turn
        for index, turn in enumerate(match.turns)
    )
    schedule(draft, group, replace(match, turns=turns))
    return group


def turn_seconds(event: Event, version: Version) -> int:
    """The event's turn timer, or 0 in a game where no bot may move for a person."""
    return event.turn_seconds if version.bots_move_for_people else 0
