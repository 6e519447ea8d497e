"""What the page can ask of the match."""

from typing import Annotated, Any, assert_never

from msgspec import Meta, Raw, Struct, msgpack

from protocol import codec
from protocol.codec import encode_move
from protocol.errors import GameRefusal
from protocol.steps import JOINS, NIL, WAKES
from server.workspace.scripted_match import ScriptedMatch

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


class Undo(_Command):
    pass


class Show(_Command):
    """Where there are more seats than phones, put this seat on that phone."""

    seat: Count
    phone: Count


class Bots(_Command):
    seats: set[Count]


class Hold(_Command):
    held: bool


class Wake(_Command):
    """Skip the rest of the countdown."""


class Join(_Command):
    """A latecomer takes a seat."""


Command = Deal | Move | Pick | Rewind | Undo | Show | Bots | Hold | Wake | Join


class Reply(Struct, tag="reply"):
    """To each command, after the update that it led to."""

    objection: Raw = Raw(NIL)
    """The game's words, if it will not take what was typed."""
    refusal: str | None = None
    """The server's."""


def read(frame: bytes) -> Command:
    """Raises a `Refusal`."""
    return codec.convert(codec.unpack(frame), Command)  # type: ignore[arg-type]


async def perform(match: ScriptedMatch, command: Command) -> Reply:
    try:
        await _perform(match, command)
    except GameRefusal as refusal:
        return Reply(refusal.words)
    return Reply()


async def _perform(match: ScriptedMatch, command: Command) -> None:
    match command:
        case Deal():
            await match.deal(command.seats)
        case Move(seat=seat, move=move):
            await match.move(seat, None if move is None else encode_move(move))
        case Pick(seat=seat, index=index):
            if match.position and seat in match.position.may_act:
                legal = msgpack.decode(match.position.moves[seat], type=list[Raw])
                if index < len(legal):
                    await match.move(seat, bytes(legal[index]))
        case Rewind():
            await match.rewind(command.moves)
        case Undo():
            await match.undo()
        case Show():
            match.show_seat(command.seat, command.phone)
        case Bots():
            match.bots = command.seats.intersection(range(match.size))
        case Hold():
            match.clock.hold(command.held)
        case Wake():
            await match.move(None, WAKES)
        case Join():
            await match.move(match.size, JOINS)
            match.show_seat(match.size - 1, len(match.phones) - 1)
        case _:
            assert_never(command)
