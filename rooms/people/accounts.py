"""Accounts, guests and their sign-ins. Passwords and tokens arrive here already hashed."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.plain_text import fold
from rooms.core.draft import Draft, Records
from rooms.naming import names
from rooms.people.callers import OPERATOR, Credentials, identify
from rooms.records import DAY, Account, Player, SignIn, Site

GUEST_SIGN_IN_SECONDS = 7 * DAY
ACCOUNT_SIGN_IN_SECONDS = 30 * DAY

SITE = "this"


def open_site(draft: Draft) -> Site:
    """Make the server's secret on its first start."""
    if site := draft.find(Site, SITE):
        return site
    draft.put(Player(id=OPERATOR, name="Operator", guest=False, admin=True))
    return draft.put(Site(id=SITE, secret=draft.chance.token(32)))


def find_account(records: Records, name: str) -> Account | None:
    return records.find(Account, fold(name))


def sign_up(
    draft: Draft, typed_name: str, password_hash: str, sign_in_id: str, guest: Player | None = None
) -> Player:
    """Create an account and sign it in. A `guest` becomes it, keeping their seat and matches."""
    name = names.clean(typed_name)
    if find_account(draft, name):
        raise Refusal(Code.INVALID, "That name is taken. Choose another, or sign in.")
    player = guest or Player(id=draft.new_id(), name=name)
    player = sign_out_everywhere(draft, replace(player, name=name, guest=False))
    draft.put(Account(id=fold(name), player=player.id, password_hash=password_hash))
    sign_in(draft, player, sign_in_id)
    return player


def create_first_admin(draft: Draft, name: str, password_hash: str, sign_in_id: str) -> Player:
    draft.put(replace(site_without_admin(draft), has_admin=True))
    return draft.put(replace(sign_up(draft, name, password_hash, sign_in_id), admin=True))


def site_without_admin(records: Records) -> Site:
    """The site's record. Refuses once it has had its first admin."""
    site = records.get(Site, SITE)
    if site.has_admin:
        raise Refusal(Code.FORBIDDEN, "This link has been used already. Sign in instead.")
    return site


def create_guest(draft: Draft, typed_name: str | None, sign_in_id: str) -> Player:
    """Create a guest and sign them in. The same sign-in gives the same guest: a tap repeats."""
    if earlier := identify(draft, Credentials((sign_in_id,))).guest:
        return earlier
    guest = draft.put(Player(id=draft.new_id(), name=names.clean(typed_name)))
    sign_in(draft, guest, sign_in_id)
    return guest


def holder_of_verified(records: Records, verified: Account) -> Player:
    """The holder of an account whose password was verified. Refuses if it has changed since."""
    if records.find(Account, verified.id) != verified:
        raise wrong_password()
    return records.get(Player, verified.player)


def wrong_password() -> Refusal:
    return Refusal(Code.SIGN_IN_REQUIRED, "That name and password do not go together.")


def sign_in(draft: Draft, player: Player, sign_in_id: str, seconds: float | None = None) -> None:
    lasts = seconds or (GUEST_SIGN_IN_SECONDS if player.guest else ACCOUNT_SIGN_IN_SECONDS)
    draft.put(
        SignIn(
            id=sign_in_id,
            player=player.id,
            generation=player.generation,
            expires_at=draft.now + lasts,
        )
    )


def sign_out_everywhere(draft: Draft, player: Player) -> Player:
    return draft.put(replace(player, generation=player.generation + 1))


def sign_out(draft: Draft, credentials: Credentials) -> None:
    """End the sign-ins that came with a request."""
    for id in credentials.sign_ins:
        if found := draft.find(SignIn, id):
            draft.drop(found)
