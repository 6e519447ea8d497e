"""Keeps the requests of an address within its share, whatever they ask for."""

import asyncio
import types
from collections.abc import Awaitable, Callable, Generator
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from protocol.errors import TooFast
from server.http.responses import json_response
from server.i18n.languages import language_of
from server.realtime.shares import SCOPE_KEY, Share, Shares

REQUEST_SECONDS = 0.00003
WAIT_SECONDS = 0.0002
"""Are charged for what cannot be timed from here. Most waits are for a trip to the store."""

RETRY_SECONDS = 10


class SharingMiddleware:
    def __init__(self, app: ASGIApp, shares: Shares) -> None:
        self._app = app
        self._shares = shares

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        share = scope[SCOPE_KEY] = self._shares.of(scope["client"][0] if scope["client"] else "")
        if not share.is_full:
            await _turn(share)
            share.charge(REQUEST_SECONDS)
            await in_turns(self._app(scope, receive, send), share)
        # A socket that is not accepted is refused.
        elif scope["type"] == "http":
            await _refusal(scope)(scope, receive, send)
        return None


def too_much_at_once() -> TooFast:
    return TooFast("Too much at once from this network. Wait {seconds} s.", RETRY_SECONDS)


@types.coroutine
def in_turns(work: Awaitable[None], share: Share) -> Generator[Any, None, None]:
    """Await `work`. Each stretch between its waits is charged, and begins only within the share."""
    steps = work.__await__()
    resume: Callable[[Any], Any] = steps.send
    value: BaseException | None = None
    while True:
        began = share.clock()
        try:
            awaited = resume(value)
        except StopIteration:
            return
        finally:
            value = None
            share.charge(share.clock() - began)
        try:
            share.charge(WAIT_SECONDS)
            yield awaited
            yield from _turn(share).__await__()
            resume = steps.send
        except BaseException as error:
            # Such as a cancellation, which is the work's to handle.
            resume, value = steps.throw, error


async def _turn(share: Share) -> None:
    if share.must_wait:
        turn = asyncio.Event()
        share.join_line(turn.set)
        await turn.wait()


def _refusal(scope: Scope) -> ASGIApp:
    refusal = too_much_at_once()
    message = language_of(HTTPConnection(scope)).explain(refusal)
    response = json_response({"code": refusal.code, "message": message}, 429)
    response.headers["retry-after"] = str(refusal.seconds)
    return response
