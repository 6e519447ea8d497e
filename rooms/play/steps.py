"""One step of a match: asking the game, and then recording what it answered."""

from typing import NamedTuple

from msgspec.structs import replace

from games.kit import Chance
from protocol.errors import Code
from protocol.frames import Change
from protocol.steps import JOINS, LOOKS, NIL, WAKES, GameFault, StepOutcome, StepRequest
from rooms.core.changes import emit_for_group
from rooms.core.draft import CommittedRefusal, Draft
from rooms.play import announcements, clocks, counters, crowd_views, timers, writings
from rooms.records import Group, LoggedMove, Match, Turn

QUIET_TOKENS = 2**30
"""The token of a turn that begins unseen is drawn from this number up to twice as much."""


class Taken(NamedTuple):
    """A step that the game has taken, and for which nothing has been changed yet."""

    request: StepRequest
    outcome: StepOutcome


def ask(draft: Draft, group: Group, version: str, request: StepRequest) -> Taken:
    """Have the game take a step. If it fails, mark the group as faulted and refuse."""
    try:
        return Taken(request, draft.step_game(group.id, version, request))
    except GameFault as fault:
        emit_for_group(draft, draft.put(replace(group, faulted=True)), "faulted")
        raise CommittedRefusal(
            Code.GAME_FAULT, "The game has a fault, so nothing was changed."
        ) from fault


def take(draft: Draft, group: Group, match: Match, seat: int | None, move: bytes | None) -> Taken:
    """Ask for a running match's next step. Without a `move`, the seat's bot chooses one."""
    assert group.version
    woken = match.clock if move == WAKES else None
    request = StepRequest(
        seats=len(group.seats) + (move == JOINS),
        seed=match.seed,
        number=match.step + 1,
        time=woken.wakes_at if woken else clocks.game_time(draft, group, match),
        state=match.position.state,
        seat=seat,
        move=move,
        quiet_steps=match.quiet_steps,
    )
    if seat is not None and match.position.shared is not None:
        taken = ask(draft, group, group.version, replace(request, only_views=(seat,)))
        if not crowd_views.concerns_others(match.position, taken.outcome.position, seat):
            return taken
    return ask(draft, group, group.version, request)


def record(draft: Draft, group: Group, match: Match, taken: Taken) -> Group:
    """Log a step, tell the watchers, and put the match as it then stands."""
    request, outcome = taken
    assert outcome.move
    if group.faulted or group.stalled:
        group = draft.put(replace(group, faulted=False, stalled=False))
    # Not even the mover's turn token changes, since it is stored with the match.
    mover = None if outcome.anonymous else request.seat
    by_bot, move = request.move is None, outcome.move
    if outcome.typed and mover is not None:
        writings.keep(draft, match.id, mover, request.number, outcome.typed)
        move = writings.with_text(move, "")
    draft.log(match.id, LoggedMove(mover, move, request.time, by_bot, outcome.marks))
    if not by_bot and not group.rehearsal:
        counters.add(draft, group.game, outcome.counted)

    quiet = _is_quiet(match, outcome)
    if move == WAKES:
        draft.emit(Change("woke"), group.key)
    elif not quiet and move != JOINS:
        named = not (match.position.concealed or outcome.position.concealed)
        draft.emit(Change("moved", seat=mover if named else None), group.key)
    match = replace(
        match,
        step=request.number,
        bot_moved=match.bot_moved or by_bot,
        quiet_steps=match.quiet_steps + quiet,
    )
    return advance(draft, group, match, taken, mover, quiet=quiet)


def advance(
    draft: Draft, group: Group, match: Match, taken: Taken, mover: int | None, *, quiet: bool
) -> Group:
    """Put the match with a step's position, and with the turns and deadlines that follow."""
    outcome = writings.without(match.struck, taken.outcome)
    position, redraw_at = outcome.position, None
    if drawn := taken.request.only_views:
        position = crowd_views.with_others_from(match.position, position, drawn[0])
        redraw_at = match.redraw_at or draft.now + crowd_views.REDRAW_SECONDS
    else:
        position = crowd_views.packed(position)
    fresh = Turn(_token(match, quiet=quiet), draft.now)
    match = replace(
        announcements.with_those_of(outcome, match),
        position=position,
        turns=_turns(match, outcome, mover, fresh),
        moved_at=draft.now,
        redraw_at=redraw_at,
    )
    match = clocks.wound(group, match, taken.request.time, draft.now)
    if match.clock and not group.clock:
        group = draft.put(replace(group, clock="running"))
    timers.schedule(draft, group, match)
    if outcome.alert:
        group = _set_alert(draft, group, None if outcome.alert == NIL else outcome.alert)
    return group


def redraw(draft: Draft, group: Group, match: Match) -> None:
    """Bring every view of a crowded match up to date. That is no step, and is not logged."""
    outcome = writings.without(match.struck, take(draft, group, match, None, LOOKS).outcome)
    position = crowd_views.packed(outcome.position)
    timers.schedule(draft, group, replace(match, position=position, redraw_at=None))


def _is_quiet(match: Match, outcome: StepOutcome) -> bool:
    """Whether the step must leave no trace for those whose own view it does not change."""
    concealed = match.position.concealed and outcome.position.concealed
    return concealed and outcome.move != WAKES and not outcome.announcements


def _token(match: Match, *, quiet: bool) -> int:
    """The number of the next step, but never one from which quiet steps could be counted."""
    if quiet:
        return QUIET_TOKENS + Chance(b"turn" + match.seed + match.step.to_bytes(8)).below(
            QUIET_TOKENS
        )
    return match.step - match.quiet_steps + 1


def _turns(
    match: Match, outcome: StepOutcome, mover: int | None, fresh: Turn
) -> tuple[Turn | None, ...]:
    turns: list[Turn | None] = [None] * len(outcome.position.moves)
    # A seat that was already deciding keeps its turn, so simultaneous moves do not cross.
    for seat in outcome.position.may_act:
        turns[seat] = fresh if seat == mover else match.turns[seat] or fresh
    # Its time runs only from when the match waits for it.
    for seat in match.position.free:
        if (turn := turns[seat]) and seat in outcome.position.acting:
            turns[seat] = replace(turn, since=fresh.since)
    if outcome.move == WAKES:
        # An answer that comes too late must not count for the next question.
        return tuple(turn and replace(turn, token=fresh.token) for turn in turns)
    return tuple(turns)


def _set_alert(draft: Draft, group: Group, alert: bytes | None) -> Group:
    if alert != group.alert:
        group = draft.put(replace(group, alert=alert))
        emit_for_group(draft, group, "alert")
    return group
