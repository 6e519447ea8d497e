"""The latest lines of a match's log, as each seat has heard them."""

from msgspec import Raw
from msgspec.structs import replace

from protocol.steps import StepOutcome, Whisper, interleaved
from rooms.records import Match

KEPT = 8


def with_those_of(outcome: StepOutcome, match: Match) -> Match:
    """Add a step's lines. A whisper pushes no public line out, or others would notice it."""
    added = len(outcome.announcements)
    if added:
        match = replace(match, announcements=(*match.announcements, *outcome.announcements)[-KEPT:])
    if not (outcome.whispers or (added and match.whispers)):
        return match
    older = (
        replace(each, later=each.later + added) for own in match.whispers.values() for each in own
    )
    whispers: dict[int, tuple[Whisper, ...]] = {}
    for each in (*older, *outcome.whispers):
        if each.later < KEPT:
            whispers[each.seat] = (*whispers.get(each.seat, ()), each)[-KEPT:]
    return replace(match, whispers=whispers)


def heard_by(match: Match, seat: int | None) -> tuple[Raw, ...]:
    if seat is None or seat not in match.whispers:
        return match.announcements
    return interleaved(match.announcements, match.whispers[seat])[-KEPT:]
