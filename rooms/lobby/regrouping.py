"""Fitting the groups that wait at a table to another game, or another number of seats."""

from msgspec.structs import replace

from rooms.core import rosters
from rooms.core.draft import Draft
from rooms.lobby import groups, seating
from rooms.records import Event, Group, Played, Player, Table


def fit_groups(draft: Draft, event: Event, code: str) -> None:
    """A group that is now too large loses its bots, and then its last arrivals to the next one."""
    table = draft.get(Table, code)
    played = event.played_at(table.number)
    fitted = [_fit(draft, group, played) for group in rosters.waiting_at(draft, table)]
    # A round's group stays as it was paired.
    for id in [id for group in fitted if not group.round for id in group.players[played.seats :]]:
        group = seating.group_for_arrival(draft, event, draft.get(Table, code))
        seating.take_seat(draft, event, group, draft.get(Player, id), "moved")


def _fit(draft: Draft, group: Group, played: Played) -> Group:
    held_for = group.held_for[: max(0, played.seats - len(group.seats))]
    group = groups.save(draft, replace(group, game=played.game, held_for=held_for, faulted=False))
    while (
        not group.round
        and len(group.seats) > played.seats
        and any(seat.bot for seat in group.seats)
    ):
        groups.remove_bot(draft, group)
        group = draft.get(Group, group.id)
    return group
