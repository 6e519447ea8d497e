"""Whether a move is allowed: it is listed, or it is typed within bounds and the game takes it."""

from msgspec import Raw, msgpack

from protocol.codec import encode_move
from protocol.errors import Code, GameRefusal, Refusal
from protocol.inputs import Input, filled_in, too_late
from protocol.steps import EMPTY_LIST, Position, StepOutcome

_split_moves = msgpack.Decoder(list[Raw]).decode
_read_inputs = msgpack.Decoder(list[Input]).decode


def legal_move(position: Position, seat: int, chosen: object) -> bytes:
    """The move as the game is to be given it, encoded. Refuses one that is not on offer."""
    encoded = encode_move(chosen)
    if Raw(encoded) in _split_moves(position.moves[seat]):
        return encoded
    if filled := filled_in(chosen, _read_inputs(position.inputs_of(seat))):
        field, value = filled
        return encode_move({field.key: field.accept(value)})
    if _is_picked(chosen) and position.inputs_of(seat) != EMPTY_LIST:
        # Its input has gone with the last of its picks.
        raise too_late()
    raise Refusal(Code.ILLEGAL_MOVE, "That move is not allowed now.")


def _is_picked(move: object) -> bool:
    return isinstance(move, dict) and [*map(type, move.values())] == [list]


def require_accepted(outcome: StepOutcome) -> None:
    """Refuse, in the game's own words, a value that it has objected to."""
    if objection := outcome.objection:
        assert outcome.move
        [key] = msgpack.decode(outcome.move)
        raise GameRefusal(key, objection.words, objection.untranslated)
