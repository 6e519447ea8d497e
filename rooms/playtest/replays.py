"""Who may replay a match, and what they are shown of each step."""

from typing import NamedTuple

from msgspec import Raw, Struct

from protocol.errors import Code, Refusal
from protocol.snapshots import SeatState
from protocol.steps import CROWD, NIL, WAKES, Position, StepOutcome, StepRequest
from protocol.words import Typed
from rooms.core.draft import Records
from rooms.core.seats import seat_state
from rooms.people.callers import Caller
from rooms.play import crowd_views, writings
from rooms.playtest.history import Script, is_pruned
from rooms.records import Event, Game, Group, Match, Version


class ReplayRights(NamedTuple):
    names: bool
    every_seat: bool


class Replay(NamedTuple):
    """A match that someone has been admitted to, in the view of `seat` or else the public one."""

    group: Group
    match: Match
    rights: ReplayRights
    seat: int | None
    texts: dict[int, Typed]
    """What was typed, by step."""


class ReplayStep(Struct):
    """All of a step that leaves the server. No move is in it, since a move can be a secret."""

    view: Raw
    acting: tuple[int, ...]
    announcements: tuple[Raw, ...]
    time: float
    seats: int
    """How many there are so far, since latecomers add to them."""
    woke: bool
    """It was no move: the game's clock ran out."""
    out: tuple[int, ...]
    teams: Raw


def may_replay(records: Records, caller: Caller, group: Group) -> bool:
    try:
        _rights(records, caller, group)
    except Refusal:
        return False
    return True


def authorize(records: Records, caller: Caller, group: Group, seat: int | None = None) -> Replay:
    """Return the replay if the caller may see it, in this seat's view or the public one."""
    rights = _rights(records, caller, group)
    if seat is not None and not rights.every_seat:
        raise Refusal(Code.FORBIDDEN, "Only the game's members can replay a seat's view.")
    if seat is not None and seat not in range(len(group.seats)):
        raise Refusal(Code.INVALID, "This match has no such seat.")
    return Replay(
        group, records.get(Match, group.id), rights, seat, writings.by_step(records, group)
    )


def seats(replay: Replay) -> list[SeatState]:
    shown = []
    for index, seat in enumerate(replay.group.seats):
        state = seat_state(seat, index, named=replay.rights.names)
        # A bot that took over a seat did not play all of it.
        state.bot, state.away = seat.bot and not seat.person, False
        shown.append(state)
    return shown


def step_request(replay: Replay, script: Script, number: int, state: bytes) -> StepRequest:
    """What the game was asked at this step of the match. Setting up has no logged move."""
    seed = replay.match.seed
    size = len(replay.group.seats) - sum(step > number for step in replay.match.joins)
    if not number:
        bots, options = replay.match.bots, replay.group.options
        return StepRequest(size, seed, 0, 0, bots=bots, counters=script.counters, options=options)
    logged, typed = script.moves[number - 1], replay.texts.get(number)
    seen = () if replay.seat is None else (replay.seat,)
    return StepRequest(
        seats=size,
        seed=seed,
        number=number,
        time=logged.time,
        state=state,
        seat=logged.seat,
        move=writings.with_text(logged.move, typed.text) if typed else logged.move,
        only_views=seen if size > CROWD else None,
    )


def visible_step(replay: Replay, request: StepRequest, outcome: StepOutcome) -> ReplayStep:
    outcome = writings.without(replay.match.struck, outcome)
    position = outcome.position
    acting = () if position.concealed and not replay.rights.every_seat else position.acting
    return ReplayStep(
        view=_view(replay, position),
        acting=acting,
        announcements=outcome.heard_by(replay.seat),
        time=request.time,
        seats=request.seats,
        woke=request.move == WAKES,
        out=position.out,
        teams=Raw(position.teams or NIL),
    )


def ends_as_played(replay: Replay, outcome: StepOutcome) -> bool:
    """Whether the replay ended as the match did. It will not if the game rolls its own dice."""
    last, stored = writings.without(replay.match.struck, outcome).position, replay.match.position
    if replay.match.redraw_at is not None:
        # It was abandoned with some views yet to be drawn.
        return last.public_view == stored.public_view
    return (_view(replay, last), last.result) == (_view(replay, stored), stored.result)


def _view(replay: Replay, position: Position) -> Raw:
    """The seat's view, or the public one until that seat has joined."""
    if replay.seat is None or replay.seat >= len(position.views):
        return position.public_view
    return crowd_views.view_of(position, replay.seat)


def _rights(records: Records, caller: Caller, group: Group) -> ReplayRights:
    own = {player.id for player in (caller.account, caller.guest) if player}
    played = any(seat.person in own for seat in group.seats)
    present = played or caller.organizes(records.get(Event, group.event))
    member = bool(caller.account and caller.account.id in records.get(Game, group.game).members)
    if not (present or member):
        raise Refusal(
            Code.FORBIDDEN if own else Code.SIGN_IN_REQUIRED,
            "Only its players, the organizer and the game's members can replay a match.",
        )
    if group.phase != "finished" or not group.version:
        raise Refusal(Code.NOT_READY, "This match has not finished.")
    if not records.get(Version, group.version).replay:
        raise Refusal(Code.FORBIDDEN, "This game has no replays.")
    if is_pruned(records.get(Match, group.id)):
        raise Refusal(Code.NOT_FOUND, "This match's moves are no longer kept, so it has no replay.")
    return ReplayRights(names=present, every_seat=member)
