"""Whether the moves and the result that a game gives can be used."""

from functools import lru_cache

from msgspec import msgpack

from games.checks.problems import Flaw, Kind, brief
from games.checks.rules import methods
from games.checks.tracing.trees import UNENCODABLE, parts
from games.kit import Game, Move, Result, RoomGame
from games.runtime import results
from protocol.codec import check_plain, encode_move
from protocol.errors import Refusal
from protocol.steps import Position


def check_result(game: Game, seats: int) -> None:
    result = game.result()
    if result is None:
        return
    if not isinstance(result, Result):
        cause = f"result returned {brief(result)}, not None, won(...), drawn() or ended()."
    elif any(type(seat) is not int or not 0 <= seat < seats for seat in result.winners):
        cause = f"The winners are {brief(result.winners)}, but the seats are 0 to {seats - 1}."
    elif len(set(result.winners)) < len(result.winners):
        cause = f"The winners are {brief(result.winners)}, which names a seat twice."
    elif result.kind == "won" and not result.winners:
        cause = "won() names nobody. Without winners, return drawn() or ended()."
    else:
        try:
            results.checked(result, seats)
            return
        except results.BadResult as error:
            cause = str(error)
    raise Flaw(Kind.RESULT, game.result, cause)


def check_moves(game: Game, seat: int) -> None:
    moves = game.moves(seat)
    if isinstance(moves, str) or not hasattr(moves, "__iter__"):
        cause = f"moves returned {brief(moves)} for seat {seat}, not a list. [] means no moves."
        raise Flaw(Kind.MOVE, game.moves, cause)
    for move in moves:
        if not can_be_sent(move):
            cause = (
                f"A browser cannot send {brief(move)}. A move is a string, a whole number below "
                "2**53, a bool, or a list, tuple or dict of them, and a dict's keys are strings."
            )
            raise Flaw(Kind.MOVE, game.moves, cause)


def check_goes_on(rules: type[Game], position: Position) -> None:
    if not position.result and not position.acting and position.wakes_at is None:
        raise dead_end(rules)


def dead_end(rules: type[Game]) -> Flaw:
    cause = "No seat has a move, and result() is None."
    if issubclass(rules, RoomGame):
        cause += " Nobody can type either, and wakes_at() is None. Give one of the four a value."
    cause += methods.advice_on_base(rules)
    return Flaw(Kind.DEAD_END, rules if rules.moves is RoomGame.moves else rules.moves, cause)


def endless(rules: type[Game], moves: int, wakes: int) -> Flaw:
    cause = f"There is no result after {moves:,} moves"
    if wakes:
        cause += f", of which {wakes:,} were the clock running out"
    return Flaw(Kind.ENDLESS, rules.result, f"{cause}. If that can be so, raise --max-moves.")


def can_be_sent(move: Move) -> bool:
    try:
        return _comes_back(encode_move(move))
    except UNENCODABLE:
        return False


@lru_cache(maxsize=4096)
def _comes_back(move: bytes) -> bool:
    sent = msgpack.decode(move)
    try:
        check_plain({"move": sent})
    except Refusal:
        return False
    # JavaScript has one kind of number, so 2.0 would come back as 2.
    whole_floats = (isinstance(part, float) and not part % 1 > 0 for part in parts(sent))
    return sent is not None and not any(whole_floats)
