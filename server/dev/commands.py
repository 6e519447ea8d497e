"""What the page can ask of the match."""

from typing import Annotated, Any, assert_never

from msgspec import Meta, Raw, Struct, msgpack

from protocol.codec import encode_move
from protocol.steps import JOINS, WAKES
from server.dev.dev_match import DevMatch

Count = Annotated[int, Meta(ge=0)]


class _Command(Struct, tag=str.lower):
    pass


class Deal(_Command):
    seats: Count


class Move(_Command):
    """With no `move`, the bot chooses."""

    seat: Count
    move: Any = None


class Pick(_Command):
    """A move by its place among the seat's legal ones, for when no view offers it yet."""

    seat: Count
    index: Count


class Rewind(_Command):
    moves: Count


class Bots(_Command):
    seats: set[Count]


class Hold(_Command):
    held: bool


class Wake(_Command):
    """Skip the rest of the countdown."""


class Join(_Command):
    """A latecomer takes a seat."""


Command = Deal | Move | Pick | Rewind | Bots | Hold | Wake | Join


def perform(match: DevMatch, command: Command) -> None:
    match command:
        case Deal():
            match.deal(command.seats)
        case Move(seat=seat, move=move):
            match.move(seat, None if move is None else encode_move(move))
        case Pick(seat=seat, index=index):
            if match.position and seat in match.position.may_act:
                legal = msgpack.decode(match.position.moves[seat], type=list[Raw])
                if index < len(legal):
                    match.move(seat, bytes(legal[index]))
        case Rewind():
            match.rewind(command.moves)
        case Bots():
            match.bots = command.seats
        case Hold():
            match.clock.hold(command.held)
        case Wake():
            match.move(None, WAKES)
        case Join():
            match.move(match.size, JOINS)
        case _:
            assert_never(command)
