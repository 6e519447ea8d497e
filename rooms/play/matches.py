"""A match from its first position to its result."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.steps import JOINS, LEAVES, WAKES, Result, StepRequest
from rooms.core import rosters
from rooms.core.changes import emit_for_group
from rooms.core.draft import CommittedRefusal, Draft
from rooms.play import clocks, counters, leases, outages, steps, timers
from rooms.play.legality import legal_move, require_accepted
from rooms.play.steps import Taken
from rooms.records import (
    Event,
    Group,
    InitialCounters,
    InitialMarks,
    Match,
    Outages,
    Played,
    Player,
    Seat,
    Version,
)

FIRST_RETRY_SECONDS = 5
REMEMBERED_TABLES = 50


def set_up(draft: Draft, event: Event, group: Group) -> Taken:
    """Have the game set a match up. If it fails, mark the group as faulted and refuse."""
    played = event.played_at(group.table_number)
    request = setup_request(draft, played, [seat.bot for seat in group.seats])
    return steps.ask(draft, group, played.version, request)


def setup_request(draft: Draft, played: Played, is_bot: list[bool]) -> StepRequest:
    """What a game is asked to set up a match, given for each seat whether a bot has it."""
    seed, counts = draft.chance.token(32), counters.read(draft, played.game)
    bots = tuple(index for index, bot in enumerate(is_bot) if bot)
    return StepRequest(
        len(is_bot), seed, number=0, time=0, bots=bots, counters=counts, options=played.options
    )


def begin(draft: Draft, event: Event, group: Group, setup: Taken) -> Group:
    """Turn a group that has left its lobby into a running match."""
    request, outcome = setup
    if request.counters:
        draft.put(InitialCounters(id=group.id, counts=request.counters))
    if outcome.marks:
        draft.put(InitialMarks(id=group.id, marks=outcome.marks))
    if not event.rehearsal:
        counters.add(draft, group.game, outcome.counted)

    rosters.list_playing(draft, group)
    for player in draft.get_all(Player, group.players):
        _remember(draft, player, group)

    version = draft.get(Version, event.played_at(group.table_number).version)
    group = draft.put(
        replace(
            group,
            phase="playing",
            version=version.id,
            options=request.options,
            started_at=draft.now,
            with_bots=bool(request.bots) or event.rehearsal,
            rehearsal=event.rehearsal,
            in_person=version.in_person,
            turn_seconds=timers.turn_seconds(event, version),
            held_for=(),
            deadline=None,
            faulted=False,
        )
    )
    emit_for_group(draft, group, "started")
    match = Match(
        id=group.id,
        seed=request.seed,
        step=0,
        position=outcome.position,
        turns=(None,) * len(group.seats),
        moved_at=draft.now,
        announcements=(),
        bots=request.bots,
    )
    group = steps.advance(draft, group, match, setup, mover=None, quiet=False)
    return _finish_if_over(draft, group, setup)


def move(
    draft: Draft,
    group: Group,
    seat: int,
    turn: object,
    chosen: object,
    *,
    show_mover: Callable[[Draft, Group, int], Group],
) -> None:
    """Play a seat's move, if it is legal and meant for the turn that is pending.

    `show_mover` changes what follows from this player having moved. A secret move skips it.
    """
    if group.phase != "playing":
        raise Refusal(Code.ILLEGAL_MOVE, "This match is not running.")
    match = draft.get(Match, group.id)
    pending = match.turns[seat]
    if turn is not None and not (pending and pending.token == turn):
        raise Refusal(Code.STALE_TURN, "That was for another turn. The match has moved on.")
    if not pending:
        raise Refusal(Code.ILLEGAL_MOVE, "It is not your turn.")
    if turn is None:
        raise Refusal(Code.STALE_TURN, "A move must name the turn that it is for.")
    taken = steps.take(draft, group, match, seat, legal_move(match.position, seat, chosen))
    require_accepted(taken.outcome)
    secret = taken.outcome.anonymous or match.position.concealed
    if not secret and (shown := show_mover(draft, group, seat)) is not group:
        group, match = shown, draft.get(Match, group.id)
    _record(draft, group, match, taken)


def leave(draft: Draft, group: Group, seat: int) -> None:
    """Take a player out of a running match. A bot takes their seat, if the game allows one."""
    assert group.version
    bot = draft.get(Version, group.version).stand_in
    left_by = group.seats[seat].player
    group = draft.put(group.with_seat(seat, player=None, bot=bot, away=False, left_by=left_by))
    emit_for_group(draft, group, "left", seat)
    if not group.players:
        finish(draft, group, Result("abandoned"))
    elif bot:
        timers.schedule(draft, group, draft.get(Match, group.id))
    else:
        _play_on_without(draft, group, seat)


def ask_to_join(draft: Draft, group: Group) -> Taken:
    """Have the game make room for a latecomer. If it fails, mark the fault and refuse."""
    return steps.take(draft, group, draft.get(Match, group.id), len(group.seats), JOINS)


def join(draft: Draft, group: Group, seat: Seat, taken: Taken) -> Group:
    """Give a latecomer the seat that the game has made."""
    assert seat.player
    _remember(draft, draft.get(Player, seat.player), group)
    emit_for_group(draft, group, "seated", len(group.seats))
    group = draft.put(replace(group, seats=(*group.seats, seat)))
    match = draft.get(Match, group.id)
    return _record(draft, group, replace(match, joins=(*match.joins, match.step + 1)), taken)


def hold_clock(draft: Draft, group: Group, *, held: bool) -> None:
    """Stop the game's own clock, or let it run on. Players can still move while it is held."""
    if group.phase != "playing" or not group.clock:
        raise Refusal(Code.NOT_READY, "This match has no clock to hold.")
    if held == (group.clock == "held"):
        return
    match = draft.get(Match, group.id)
    if clock := match.clock:
        left = clocks.seconds_left(draft, group, clock)
        match = replace(match, clock=replace(clock, since=draft.now, left=left))
    group = draft.put(replace(group, clock="held" if held else "running"))
    emit_for_group(draft, group, "clock_held" if held else "clock_resumed")
    timers.schedule(draft, group, match)


