"""Asks a game all that can be shown of its state, and encodes the answers."""

from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import replace

from games.kit import Game, Input, RoomGame
from games.runtime import results
from protocol.codec import encode, encode_move
from protocol.steps import EMPTY_LIST, Position

MAX_WAKES_AT = 10**9


def position(game: Game, seats: int, only_views: Sequence[int] | None = None) -> Position:
    """The state, each seat's legal moves, and every view or only some."""
    state = encode(game)
    result = game.result()
    if result:
        result = results.checked(result, seats)
    out = seats_out(game, seats)
    idle = range(seats) if result else set(out)
    views, moves, acting = [], [], []
    for seat in range(seats):
        offered = [] if seat in idle else list(game.moves(seat))
        wanted = only_views is None or seat in only_views
        views.append(Raw(encode(list(game.view(seat)))) if wanted else EMPTY_LIST)
        moves.append(Raw(encode_move(offered)) if offered else EMPTY_LIST)
        if offered:
            acting.append(seat)
    public_view = Raw(encode(game.view(None)))
    plain = Position(state, public_view, tuple(views), tuple(moves), tuple(acting), result, out=out)
    return _for_a_room(game, plain) if isinstance(game, RoomGame) else plain


def may_act(game: Game, seat: int) -> bool:
    """Whether a seat of a running match has a move or an input."""
    if isinstance(game, RoomGame):
        return not game.is_out(seat) and bool(list(game.moves(seat)) or game.inputs(seat))
    return bool(list(game.moves(seat)))


def wakes_at(game: Game) -> float | None:
    time = game.wakes_at() if isinstance(game, RoomGame) else None
    if time is None:
        return None
    if not is_time(time):
        raise TypeError("wakes_at must return seconds since the match began, or None")
    return float(time)


def is_time(value: object) -> bool:
    if isinstance(value, bool):
        return False
    return isinstance(value, int | float) and 0 <= value <= MAX_WAKES_AT


def seats_out(game: Game, seats: int) -> tuple[int, ...]:
    return tuple(filter(game.is_out, range(seats))) if isinstance(game, RoomGame) else ()


def _for_a_room(game: RoomGame, plain: Position) -> Position:
    seats = range(len(plain.moves))
    screen, teams = game.screen(), list(map(game.team, seats))
    shown = replace(
        plain,
        screen=None if screen is None else encode(list(screen)),
        teams=encode(teams) if teams.count(None) < len(teams) else None,
    )
    if plain.result:
        return shown
    out = set(plain.out)
    inputs = [() if seat in out else game.inputs(seat) for seat in seats]
    if any(inputs):
        acting = {*plain.acting, *(seat for seat in seats if inputs[seat])}
        shown = replace(shown, inputs=tuple(map(_encoded, inputs)), acting=tuple(sorted(acting)))
    if free := tuple(seat for seat in shown.acting if not game.waits_for(seat)):
        shown = replace(shown, acting=tuple(sorted({*shown.acting} - {*free})), free=free)
    return replace(shown, wakes_at=wakes_at(game), concealed=bool(game.hides_acting()))


def _encoded(inputs: Sequence[Input]) -> Raw:
    if not all(isinstance(each, Input) for each in inputs):
        raise TypeError("inputs must return a list of TextInput, NumberInput and PicksInput")
    return Raw(encode(list(inputs)))
