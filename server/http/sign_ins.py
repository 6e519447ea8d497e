"""Tokens, and the cookies and headers that carry them."""

import hmac
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from starlette.requests import HTTPConnection
from starlette.responses import Response

from rooms.core.draft import Draft
from rooms.people.accounts import ACCOUNT_SIGN_IN_SECONDS, GUEST_SIGN_IN_SECONDS
from rooms.people.callers import Caller, Credentials
from rooms.records import DAY
from server.http.context import settings_of, worker_of
from server.i18n import languages
from server.realtime.shares import share_of

ACCOUNT_COOKIE = "tableside_account"
GUEST_COOKIE = "tableside_guest"
CHECK_COOKIE = "tableside_check"

_LASTS = {
    ACCOUNT_COOKIE: ACCOUNT_SIGN_IN_SECONDS,
    GUEST_COOKIE: GUEST_SIGN_IN_SECONDS,
    CHECK_COOKIE: 600,
    languages.COOKIE: 365 * DAY,
}

T = TypeVar("T")


def sign_in_id(token: str) -> str:
    """The id under which a token's sign-in is stored."""
    return sha256(token.encode()).hexdigest()[:32]


def derive_token(secret: bytes, purpose: str) -> str:
    """A token that every worker can work out, and nobody else."""
    return hmac.digest(secret, purpose.encode(), sha256).hex()[:32]


def tokens_match(offered: str, expected: str) -> bool:
    return hmac.compare_digest(offered.encode(), expected.encode())


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def own_token(connection: HTTPConnection, *, guest: bool) -> str:
    """The token by which a request's player is known."""
    # Either cookie can hold either kind of token.
    order = (GUEST_COOKIE, ACCOUNT_COOKIE) if guest else (ACCOUNT_COOKIE, GUEST_COOKIE)
    return next(filter(None, [bearer_token(connection), *map(connection.cookies.get, order)]))


def credentials(connection: HTTPConnection) -> Credentials:
    """A request's bearer token, or else its cookies."""
    token = bearer_token(connection)
    if token is None:
        tokens = map(connection.cookies.get, (ACCOUNT_COOKIE, GUEST_COOKIE))
        return Credentials(tuple(sign_in_id(token) for token in tokens if token))
    admin_token = settings_of(connection).admin_token
    if admin_token and tokens_match(token, admin_token):
        return Credentials(operator=True)
    return Credentials((sign_in_id(token),))


async def run_as_caller(connection: HTTPConnection, command: Callable[[Draft, Caller], T]) -> T:
    """Run a command, which is told who made the request."""
    share = share_of(connection.scope)

    def metered(draft: Draft, caller: Caller) -> T:
        began = share.clock()
        try:
            return command(draft, caller)
        finally:
            share.charge(share.clock() - began)

    return await worker_of(connection).run_as(credentials(connection), metered)


def set_cookie(
    connection: HTTPConnection, response: Response, name: str, token: str | None
) -> None:
    """Set one of our cookies, or without a token remove it."""
    settings = settings_of(connection)
    # A server with an https address may still be opened directly, over plain http.
    origin = (
        connection.headers.get("origin") or settings.public_url or f"{connection.scope['scheme']}:"
    )
    response.set_cookie(
        name,
        token or "",
        max_age=_LASTS[name] if token else 0,
        path=settings.root or "/",
        secure=origin.startswith("https:"),
        httponly=True,
        samesite="lax",
    )
