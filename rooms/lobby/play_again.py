"""Play again: those who press it stay together, in a new group at the same table."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.lobby import groups, latecomers, seating, table_status
from rooms.records import Departure, Event, Group, Player, Table

HOLD_SECONDS = 45
"""How long the others' seats are kept from new arrivals."""


def play_again(draft: Draft, finished: Group, player: Player) -> Group:
    """Seat a player of a finished match in its next group. The first to ask opens that group."""
    if finished.phase != "finished":
        raise Refusal(Code.NOT_READY, "This match has not finished.")
    if finished.round:
        raise Refusal(Code.FORBIDDEN, "At this event, each round makes the groups.")
    table = lookups.live_table(draft, finished.table)
    group = seating.seat_at(draft, player, table)
    # A first press outranks a lobby that they had scanned into, perhaps with strangers.
    pressed = player.id in finished.departures
    if not group or not (pressed or group.phase == "playing" or group.id == finished.again):
        event = draft.get(Event, table.event)
        seating.require_may_sit(draft, event, player, table.number)
        group = latecomers.try_to_join(draft, event, draft.find(Group, finished.again), player)
        if not group:
            group = draft.find(Group, finished.again)
            if not group or not has_room(table, group, player.id):
                group = _open_holding_seats(draft, event, table, finished, player)
                finished = replace(finished, again=group.id)
            group = seating.take_seat(draft, event, group, player)
    draft.put(finished.with_departure(player.id, Departure("left", group.id)))
    return group


def has_room(table: Table, group: Group, player: str | None) -> bool:
    """Whether the group that Play again opened still waits, with a seat for this player."""
    return player in group.held_for or bool(table.waiting.get(group.id))


def release_seats(draft: Draft, event: Event, group: Group) -> None:
    """Stop holding seats. Arrivals who had to open a group of their own move in, if they fit."""
    group = groups.save(draft, replace(group, held_for=(), deadline=None))
    table = draft.get(Table, group.table)
    for id, free in table.waiting.items():
        if id == group.id or not free:
            continue
        other = draft.get(Group, id)
        fits = len(other.players) <= table.waiting.get(group.id, 0) and not other.held_for
        if fits and not table_status.is_outgrown(draft, event, table.number):
            for player in draft.get_all(Player, other.players):
                group = seating.take_seat(draft, event, group, player, "moved")
            return


def _open_holding_seats(
    draft: Draft, event: Event, table: Table, finished: Group, first: Player
) -> Group:
    others = [id for id in finished.players if id != first.id and id not in finished.departures]
    group = groups.open_group(draft, event, table)
    return replace(group, held_for=tuple(others), deadline=draft.now + HOLD_SECONDS)
