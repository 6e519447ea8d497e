"""An event's helpers: accounts that steer it beside its organizer."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from rooms.core.draft import Draft
from rooms.records import Event, Player

MAX_HELPERS = 20


def add(draft: Draft, event: Event, account: Player) -> Event:
    """Name an account as a helper, and list the event among theirs."""
    if event.hosted:
        raise Refusal(Code.FORBIDDEN, "A hosted match stays with its host.")
    if account.id == event.organizer:
        raise Refusal(Code.INVALID, "That account is the event's organizer.")
    if account.id in event.helpers:
        return event
    if len(event.helpers) >= MAX_HELPERS:
        raise Refusal(Code.LIMIT, "An event can have at most {limit} helpers.", limit=MAX_HELPERS)
    draft.put(replace(account, helping=(*account.helping, event.id)))
    return draft.put(replace(event, helpers=(*event.helpers, account.id)))


def dismiss(draft: Draft, event: Event, *ids: str) -> Event:
    """These are helpers no more. An id that is no helper's is passed over."""
    if not (leaving := [id for id in event.helpers if id in ids]):
        return event
    unlist(draft, event, *leaving)
    return draft.put(replace(event, helpers=tuple(id for id in event.helpers if id not in ids)))


def unlist(draft: Draft, event: Event, *ids: str) -> None:
    """Take the event off these helpers' lists."""
    for helper in draft.get_all(Player, ids):
        draft.put(replace(helper, helping=tuple(id for id in helper.helping if id != event.id)))
