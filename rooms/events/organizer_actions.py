"""What the organizer does to groups while the event runs."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.requests import AddBots, Destination, MovePlayer
from protocol.steps import Result
from rooms.core import lookups, rosters
from rooms.core.draft import Draft, Records
from rooms.lobby import groups, seating, starting, table_status
from rooms.play import matches, writings
from rooms.records import Event, Group, Player, Table


def group_of(records: Records, event: Event, id: str) -> Group:
    group = records.find(Group, id)
    if not group or group.event != event.id:
        raise Refusal(Code.NOT_FOUND, "This event has no such group.")
    return group


def start_all(draft: Draft, event: Event) -> list[str]:
    """Start every ready group, and return the ids of those that started."""
    table_status.require_not_outgrown(draft, event)
    after = [starting.start_if_ready(draft, event, g) for g in rosters.waiting_groups(draft, event)]
    return [group.id for group in after if group.phase != "waiting"]


def fill_with_bots(draft: Draft, event: Event, asked: AddBots) -> Group:
    """Seat bots in a group. At an empty table this makes a match of bots, to rehearse with."""
    return seating.fill_with_bots(draft, event, _destination(draft, event, asked), asked.count)


def remove_bot(draft: Draft, event: Event, id: str) -> None:
    """Take one bot out of a waiting group."""
    group = group_of(draft, event, id)
    if group.phase != "waiting":
        raise Refusal(Code.NOT_READY, "This group is no longer waiting.")
    if any(seat.bot for seat in group.seats):
        groups.remove_bot(draft, group)


def move_player(draft: Draft, event: Event, asked: MovePlayer) -> Group:
    """Move a waiting player to another group or table."""
    if event.rounds:
        raise Refusal(Code.FORBIDDEN, "At this event, each round makes the groups.")
    player = draft.find(Player, asked.player)
    origin = draft.find(Group, player.lobby) if player else None
    if not player or not origin or origin.event != event.id:
        raise Refusal(Code.NOT_FOUND, "That player is no longer waiting at this event.")
    group = _destination(draft, event, asked)
    if group.id == origin.id:
        return group
    if seating.seat_at(draft, replace(player, lobby=None), draft.get(Table, group.table)):
        raise Refusal(Code.INVALID, "That player is still in a match at that table.")
    if starting.is_full(event, group):
        raise Refusal(Code.LIMIT, "That group is full.")
    # The organizer's word goes before a seat that is only being held.
    held_for = [id for id in group.held_for if id != player.id]
    free = event.played_at(group.table_number).seats - len(group.seats)
    group = replace(group, held_for=tuple(held_for[: free - 1]))
    return seating.take_seat(draft, event, group, player, "moved")


def end_match(draft: Draft, event: Event, id: str) -> None:
    """End a running match as abandoned."""
    group = group_of(draft, event, id)
    if group.phase != "playing":
        raise Refusal(Code.INVALID, "This match is not running.")
    matches.finish(draft, group, Result("abandoned"))


def hold_clock(draft: Draft, event: Event, id: str, held: bool) -> None:
    matches.hold_clock(draft, group_of(draft, event, id), held=held)


def strike_text(draft: Draft, event: Event, id: str, text: str) -> None:
    writings.strike(draft, group_of(draft, event, id), text)


def share_projector(draft: Draft, event: Event, shared: bool) -> Event:
    """Make a new projector link, or none. Either way the old one stops working."""
    return draft.put(replace(event, projector_key=draft.new_id() if shared else None))


def note_printed_address(draft: Draft, event: Event, address: str) -> None:
    if event.printed_address != address:
        draft.put(replace(event, printed_address=address))


def _destination(draft: Draft, event: Event, where: Destination) -> Group:
    table_status.require_open(draft, event)
    if where.group is None and event.hosted:
        raise Refusal(Code.INVALID, "A hosted match has one group. Name it.")
    if where.group is None:
        table = lookups.numbered_table(draft, event, where.table)
        table_status.require_not_outgrown(draft, event, table.number)
        return seating.group_for_arrival(draft, event, table)
    group = group_of(draft, event, where.group)
    if group.phase != "waiting":
        raise Refusal(Code.NOT_READY, "This group is no longer waiting.")
    table_status.require_not_outgrown(draft, event, group.table_number)
    return group
