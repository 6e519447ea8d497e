"""Sitting down: who may, and in which group."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.snapshots import Reason
from rooms.core import lookups
from rooms.core.draft import Draft, Records
from rooms.lobby import groups, latecomers, starting, table_status, ushering
from rooms.naming import names
from rooms.people import accounts
from rooms.records import ROOM, Alias, Departure, Event, Group, Player, Table


def group_for_arrival(draft: Draft, event: Event, table: Table) -> Group:
    """The oldest waiting group with a free seat, or else a new group."""
    if event.rounds:
        raise Refusal(Code.FORBIDDEN, "At this event, each round makes the groups.")
    return oldest_with_free_seat(draft, table) or groups.open_group(draft, event, table)


def oldest_with_free_seat(records: Records, table: Table) -> Group | None:
    id = next((group for group, free in table.waiting.items() if free), None)
    return records.get(Group, id) if id else None


def sit(draft: Draft, player: Player, code: str, offer: str | None = None) -> Group:
    """Seat a player at the table or room with this code. A repeat gives the same seat."""
    table = lookups.find_table(draft, code)
    if not table.is_room and (group := seat_at(draft, player, table)):
        return group
    table = lookups.live_table(draft, code)
    event = draft.get(Event, table.event)
    if table.is_room:
        return _sit_in_room(draft, event, player, offer)
    require_may_sit(draft, event, player, table.number)
    held = _held_for(draft, player, table)
    running = None if held else latecomers.match_to_join(draft, event, table, player.id)
    if joined := latecomers.try_to_join(draft, event, running, player):
        return joined
    if event.hosted and not held:
        _require_room_at_hosted_match(event, table, player)
    return take_seat(draft, event, held or group_for_arrival(draft, event, table), player)


def new_guest(draft: Draft, code: str, name: str | None, sign_in_id: str) -> Player:
    """Create a guest for the table with this code, under a typed or a generated name."""
    # The table speaks first: no name would help at one that is closed to guests.
    event = draft.get(Event, lookups.live_table(draft, code).event)
    if not (name or "").strip():
        _require_guests_welcome(event)
    generated = names.generate(draft.chance) if event.names == "generated" else None
    guest = accounts.create_guest(draft, generated or name, sign_in_id)
    if generated == guest.name:
        draft.put(Alias(id=groups.alias_id(event.id, guest.id), name=guest.name))
    return guest


def seat_at(records: Records, player: Player, table: Table) -> Group | None:
    """The lobby or the running match in which a player already sits at this table, or room."""
    if table.is_room:
        return next(reversed(_groups_at_event(records, player, table.event)), None)
    groups = records.find_all(Group, filter(None, [player.lobby, player.matches.get(table.id)]))
    here = (group for group in groups if group.live and group.table == table.id)
    return next((group for group in here if player.id in group.players), None)


def is_expected(records: Records, event: Event, table: Table, player: Player) -> bool:
    """Whether a hosted match that seats no strangers would still seat this player."""
    hosts = player.id == event.organizer and not table.waiting
    return hosts or bool(seat_at(records, player, table) or _held_for(records, player, table))


def require_may_sit(records: Records, event: Event, player: Player, number: int = ROOM) -> None:
    """Refuse unless the table seats people now, and this player may be one of them."""
    table_status.require_open(records, event, number)
    require_not_removed(event, player)
    if player.guest:
        _require_guests_welcome(event)


def require_not_removed(event: Event, player: Player | None) -> None:
    if player and player.id in event.removed:
        raise Refusal(Code.FORBIDDEN, "The organizer has removed you from this event.")


def take_seat(
    draft: Draft, event: Event, group: Group, player: Player, reason: Reason = "left"
) -> Group:
    """Seat a player in this group, and start it if it is then full.

    A player waits in one lobby at most, so they leave any other, for `reason`.
    """
    if player.lobby:
        # Only a player who was moved follows: another tab must not jump to a new table.
        departure = Departure(reason, group.id if reason == "moved" else None)
        groups.remove_player(draft, draft.get(Group, player.lobby), player.id, departure)
    if event.bots_after_seconds:
        group = replace(group, deadline=draft.now + event.bots_after_seconds)
    return starting.start_if_full(draft, event, groups.add_player(draft, group, player))


def fill_with_bots(draft: Draft, event: Event, group: Group, most: int | None = None) -> Group:
    """Give bots the group's free and held seats, or at `most` that many."""
    group = replace(group, held_for=(), deadline=None)
    for _ in range(event.played_at(group.table_number).seats - len(group.seats))[:most]:
        group = groups.add_bot(draft, group)
    return starting.start_if_full(draft, event, groups.save(draft, group))


def _sit_in_room(draft: Draft, event: Event, player: Player, offer: str | None) -> Group:
    """Seat a player where a seat is needed, unless they have one that will do, or one is held."""

    def will_do(number: int) -> bool:
        return offer in (None, ushering.offer_id(event, number))

    own = _groups_at_event(draft, player, event.id)
    if fitting := [group for group in own if will_do(group.table_number)]:
        return fitting[-1]
    require_may_sit(draft, event, player)
    last = player.last_seat
    table = draft.find(Table, event.tables.get(last.table_number)) if last else None
    if not (table and will_do(table.number) and _held_for(draft, player, table)):
        table = ushering.table_in_need(draft, event, offer, player.id)
    return sit(draft, player, table.id)


def _groups_at_event(records: Records, player: Player, event: str) -> list[Group]:
    return [group for group in lookups.live_groups(records, player) if group.event == event]


def _held_for(records: Records, player: Player, table: Table) -> Group | None:
    last_match = records.find(Group, player.matches.get(table.id))
    again = records.find(Group, last_match.again) if last_match else None
    return again if again and player.id in again.held_for else None


def _require_room_at_hosted_match(event: Event, table: Table, player: Player) -> None:
    """It does not overflow: only its host opens a group."""
    if any(table.waiting.values()):
        return
    if table.waiting:
        raise Refusal(Code.LIMIT, "This match is full.")
    if player.id != event.organizer:
        raise Refusal(Code.NOT_READY, "This match has begun or is over. Ask its host for another.")


def _require_guests_welcome(event: Event) -> None:
    if event.access == "signed_in":
        raise Refusal(Code.SIGN_IN_REQUIRED, "This event is for people who are signed in.")
