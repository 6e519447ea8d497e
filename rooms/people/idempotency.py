"""Carries an HTTP request out once, however often a finger or the network repeats it."""

from collections.abc import Callable

from rooms.core.draft import Draft
from rooms.records import DoneRequest

REMEMBERED_SECONDS = 60 * 60


def once(draft: Draft, request_id: str | None, act: Callable[[], str]) -> str:
    """Call `act`, or for a repeat return the id that it returned. No `request_id`, no memory."""
    if (done := result_of(draft, request_id)) is not None:
        return done
    result = act()
    if request_id:
        expires_at = draft.now + REMEMBERED_SECONDS
        draft.put(DoneRequest(id=request_id, result=result, expires_at=expires_at))
    return result


def result_of(draft: Draft, request_id: str | None) -> str | None:
    """What an earlier request with this id returned, if there was one."""
    done = draft.find(DoneRequest, request_id)
    return done.result if done else None
