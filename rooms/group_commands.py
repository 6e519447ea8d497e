"""The socket's commands on a group: each is carried out once, by the folder that has its rule."""

from hashlib import blake2s
from typing import assert_never

from protocol import frames
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.events import quotas
from rooms.lobby import leaving, play_again, starting
from rooms.people import rate_limits, rights
from rooms.people.callers import Caller
from rooms.play import absence, matches, timers
from rooms.records import DAY, Event, Group, RecentCommands
from rooms.session_zero import answers

REMEMBERED_COMMANDS = 32
REMEMBERED_SECONDS = 2 * DAY
DIGEST_BYTES = 6
"""A new command is taken for a repeat less than once in a million million times."""


def perform(draft: Draft, caller: Caller, command: frames.GroupCommand) -> None:
    """Carry a command out once, however often it is sent."""
    player = caller.require_player()
    recent = draft.find(RecentCommands, player.id) or RecentCommands(
        id=player.id, restored_at=0, expires_at=draft.now + REMEMBERED_SECONDS
    )
    earlier = recent.digests or b"".join(map(_digest, recent.commands))
    if (digest := _digest(command.id)) in earlier:
        return
    restored_at = rate_limits.COMMANDS.spend(recent.restored_at, draft.now)
    _dispatch(draft, caller, command)
    # Put off only now and then, so that most moves leave the index of timers alone.
    soon = recent.expires_at < draft.now + REMEMBERED_SECONDS / 2
    draft.put(
        RecentCommands(
            id=player.id,
            digests=(earlier + digest)[-REMEMBERED_COMMANDS * DIGEST_BYTES :],
            restored_at=restored_at,
            expires_at=draft.now + REMEMBERED_SECONDS if soon else recent.expires_at,
        )
    )


def _digest(id: str) -> bytes:
    return blake2s(id.encode()).digest()[:DIGEST_BYTES]


def _dispatch(draft: Draft, caller: Caller, command: frames.GroupCommand) -> None:
    match command:
        case frames.Move():
            group, seat = rights.own_seat(draft, caller, command.group)
            matches.move(draft, group, seat, command.turn, command.move, show_mover=_is_back)
        case frames.Start():
            starting.start(draft, caller, command.group)
        case frames.Leave():
            leaving.leave(draft, *rights.own_seat(draft, caller, command.group))
        case frames.Again():
            group, _ = rights.own_seat(draft, caller, command.group)
            play_again.play_again(draft, group, caller.require_player())
        case frames.StandIn():
            group = lookups.find_group(draft, command.group)
            if not caller.organizes(draft.get(Event, group.event)):
                rights.own_seat(draft, caller, group.id)
            absence.stand_in(draft, group, command.seat)
        case frames.TakeBack():
            absence.take_back(draft, *rights.own_seat(draft, caller, command.group))
        case frames.Answer():
            group, _ = rights.own_seat(draft, caller, command.group)
            event = draft.get(Event, group.event)
            answers.submit(draft, event, group, caller.require_player().id, command)
            quotas.charge_answers(draft, event, command)
            starting.start_if_full(draft, event, group)
        case frames.GoOn():
            timers.finish_reading(draft, *rights.own_seat(draft, caller, command.group))
        case _:
            assert_never(command)


def _is_back(draft: Draft, group: Group, seat: int) -> Group:
    """Whoever moves has their seat back from its bot, and has gone on from the pact."""
    return timers.finish_reading(draft, absence.take_back(draft, group, seat), seat)
