"""A one-time code that gives a guest's seat to another device."""

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.draft import Draft, Records
from rooms.naming.codes import new_code, read_code
from rooms.people import accounts
from rooms.people.callers import Caller
from rooms.records import Event, Group, Handover, Player

LENGTH = 8
"""Two more than a table's code, so that one field can take both."""

LASTS_SECONDS = 12 * 60 * 60


def offer(draft: Draft, caller: Caller, group_id: str, player_id: str | None) -> Handover:
    """Make a code for a seat. A player may for their own, and the organizer for anyone's."""
    asking = caller.require_player()
    group = lookups.find_group(draft, group_id)
    event = draft.get(Event, group.event)
    player_id = player_id or asking.id
    if player_id != asking.id and (event.hosted or not caller.organizes(event)):
        raise Refusal(Code.FORBIDDEN, "Only the event's organizer can do that.")
    # Like a host, they must not be able to look at another's hand.
    if player_id != asking.id and asking.id in group.players:
        raise Refusal(Code.FORBIDDEN, "You play in this group, so ask a helper to do that.")
    if not group.live or player_id not in group.players:
        raise Refusal(Code.NOT_FOUND, "That player has no seat in this group.")
    player = draft.get(Player, player_id)
    if not player.guest:
        raise Refusal(Code.INVALID, "An account needs no code: sign in on the other device.")
    handover = Handover(
        id=new_code(draft.chance, LENGTH),
        event=event.id,
        player=player.id,
        generation=player.generation,
        expires_at=draft.now + LASTS_SECONDS,
    )
    return draft.put(handover)


def find_seat(records: Records, typed_code: str) -> tuple[Group, Player] | None:
    """The group and the player that a code stands for, if it is still good."""
    handover = records.find(Handover, read_code(typed_code))
    if not handover or records.now >= handover.expires_at:
        return None
    player = records.get(Player, handover.player)
    # By the event and not the group, since they may have been moved.
    seats = [each for each in lookups.live_groups(records, player) if each.event == handover.event]
    return (seats[-1], player) if seats and player.generation == handover.generation else None


def take_over(draft: Draft, player: Player, sign_in_id: str) -> None:
    """Sign the player in on the new device. The old one is signed out, and all codes are spent."""
    accounts.sign_in(draft, accounts.sign_out_everywhere(draft, player), sign_in_id)
