"""What a seated player can do."""

from typing import assert_never

from msgspec.structs import replace

from protocol import frames
from protocol.errors import Code, Refusal
from protocol.steps import Result
from rooms import again, groups, matches, seating, starting
from rooms.callers import Caller
from rooms.changes import tell_group
from rooms.draft import Draft
from rooms.records import Departure, Group, Match, Receipts

REMEMBERED_COMMANDS = 32


def perform(draft: Draft, caller: Caller, command: frames.GroupCommand) -> None:
    """Carry a command out once, however often it is sent."""
    player = caller.require_player()
    receipts = draft.find(Receipts, player.id)
    done = receipts.commands if receipts else ()
    if command.id in done:
        return
    match command:
        case frames.Move():
            group, seat = seating.own_seat(draft, caller, command.group)
            matches.move(draft, group, seat, command.turn, command.move)
        case frames.Start():
            starting.start(draft, caller, command.group)
        case frames.Leave():
            leave(draft, *seating.own_seat(draft, caller, command.group))
        case frames.Again():
            group, _ = seating.own_seat(draft, caller, command.group)
            again.play_again(draft, group, player)
        case _:
            assert_never(command)
    draft.put(Receipts(id=player.id, commands=(*done, command.id)[-REMEMBERED_COMMANDS:]))


def leave(draft: Draft, group: Group, seat: int) -> None:
    player = group.seats[seat].player
    assert player
    if group.phase == "waiting":
        groups.remove_player(draft, group, player, Departure("left"))
    elif group.phase == "playing":
        _give_seat_to_bot(draft, groups.with_departure(group, player, Departure("left")), seat)
    else:
        raise Refusal(Code.INVALID, "This group has already ended.")


def _give_seat_to_bot(draft: Draft, group: Group, seat: int) -> None:
    seats = list(group.seats)
    seats[seat] = replace(seats[seat], player=None, bot=True, left_by=seats[seat].player)
    group = draft.put(replace(group, seats=tuple(seats)))
    tell_group(draft, group, "left", seat)
    if group.players:
        matches.wake_bots(draft, group, draft.get(Match, group.id))
    else:
        matches.finish(draft, group, Result("abandoned"))
