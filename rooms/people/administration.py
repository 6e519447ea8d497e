"""What admins do to accounts: new passwords, reset links, and making admins and organizers."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from rooms.core.draft import Draft, Records
from rooms.people import accounts, helpers
from rooms.people.callers import SERVICE_ACCOUNTS
from rooms.records import (
    DAY,
    Account,
    Event,
    Player,
    ResetLink,
    Site,
)

RESET_LINK_SECONDS = DAY


def account_named(records: Records, name: str) -> Player:
    account = accounts.find_account(records, name)
    if not account:
        raise Refusal(Code.NOT_FOUND, "No account has that name.")
    return records.get(Player, account.player)


def find_person(records: Records, id: str) -> Player:
    """The guest or account with this id, unless it is erased or no person's."""
    player = records.find(Player, id)
    if not player or player.erased or id in SERVICE_ACCOUNTS:
        raise Refusal(Code.NOT_FOUND, "There is no such person.")
    return player


def account_of(records: Records, player: Player) -> Account:
    account = accounts.find_account(records, player.name)
    if not account or account.player != player.id:
        raise Refusal(Code.INVALID, "That takes an account with a password.")
    return account


def set_password(draft: Draft, player: Player, password_hash: str, sign_in_id: str) -> None:
    """Set a password and sign in. Every other sign-in and unused reset link ends."""
    draft.put(replace(account_of(draft, player), password_hash=password_hash))
    accounts.sign_in(draft, accounts.sign_out_everywhere(draft, player), sign_in_id)


def make_reset_link(draft: Draft, player: Player, link_id: str) -> None:
    account_of(draft, player)
    expires_at = draft.now + RESET_LINK_SECONDS
    draft.put(
        ResetLink(id=link_id, player=player.id, generation=player.generation, expires_at=expires_at)
    )


def holder_of_link(records: Records, link_id: str) -> Player:
    """The player whose reset link this is, if it is still good."""
    link = records.find(ResetLink, link_id)
    if link and records.now < link.expires_at:
        player = records.get(Player, link.player)
        if player.generation == link.generation:
            return player
    raise Refusal(
        Code.NOT_FOUND, "This link has been used or has expired. Ask an admin for another."
    )


def set_admin(draft: Draft, player: Player, *, admin: bool) -> None:
    account_of(draft, player)
    _change_role(draft, replace(player, admin=admin))
    if admin:
        draft.put(replace(draft.get(Site, accounts.SITE), has_admin=True))


def set_organizer(draft: Draft, player: Player, *, organizer: bool) -> None:
    account_of(draft, player)
    _change_role(draft, replace(player, organizer=organizer))


def require_someone_else(admin: Player, player: Player) -> None:
    """Refuse an admin who acts on their own account, so that one admin is always left."""
    if admin.id == player.id:
        raise Refusal(Code.FORBIDDEN, "Ask another admin to do that to your own account.")


def _change_role(draft: Draft, player: Player) -> None:
    if not draft.put(player).opens_events:
        # Or they could go on running their events through a second account.
        for event in draft.get_all(Event, player.events):
            helpers.dismiss(draft, event, *event.helpers)
