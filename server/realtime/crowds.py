"""Merging a crowd's snapshots in time, so that one answer among 200 is not sent to 200 phones."""

from msgspec.structs import replace

from protocol.snapshots import GroupState, Snapshot
from protocol.steps import CROWD
from rooms.views.group_view import Audience

PAUSE_SECONDS = 0.1
"""The least time between two snapshots of a crowded group."""

KEPT_CHANGES = 16

WAIT_SECONDS_A_SEAT = 0.02
"""A snapshot's size grows with its seats, so this keeps a phone's bytes a second level."""


def size_of_crowd(snapshot: Snapshot) -> int:
    """The seats of a crowded group, or 0."""
    seats = len(snapshot.seats) if isinstance(snapshot, GroupState) else 0
    return seats if seats > CROWD else 0


def can_wait(audience: Audience, before: Snapshot | None, after: Snapshot) -> bool:
    """Whether all that is new is about other people: who has sat down, gone away or answered."""
    if audience.screen or (audience.organizer and audience.seat is None):
        return False
    if not isinstance(before, GroupState) or not isinstance(after, GroupState):
        return False
    return _own_part(before) == _own_part(after)


def _own_part(state: GroupState) -> GroupState:
    return replace(
        state,
        seats=[] if state.you is None else [state.seats[state.you]],
        acting=(),
        again=state.again and replace(state.again, waiting=()),
        lobby=state.lobby and replace(state.lobby, held=()),
    )
