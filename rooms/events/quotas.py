"""How much one account may keep in the store, by hosting matches or as an organizer."""

from math import ceil

from msgspec.structs import replace

from protocol import frames
from protocol.codec import encode
from protocol.errors import Code, Refusal
from rooms.core.draft import Draft, Records
from rooms.people import rate_limits
from rooms.records import Event, HostedMatches, Player

MAX_HOSTED = 200
MAX_EVENTS = 50
"""For an organizer. An admin's are not counted."""
MAX_QUESTION_BYTES = 4 * 2**20
"""Seven of the largest questionnaires, or far more ordinary ones than `MAX_HOSTED`."""


def hosted_by(records: Records, account: str) -> HostedMatches:
    return records.find(HostedMatches, account) or HostedMatches(id=account)


def charge(draft: Draft, event: Event) -> None:
    """Count an event against its host or organizer as it now stands, or refuse if too much."""
    if event.hosted:
        _charge_host(draft, event)
    elif _has_quota(organizer := draft.get(Player, event.organizer)):
        _require_room_for_questions(draft.get_all(Event, organizer.events))


def require_room_for_event(organizer: Player) -> None:
    if _has_quota(organizer) and len(organizer.events) >= MAX_EVENTS:
        raise Refusal(
            Code.LIMIT,
            "An organizer can have {limit} events open. Delete one first.",
            limit=MAX_EVENTS,
        )


def charge_tables(draft: Draft, event: Event, count: int) -> None:
    """Count new tables against an organizer. Deleting frees none, since a code is kept for good."""
    if _has_quota(draft.get(Player, event.organizer)):
        rate_limits.spend(draft, rate_limits.NEW_TABLES, event.organizer, count)


def charge_answers(draft: Draft, event: Event, sent: frames.Answer) -> None:
    """Count answers against a host. A pact is kept for good, with them and with the questions."""
    if event.hosted:
        size = len(encode(sent.answers)) + _question_bytes(event)
        rate_limits.spend(draft, rate_limits.PACT_KILOBYTES, event.organizer, ceil(size / 1000))


def release(draft: Draft, event: Event) -> None:
    hosted = hosted_by(draft, event.organizer)
    if event.id not in hosted.sizes:
        return
    if rest := {code: size for code, size in hosted.sizes.items() if code != event.id}:
        draft.put(replace(hosted, sizes=rest))
    else:
        draft.drop(hosted)


def _charge_host(draft: Draft, event: Event) -> None:
    hosted = hosted_by(draft, event.organizer)
    sizes = hosted.sizes | {event.id: _question_bytes(event)}
    if len(sizes) > MAX_HOSTED:
        raise Refusal(
            Code.LIMIT,
            "An account can have {limit} hosted matches open. Each closes after an idle day.",
            limit=MAX_HOSTED,
        )
    if sum(sizes.values()) > MAX_QUESTION_BYTES:
        raise Refusal(
            Code.LIMIT,
            "The questions of an account's hosted matches can take {limit} MiB. "
            "Shorten them, or turn session zero off in an earlier match.",
            limit=MAX_QUESTION_BYTES // 2**20,
        )
    draft.put(replace(hosted, sizes=sizes))


def _require_room_for_questions(events: list[Event]) -> None:
    if sum(map(_question_bytes, events)) > MAX_QUESTION_BYTES:
        raise Refusal(
            Code.LIMIT,
            "The questions of an organizer's events can take {limit} MiB. "
            "Shorten them, or delete an earlier event.",
            limit=MAX_QUESTION_BYTES // 2**20,
        )


def _has_quota(account: Player) -> bool:
    return account.organizer and not account.admin


def _question_bytes(event: Event) -> int:
    return len(encode([event.session_zero, event.table_session_zero]))
