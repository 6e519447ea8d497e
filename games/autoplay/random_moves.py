"""Moves that no bot would make: any listed one, and the values that people will try typing."""

from msgspec import Raw, msgpack

from games.kit import Chance, Input, NumberInput, PicksInput, TextInput
from protocol.codec import encode_move
from protocol.plain_text import is_blank
from protocol.steps import Position

AWKWARD_TEXTS = [
    "<b>bold</b> & 'quoted\"",
    "{name} {0} {",
    "100% [coin] \\",
    "🦊🎲 👩‍👩‍👧",
    "Żółć İß",
    "שלום 你好",
    "-1",
    "?",
]
TWINS = ["The Same", "the same", "The Same"]
"""Typed often enough for two seats to meet."""


def any_move(position: Position, seat: int, chance: Chance) -> bytes:
    """One of the seat's legal moves, or a value within the bounds of one of its inputs."""
    listed = msgpack.decode(position.moves[seat], type=list[Raw])
    inputs = msgpack.decode(position.inputs_of(seat), type=list[Input])
    offered: list[Raw | Input] = [*listed, *inputs]
    match chance.choice(offered):
        case TextInput() as field:
            return encode_move({field.key: _text(field, chance)})
        case NumberInput() as field:
            return encode_move({field.key: _number(field, chance)})
        case PicksInput() as field:
            return encode_move({field.key: field.make_up(chance)})
        case move:
            return bytes(move)


def _text(field: TextInput, chance: Chance) -> str:
    longest = chance.choice("MWO") * field.max_length
    kinds = [[field.make_up(chance)], AWKWARD_TEXTS, TWINS, [longest, "x", *TWINS]]
    text = chance.choice(chance.choice(kinds))[: field.max_length]
    return field.accept(longest if is_blank(text) else text)


def _number(field: NumberInput, chance: Chance) -> int | float:
    nearest_zero = min(max(0, field.low), field.high)
    values = [field.low, field.high, nearest_zero, field.make_up(chance), field.make_up(chance)]
    return field.accept(chance.choice(values))
