"""The API by which an account makes a token for its programs, and ends it."""

from secrets import token_urlsafe

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.errors import Code, Refusal
from rooms.core.draft import Draft
from rooms.people import rate_limits, tokens
from rooms.people.callers import SERVICE_ACCOUNTS, Caller
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller, sign_in_id


async def issue(request: Request) -> Response:
    # With a letter first, no command line takes it for an option.
    token = f"t{token_urlsafe(24)}"

    def command(draft: Draft, caller: Caller) -> None:
        account = caller.require_account()
        if account.id in SERVICE_ACCOUNTS:
            raise Refusal(Code.FORBIDDEN, "Sign in with an account of your own to make a token.")
        rate_limits.spend(draft, rate_limits.REQUESTS, account.id)
        tokens.issue(draft, account, sign_in_id(token))

    await run_as_caller(request, command)
    return json_response({"token": token}, 201)


async def revoke(request: Request) -> Response:
    await run_as_caller(request, lambda draft, who: tokens.revoke(draft, who.require_account()))
    return Response(status_code=204)


routes = [
    Route("/api/token", issue, methods=["POST"]),
    Route("/api/token", revoke, methods=["DELETE"]),
]
