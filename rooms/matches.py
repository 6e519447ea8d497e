"""A match from its first position to its result."""

from msgspec import Raw, msgpack
from msgspec.structs import replace

from protocol.codec import encode_move
from protocol.errors import Code, Refusal
from protocol.frames import Change
from protocol.steps import GameFault, Result, StepOutcome, StepRequest
from rooms import groups
from rooms.changes import tell_group
from rooms.draft import Draft, Setback
from rooms.records import Event, Group, LoggedMove, Match, Player, Table

BOT_SECONDS = 1.2
"""Long enough for people to follow what a bot does."""

KEPT_ANNOUNCEMENTS = 8
REMEMBERED_TABLES = 50

_split_moves = msgpack.Decoder(list[Raw]).decode


def begin(draft: Draft, event: Event, group: Group) -> Group:
    seed = draft.chance.token(32)
    request = StepRequest(seats=len(group.seats), seed=seed, number=0, time=0)
    outcome = _step(draft, group, event.version, request)

    groups.leave_lobby(draft, group)
    table = draft.get(Table, group.table)
    draft.put(replace(table, playing=(*table.playing, group.id)))
    for player in draft.get_all(Player, group.players):
        others = [each for each in player.matches.items() if each[0] != table.id]
        latest = dict([*others[-REMEMBERED_TABLES:], (table.id, group.id)])
        draft.put(replace(player, matches=latest))

    group = replace(group, phase="playing", version=event.version, started_at=draft.now)
    with_bots = any(seat.bot for seat in group.seats)
    group = draft.put(
        replace(group, held_for=(), deadline=None, faulted=False, with_bots=with_bots)
    )
    tell_group(draft, group, "started")
    match = Match(
        id=group.id,
        seed=seed,
        step=0,
        position=outcome.position,
        turns=(None,) * len(group.seats),
        announcements=(),
    )
    return _advance(draft, group, match, outcome, mover=None)


def move(draft: Draft, group: Group, seat: int, turn: object, chosen: object) -> None:
    if group.phase != "playing":
        raise Refusal(Code.ILLEGAL_MOVE, "This match is not running.")
    match = draft.get(Match, group.id)
    if turn is not None and turn != match.turns[seat]:
        raise Refusal(Code.STALE_TURN, "That was for another turn. The match has moved on.")
    if match.turns[seat] is None:
        raise Refusal(Code.ILLEGAL_MOVE, "It is not your turn.")
    if turn is None:
        raise Refusal(Code.STALE_TURN, "A move must name the turn that it is for.")
    encoded = encode_move(chosen)
    if Raw(encoded) not in _split_moves(match.position.moves[seat]):
        raise Refusal(Code.ILLEGAL_MOVE, "That move is not allowed now.")
    _play(draft, group, match, seat, encoded)


def move_bot(draft: Draft, match: Match) -> None:
    group = draft.get(Group, match.id)
    # If the game fails now it would fail every time, so the bot does not try again by itself.
    match = draft.put(replace(match, deadline=None))
    if seats := _bots_to_act(group, match):
        _play(draft, group, match, seats[0], None)


def wake_bots(draft: Draft, group: Group, match: Match) -> None:
    """Put the match, with a deadline if a bot is to act."""
    due = (match.deadline or draft.now + BOT_SECONDS) if _bots_to_act(group, match) else None
    draft.put(match if due == match.deadline else replace(match, deadline=due))


def finish(draft: Draft, group: Group, result: Result) -> Group:
    match = draft.put(replace(draft.get(Match, group.id), deadline=None))
    # People who drift away one by one leave bots behind, but it was they who gave up.
    with_bots = group.with_bots or (match.bot_moved and result.kind != "abandoned")
    group = replace(group, moves=match.step, with_bots=with_bots)
    table = draft.get(Table, group.table)
    playing = tuple(id for id in table.playing if id != group.id)
    draft.put(replace(table, playing=playing, finished=table.finished + 1, last_finished=group.id))
    tell_group(draft, group, "finished")
    return draft.put(
        replace(group, phase="finished", result=result, finished_at=draft.now, deadline=None)
    )


def _play(draft: Draft, group: Group, match: Match, seat: int, chosen: bytes | None) -> None:
    assert group.version
    assert group.started_at is not None
    request = StepRequest(
        seats=len(group.seats),
        seed=match.seed,
        number=match.step + 1,
        time=draft.now - group.started_at,
        state=match.position.state,
        seat=seat,
        move=chosen,
    )
    outcome = _step(draft, group, group.version, request)
    assert outcome.move
    if group.faulted:
        group = draft.put(replace(group, faulted=False))
    draft.log(match.id, LoggedMove(seat, outcome.move, request.time, bot=chosen is None))
    draft.tell(Change("moved", seat=seat), group.key)
    match = replace(match, step=request.number, bot_moved=match.bot_moved or chosen is None)
    _advance(draft, group, match, outcome, mover=seat)


def _advance(
    draft: Draft, group: Group, match: Match, outcome: StepOutcome, mover: int | None
) -> Group:
    position = outcome.position
    # A seat that was already deciding keeps its turn, so simultaneous moves do not cross.
    turns = tuple(
        (match.step + 1 if turn is None or seat == mover else turn)
        if seat in position.acting
        else None
        for seat, turn in enumerate(match.turns)
    )
    announcements = (*match.announcements, *outcome.announcements)[-KEPT_ANNOUNCEMENTS:]
    match = replace(match, position=position, turns=turns, announcements=announcements)
    wake_bots(draft, group, match)
    return finish(draft, group, position.result) if position.result else group


def _step(draft: Draft, group: Group, version: str, request: StepRequest) -> StepOutcome:
    try:
        return draft.referee(version, request)
    except GameFault as fault:
        tell_group(draft, draft.put(replace(group, faulted=True)), "faulted")
        raise Setback(Code.GAME_FAULT, "The game has a fault, so nothing was changed.") from fault


def _bots_to_act(group: Group, match: Match) -> list[int]:
    if group.phase != "playing":
        return []
    return [seat for seat in match.position.acting if group.seats[seat].bot]