def on_deadline(draft: Draft, match: Match) -> None:
    """Take the next step that is due, or mark a stall, and set the next deadline."""
    group = draft.get(Group, match.id)
    match = replace(match, deadline=None)
    lost = outages.read(draft)
    try:
        if due := _step_due(group, match, lost, draft.now):
            _play(draft, group, match, *due)
            return
        if match.redraw_at is not None and match.redraw_at <= draft.now:
            steps.redraw(draft, group, match)
            return
    except CommittedRefusal:
        # Each wait is as long as all before it, in case the fault does not pass.
        wait = max(FIRST_RETRY_SECONDS, draft.now - match.moved_at)
        draft.put(replace(match, deadline=draft.now + wait))
        return
    stalls_at = timers.stalls_at(group, match, lost)
    if stalls_at is not None and stalls_at <= draft.now:
        group = draft.put(replace(group, stalled=True))
        emit_for_group(draft, group, "stalled")
    timers.schedule(draft, group, match, lost)


def finish(draft: Draft, group: Group, result: Result) -> Group:
    """End a match with this result, and update its table."""
    match = draft.put(replace(draft.get(Match, group.id), deadline=None, clock=None))
    # People who drift away one by one leave bots behind, but it was they who gave up.
    with_bots = group.with_bots or (match.bot_moved and result.kind != "abandoned")
    group = replace(group, moves=match.step, with_bots=with_bots, alert=None, clock=None)
    table = rosters.unlist(draft, group)
    draft.put(replace(table, finished=table.finished + 1, last_finished=group.id))
    leases.end(draft, group)
    emit_for_group(draft, group, "finished")
    return draft.put(
        replace(group, phase="finished", result=result, finished_at=draft.now, deadline=None)
    )


def _play_on_without(draft: Draft, group: Group, seat: int) -> None:
    """Tell the game that a seat is empty. If it still waits for that seat, the match ends."""
    with suppress(CommittedRefusal):
        _play(draft, group, draft.get(Match, group.id), seat, LEAVES)
    group = draft.get(Group, group.id)
    if group.phase == "playing" and seat in draft.get(Match, group.id).position.acting:
        finish(draft, group, Result("abandoned"))


def _step_due(
    group: Group, match: Match, lost: Outages, now: float
) -> tuple[int | None, bytes | None] | None:
    """The seat and the move of a step that needs no person: a bot's, or the end of the clock."""
    ends_at = clocks.ends_at(group, match, lost)
    in_time = now if ends_at is None else min(now, ends_at)
    if bots := [seat for at, seat in timers.bot_move_times(group, match, lost) if at <= in_time]:
        return bots[0], None
    return (None, WAKES) if ends_at is not None and ends_at <= now else None


def _play(draft: Draft, group: Group, match: Match, seat: int | None, move: bytes | None) -> None:
    _record(draft, group, match, steps.take(draft, group, match, seat, move))


def _record(draft: Draft, group: Group, match: Match, taken: Taken) -> Group:
    return _finish_if_over(draft, steps.record(draft, group, match, taken), taken)


def _finish_if_over(draft: Draft, group: Group, taken: Taken) -> Group:
    result = taken.outcome.position.result
    return finish(draft, group, result) if result else group


def _remember(draft: Draft, player: Player, group: Group) -> None:
    others = [each for each in player.matches.items() if each[0] != group.table]
    latest = dict([*others[-REMEMBERED_TABLES:], (group.table, group.id)])
    draft.put(replace(player, matches=latest))
