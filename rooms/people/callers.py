"""Who is asking."""

from typing import NamedTuple

from msgspec import Struct

from protocol.errors import Code, Refusal
from rooms.core.draft import Records
from rooms.records import Event, Player, SignIn

OPERATOR = "operator"
"""The id of the admin that `TABLESIDE_ADMIN_TOKEN` acts as."""

DEMO_ORGANIZER = "demo"

SERVICE_ACCOUNTS = (OPERATOR, DEMO_ORGANIZER)
"""No person owns these, so their events are listed for every admin."""


class Credentials(NamedTuple):
    """What came with a request. It is looked up for each command, so signing out acts at once."""

    sign_ins: tuple[str, ...] = ()
    operator: bool = False


class Caller(Struct, frozen=True):
    """Who is asking. One browser can hold both an account and a guest, and then the guest plays."""

    account: Player | None = None
    guest: Player | None = None

    @property
    def player(self) -> Player | None:
        return self.guest or self.account

    @property
    def player_id(self) -> str | None:
        return player.id if (player := self.player) else None

    @property
    def is_admin(self) -> bool:
        return self.account is not None and self.account.admin

    @property
    def opens_events(self) -> bool:
        return self.account is not None and self.account.opens_events

    def organizes(self, event: Event) -> bool:
        """Whether they may steer this event: whoever owns it, and its helpers."""
        return self.owns(event) or (self.account is not None and self.account.id in event.helpers)

    def is_staff(self, event: Event) -> bool:
        """Whether they steer it as its organizer or helper, and not merely as an admin or host."""
        named = self.account is not None and self.account.id in (event.organizer, *event.helpers)
        return named and not event.hosted and self.organizes(event)

    def owns(self, event: Event) -> bool:
        """Whether they have its organizer's rights. Admins do, but a hosted match is its host's."""
        if not self.account:
            return False
        own = event.organizer == self.account.id
        if event.hosted and event.organizer not in SERVICE_ACCOUNTS:
            return own
        return self.account.admin or (own and keeps_own_events(self.account))

    def require_player(self) -> Player:
        if player := self.player:
            return player
        raise Refusal(Code.SIGN_IN_REQUIRED, "Sit down at a table first.")

    def require_account(self) -> Player:
        if self.account:
            return self.account
        if self.guest:
            raise Refusal(Code.FORBIDDEN, "A guest cannot do that. Sign in first.")
        raise Refusal(Code.SIGN_IN_REQUIRED, "Sign in first.")

    def require_organizer(self) -> Player:
        account = self.require_account()
        if not account.opens_events:
            raise Refusal(Code.FORBIDDEN, "Only an organizer or an admin can open an event.")
        return account

    def require_admin(self) -> Player:
        account = self.require_account()
        if not account.admin:
            raise Refusal(Code.FORBIDDEN, "Only an admin can do that.")
        return account


def keeps_own_events(account: Player) -> bool:
    """Whether an account still runs the events that it has opened."""
    return account.opens_events or account.id in SERVICE_ACCOUNTS


def identify(records: Records, credentials: Credentials) -> Caller:
    """Work out who holds these credentials now."""
    account = records.get(Player, OPERATOR) if credentials.operator else None
    guest = None
    for sign_in in [records.find(SignIn, id) for id in credentials.sign_ins]:
        if sign_in and records.now < sign_in.expires_at:
            player = records.get(Player, sign_in.player)
            if player.generation != sign_in.generation:
                continue
            if player.guest:
                guest = player
            else:
                account = player
    return Caller(account, guest)
