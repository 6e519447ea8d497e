"""A one-time code that gives a guest's seat to another device."""

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.draft import Draft, Records
from rooms.naming.codes import new_code, read_code
from rooms.people import accounts
from rooms.people.callers import Caller
from rooms.records import Event, Group, Handover, Player, Table, Tournament

LENGTH = 8
"""Two more than a table's code, so that one field can take both."""

LASTS_SECONDS = 12 * 60 * 60

Place = Group | Table
"""Where a seat is: in a group, or between rounds on the list that a table's code leads to."""


def offer(draft: Draft, caller: Caller, group_id: str, player_id: str | None) -> Handover:
    """Make a code for a seat. A player may for their own, and the organizer for anyone's."""
    asking = caller.require_player()
    group = lookups.find_group(draft, group_id)
    event = draft.get(Event, group.event)
    player_id = player_id or asking.id
    _require_may_offer(caller, event, player_id, [group])
    if not group.live or player_id not in group.players:
        raise Refusal(Code.NOT_FOUND, "That player has no seat in this group.")
    return _make(draft, event, draft.get(Player, player_id), group.table)


def offer_entry(draft: Draft, caller: Caller, table: Table, player_id: str) -> Handover:
    """The same for someone who has joined an event's rounds, whether or not they play just now."""
    event, player = draft.get(Event, table.event), draft.find(Player, player_id)
    _require_may_offer(caller, event, player_id, _groups_at(draft, event.id, player))
    if not player or not _is_entrant(draft, event.id, player_id):
        raise Refusal(Code.NOT_FOUND, "That player has not joined this event.")
    return _make(draft, event, player, table.id)


def find_seat(records: Records, typed_code: str) -> tuple[Place, Player] | None:
    """The place and the player that a code stands for, if it is still good."""
    handover = records.find(Handover, read_code(typed_code))
    if not handover or records.now >= handover.expires_at:
        return None
    player = records.get(Player, handover.player)
    if player.generation != handover.generation:
        return None
    # By the event and not the group, since they may have been moved.
    if groups := _groups_at(records, handover.event, player):
        return groups[-1], player
    if _is_entrant(records, handover.event, player.id):
        return records.get(Table, handover.table), player
    return None


def name_at(records: Records, place: Place, player: Player) -> str:
    if isinstance(place, Group):
        return next(seat.name for seat in place.seats if seat.player == player.id)
    return records.get(Tournament, place.event).entrants[player.id].name


def take_over(draft: Draft, player: Player, sign_in_id: str) -> None:
    """Sign the player in on the new device. The old one is signed out, and all codes are spent."""
    accounts.sign_in(draft, accounts.sign_out_everywhere(draft, player), sign_in_id)


def _require_may_offer(caller: Caller, event: Event, player: str, groups: list[Group]) -> None:
    if player == caller.require_player().id:
        return
    if event.hosted or not caller.organizes(event):
        raise Refusal(Code.FORBIDDEN, "Only the event's organizer can do that.")
    # Like a host, they must not be able to look at another's hand.
    if any(caller.player_id in group.players for group in groups):
        raise Refusal(Code.FORBIDDEN, "You play in this group, so ask a helper to do that.")


def _make(draft: Draft, event: Event, player: Player, table: str) -> Handover:
    if not player.guest:
        raise Refusal(Code.INVALID, "An account needs no code: sign in on the other device.")
    handover = Handover(
        id=new_code(draft.chance, LENGTH),
        event=event.id,
        table=table,
        player=player.id,
        generation=player.generation,
        expires_at=draft.now + LASTS_SECONDS,
    )
    return draft.put(handover)


def _groups_at(records: Records, event: str, player: Player | None) -> list[Group]:
    groups = lookups.live_groups(records, player) if player else []
    return [group for group in groups if group.event == event]


def _is_entrant(records: Records, event: str, player: str) -> bool:
    tournament = records.find(Tournament, event)
    entrant = tournament.entrants.get(player) if tournament else None
    return entrant is not None and entrant.status != "removed"
