"""What a caller may command: their own event, their own game and their own seat."""

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.draft import Records
from rooms.people.callers import SERVICE_ACCOUNTS, Caller, keeps_own_events
from rooms.records import Event, Game, Group, Player


def own_event(records: Records, caller: Caller, code: str, *, or_admin: bool = False) -> Event:
    """The event with this code, if the caller organizes it. `or_admin` adds others' hosted ones."""
    caller.require_account()
    event = records.find(Event, code)
    if not event or event.deleted:
        raise Refusal(Code.NOT_FOUND, "There is no such event. It may have been deleted.")
    if not (caller.organizes(event) or (or_admin and caller.is_admin)):
        raise Refusal(Code.FORBIDDEN, "Only the event's organizer can do that.")
    return event


def require_owner(caller: Caller, event: Event) -> None:
    """Refuse a helper."""
    if not caller.owns(event):
        raise Refusal(Code.FORBIDDEN, "A helper cannot do that. Ask the event's organizer.")


def deletable_event(records: Records, caller: Caller, code: str) -> Event:
    """The event with this code, for its organizer. An admin may delete a hosted match too."""
    event = own_event(records, caller, code, or_admin=True)
    if not caller.is_admin:
        require_owner(caller, event)
    return event


def own_game(records: Records, caller: Caller, id: str) -> Game:
    """The game with this id, if the caller is one of its members."""
    account = caller.require_account()
    game = lookups.find_game(records, id)
    if account.id not in game.members:
        raise Refusal(Code.FORBIDDEN, "Only the game's members can do that.")
    return game


def managed_game(records: Records, caller: Caller, id: str) -> Game:
    """The game with this id, for an admin, or for a member if it was uploaded."""
    account, game = caller.require_account(), records.find(Game, id)
    if not (game and game.uploaded and account.id in game.members):
        caller.require_admin()
    return lookups.find_game(records, id)


def triable_game(records: Records, caller: Caller, id: str) -> Game:
    """The game with this id, for a member, or for an admin if it was uploaded."""
    caller.require_account()
    game = lookups.find_game(records, id)
    if caller.is_admin and game.uploaded:
        return game
    own_game(records, caller, id)
    if game.taken_down:
        raise Refusal(Code.FORBIDDEN, "An admin has taken this game down.")
    return game


def own_seat(records: Records, caller: Caller, group_id: str) -> tuple[Group, int]:
    """The group with this id and the caller's seat in it, if they have one."""
    player = caller.require_player()
    group = lookups.find_group(records, group_id)
    seat = group.seat_of(player.id)
    if seat is None:
        raise Refusal(Code.FORBIDDEN, "You have no seat in this group.")
    return group, seat


def own_events(records: Records, account: Player) -> list[Event]:
    """The open events that an account organizes or helps at, newest first."""
    owners = [account] if keeps_own_events(account) else []
    if account.admin:
        owners += records.find_all(Player, SERVICE_ACCOUNTS)
    ids = dict.fromkeys([*(id for owner in owners for id in owner.events), *account.helping])
    return sorted(records.get_all(Event, ids), key=lambda event: -event.opened_at)
