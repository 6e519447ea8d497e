"""A group in its lobby: opening it, seats taken and given up, closing it.

These keep a group, its table and its players in step. Whether a step is allowed is for the caller.
"""

from msgspec.structs import replace

from protocol.snapshots import Reason
from rooms.core import rosters
from rooms.core.changes import emit_for_group
from rooms.core.draft import Draft, Records
from rooms.lobby import gates
from rooms.naming import names
from rooms.play import leases
from rooms.records import DAY, Alias, Departure, Event, Group, LastSeat, Player, Seat, Table

CLOSED_GROUP_SECONDS = DAY


def open_group(draft: Draft, event: Event, table: Table) -> Group:
    """Open an empty group at a table."""
    table = draft.put(replace(table, groups_opened=table.groups_opened + 1))
    group = Group(
        id=draft.new_id(),
        event=event.id,
        game=event.played_at(table.number).game,
        table=table.id,
        table_number=table.number,
        number=table.groups_opened,
        opened_at=draft.now,
    )
    return save(draft, group)


def save(draft: Draft, group: Group) -> Group:
    """Put a waiting group, and its count of free seats at its table."""
    seats = group.size_at(draft.get(Event, group.event))
    rosters.list_waiting(draft, group, max(0, seats - len(group.seats) - len(group.held_for)))
    return draft.put(group)


def add_player(draft: Draft, group: Group, player: Player) -> Group:
    """Give a player the next seat."""
    seat = seat_for(draft, group, replace(player, lobby=group.id))
    held_for = tuple(id for id in group.held_for if id != player.id)
    return _add_seat(draft, replace(group.without_departure(player.id), held_for=held_for), seat)


def seat_for(draft: Draft, group: Group, player: Player) -> Seat:
    """Note that a player has arrived, and make their seat, with their name at this event."""
    note_arrivals(draft, group, [player])
    name = name_at_event(draft, group.event, player)
    return Seat(player.id, names.make_distinct(name, (seat.name for seat in group.seats)))


def note_arrivals(draft: Draft, group: Group, players: list[Player]) -> None:
    for player in players:
        draft.put(replace(player, last_seat=LastSeat(group.event, group.table_number, draft.now)))
    leases.renew(draft, group, [player.id for player in players])


def add_bot(draft: Draft, group: Group) -> Group:
    name = names.make_distinct("Bot", (seat.name for seat in group.seats))
    return _add_seat(draft, group, Seat(None, name, bot=True))


def remove_bot(draft: Draft, group: Group) -> None:
    """Free the seat of the bot that sat down last. With nobody left, the group closes."""
    index = max(index for index, seat in enumerate(group.seats) if seat.bot)
    emit_for_group(draft, group, "left", index)
    group = replace(group, seats=(*group.seats[:index], *group.seats[index + 1 :]))
    if group.seats:
        save(draft, group)
    else:
        close(draft, group, "reset")


def remove_player(draft: Draft, group: Group, player: str, departure: Departure) -> None:
    """Take a player out of a waiting group. Without its last player, the group closes."""
    draft.put(replace(draft.get(Player, player), lobby=None))
    emit_for_group(draft, group, "left", group.seat_of(player))
    gates.on_leave(draft, group, player)
    group = replace(
        group.with_departure(player, departure),
        seats=tuple(seat for seat in group.seats if seat.player != player),
    )
    if group.players:
        save(draft, group)
    else:
        close(draft, group, departure.reason)


def close(draft: Draft, group: Group, reason: Reason) -> None:
    """Close a waiting group, which sends everyone in it back to the join page."""
    leave_lobby(draft, group)
    leases.end(draft, group)
    group = gates.on_close(draft, group)
    deadline = draft.now + CLOSED_GROUP_SECONDS
    draft.put(replace(group, phase="closed", reason=reason, held_for=(), deadline=deadline))


def leave_lobby(draft: Draft, group: Group) -> None:
    """Take a group off its table's list of waiting groups, whether it starts or closes."""
    rosters.unlist(draft, group)
    for player in draft.get_all(Player, group.players):
        draft.put(replace(player, lobby=None))


def alias_id(event: str, player: str) -> str:
    return f"{event}.{player}"


def known_name(records: Records, event: str, player: Player) -> str:
    """The name under which a player has sat at this event."""
    alias = records.find(Alias, alias_id(event, player.id))
    return alias.name if alias else player.name


def name_at_event(draft: Draft, event: str, player: Player) -> str:
    """The same, but made up now if the event's names are generated and they have none."""
    alias = draft.find(Alias, alias_id(event, player.id))
    if not alias and draft.get(Event, event).names == "generated":
        alias = draft.put(Alias(id=alias_id(event, player.id), name=names.generate(draft.chance)))
    return alias.name if alias else player.name


def _add_seat(draft: Draft, group: Group, seat: Seat) -> Group:
    emit_for_group(draft, group, "seated", len(group.seats))
    return save(draft, replace(group, seats=(*group.seats, seat)))
