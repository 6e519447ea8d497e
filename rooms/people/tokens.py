"""The one token with which an account's programs act as it. It arrives here already hashed."""

from msgspec.structs import replace

from rooms.core.draft import Draft, Records
from rooms.people import accounts
from rooms.people.callers import Credentials, identify
from rooms.records import DAY, Player, SignIn

LASTS_DAYS = 365


def issue(draft: Draft, account: Player, sign_in_id: str) -> None:
    """It takes the place of an earlier one."""
    account = draft.put(replace(revoke(draft, account), token=sign_in_id))
    accounts.sign_in(draft, account, sign_in_id, seconds=LASTS_DAYS * DAY)


def revoke(draft: Draft, account: Player) -> Player:
    if account.token:
        accounts.sign_out(draft, Credentials((account.token,)))
    return draft.put(replace(account, token=None))


def expiry(records: Records, account: Player) -> float | None:
    """When the account's token ends, or None if it has none that works."""
    if account.token and identify(records, Credentials((account.token,))).account:
        return records.get(SignIn, account.token).expires_at
    return None
