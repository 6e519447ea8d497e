"""Runs one step of a game: from stored state and a move to the next position."""

from pathlib import Path
from traceback import extract_tb

from msgspec import Raw, msgpack

from games.kit import Chance, Game, Move, Step
from protocol.codec import encode, encode_move
from protocol.steps import GameFault, Position, StepOutcome, StepRequest


class IllegalMove(ValueError):
    """Its one argument is the move, encoded."""


def take_step(rules: type[Game], request: StepRequest) -> StepOutcome:
    """Raises `GameFault`, caused by whatever the game raised."""
    try:
        step = Step(request.seed, request.number, request.time)
        if request.number == 0:
            game, played = rules.setup(request.seats, step), None
        else:
            game = msgpack.decode(request.state, type=rules)
            played = play(game, request, step)
        announcements = tuple(Raw(encode(each)) for each in step.announcements)
        return StepOutcome(position(game, request.seats), played, announcements)
    except Exception as error:
        raise GameFault(_locate(error)) from error


def play(game: Game, request: StepRequest, step: Step) -> bytes:
    """Make the request's move, or a bot's, and return it."""
    played = request.move or encode_move(_bot_move(game, request))
    game.play(request.seat, _as_offered(game, request.seat, played), step)
    return played


def position(game: Game, seats: int) -> Position:
    state = encode(game)
    result = game.result()
    moves = [[] if result else list(game.moves(seat)) for seat in range(seats)]
    return Position(
        state=state,
        public_view=Raw(encode(game.view(None))),
        views=tuple(Raw(encode(game.view(seat))) for seat in range(seats)),
        moves=tuple(Raw(encode_move(offered)) for offered in moves),
        acting=tuple(seat for seat, offered in enumerate(moves) if offered),
        result=result,
    )


def _bot_move(game: Game, request: StepRequest) -> Move:
    # A chance of its own, so that a replay, which asks no bot, draws what the match drew.
    return game.bot(request.seat, Chance(b"bot" + request.seed + request.number.to_bytes(8)))


def _as_offered(game: Game, seat: int, played: bytes) -> Move:
    """The game's own object for a move, so that a tuple does not come back as a list."""
    for move in game.moves(seat):
        if encode_move(move) == played:
            return move
    raise IllegalMove(played)


def _locate(error: Exception) -> str:
    # Without the error's text, which could quote a hidden card into a log.
    frame = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
