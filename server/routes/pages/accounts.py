"""Signing up, in and out, passwords, and the links that the server prints when it starts."""

from collections.abc import Awaitable, Callable
from functools import partial
from secrets import token_urlsafe
from typing import NamedTuple

import structlog
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.errors import Code, Refusal, TooFast
from rooms.core.draft import Draft
from rooms.naming import names
from rooms.people import accounts, administration, rate_limits, rehashing
from rooms.people.callers import DEMO_ORGANIZER, Caller
from rooms.records import Account, Player
from server.http import passwords, responses, sign_ins
from server.http.bodies import read_form
from server.http.context import address_of, settings_of, worker_of
from server.http.rendering import current_path, next_path, render
from server.http.responses import redirect
from server.http.sign_ins import ACCOUNT_COOKIE, GUEST_COOKIE, run_as_caller
from server.i18n.languages import language_of
from server.realtime.shares import share_of

log = structlog.get_logger()


class AccountForm(NamedTuple):
    name: str
    password: str
    current_password: str
    someone_else: bool
    sign_in_id: str
    """For the sign-in that a successful form ends with."""
    line: passwords.HashQueue


def setup_path(secret: bytes) -> str:
    return f"/setup/{sign_ins.derive_token(secret, 'first admin')}"


def demo_path(secret: bytes, event: str) -> str:
    return f"/demo/{event}/{sign_ins.derive_token(secret, f'demo {event}')}"


async def sign_in_page(request: Request) -> Response:
    async def submit(form: AccountForm) -> None:
        worker = worker_of(request)
        account = await worker.run(lambda draft: accounts.find_account(draft, form.name))
        if not account or not (hashed := await _verify(request, form.line, account, form.password)):
            raise accounts.wrong_password()

        def command(draft: Draft) -> None:
            holder = accounts.holder_of_verified(draft, rehashing.rehash(draft, account, hashed))
            accounts.sign_in(draft, holder, form.sign_in_id)

        await worker.run(command)

    return await _account_form(request, "sign-in", submit)


async def sign_up_page(request: Request) -> Response:
    async def submit(form: AccountForm) -> None:
        names.clean(form.name)
        hashed = await form.line.hash_new(form.password)
        await run_as_caller(
            request,
            lambda draft, caller: accounts.sign_up(
                draft,
                form.name,
                hashed,
                form.sign_in_id,
                None if form.someone_else else caller.guest,
            ),
        )

    return await _account_form(request, "sign-up", submit)


async def setup_page(request: Request) -> Response:
    worker = worker_of(request)
    _require_path(request, setup_path(worker.secret))
    await worker.run(accounts.site_without_admin)

    async def submit(form: AccountForm) -> None:
        hashed = await form.line.hash_new(form.password)
        await worker.run(
            lambda draft: accounts.create_first_admin(draft, form.name, hashed, form.sign_in_id)
        )
        log.info("first admin created")

    return await _account_form(request, "setup", submit)


async def password_page(request: Request) -> Response:
    player = await run_as_caller(request, lambda _, caller: caller.require_account())

    async def submit(form: AccountForm) -> None:
        worker = worker_of(request)
        account = await worker.run(lambda draft: administration.account_of(draft, player))
        if not await _verify(request, form.line, account, form.current_password):
            raise Refusal(Code.FORBIDDEN, "That is not your current password.")
        hashed = await form.line.hash_new(form.password)
        await run_as_caller(
            request,
            lambda draft, caller: administration.set_password(
                draft, caller.require_account(), hashed, form.sign_in_id
            ),
        )

    return await _account_form(request, "password", submit, player.name)


async def reset_page(request: Request) -> Response:
    worker = worker_of(request)
    holder = partial(
        administration.holder_of_link, link_id=sign_ins.sign_in_id(request.path_params["key"])
    )

    async def submit(form: AccountForm) -> None:
        hashed = await form.line.hash_new(form.password)
        await worker.run(
            lambda draft: administration.set_password(draft, holder(draft), hashed, form.sign_in_id)
        )

    return await _account_form(request, "reset", submit, (await worker.run(holder)).name)


async def demo_page(request: Request) -> Response:
    event = request.path_params["event"]
    demo = settings_of(request).demo
    _require_path(request, demo_path(worker_of(request).secret, event) if demo else "")
    token = token_urlsafe(24)

    def command(draft: Draft, caller: Caller) -> bool:
        if caller.is_admin:
            return False
        accounts.sign_in(draft, draft.get(Player, DEMO_ORGANIZER), sign_ins.sign_in_id(token))
        return True

    response = redirect(request, f"/events/{event}")
    if await run_as_caller(request, command):
        sign_ins.set_cookie(request, response, ACCOUNT_COOKIE, token)
    return response


async def sign_out(request: Request) -> Response:
    credentials = sign_ins.credentials(request)
    await worker_of(request).run(lambda draft: accounts.sign_out(draft, credentials))
    return _signed_in_as(request, None)


async def _account_form(
    request: Request, mode: str, submit: Callable[[AccountForm], Awaitable[None]], name: str = ""
) -> Response:
    refusal = None
    if request.method == "POST":
        fields, token = await read_form(request), token_urlsafe(24)
        name = name or fields.get("name", "")[: passwords.MAX_TYPED]
        address = address_of(request)
        try:
            with passwords.place_in_line(address, share_of(request.scope).is_played_on) as line:
                await worker_of(request).run(
                    lambda d: rate_limits.spend(d, rate_limits.PASSWORDS, address)
                )
                form = AccountForm(
                    name=name,
                    password=fields.get("password", ""),
                    current_password=fields.get("current_password", ""),
                    someone_else="someone_else" in fields,
                    sign_in_id=sign_ins.sign_in_id(token),
                    line=line,
                )
                await submit(form)
            return _signed_in_as(request, token)
        except Refusal as error:
            refusal = error
    response = await render(
        request,
        "account.html",
        mode=mode,
        name=name,
        error=refusal and language_of(request).explain(refusal),
        next=next_path(request),
        status=responses.refusal_status(refusal) if refusal else 200,
    )
    if isinstance(refusal, TooFast):
        response.headers["retry-after"] = str(refusal.seconds)
    return response


async def _verify(
    request: Request, line: passwords.HashQueue, account: Account, password: str
) -> str | None:
    """Check a password. The try is counted first, so that many at once cannot slip past."""
    worker, who = worker_of(request), f"{account.player}.{address_of(request)}"
    await worker.run(lambda draft: rate_limits.spend(draft, rate_limits.WRONG_PASSWORDS, who))
    hashed = await line.verify(account.password_hash, password)
    if hashed:
        await worker.run(lambda draft: rate_limits.reset(draft, rate_limits.WRONG_PASSWORDS, who))
    return hashed


def _signed_in_as(request: Request, token: str | None) -> Response:
    response = redirect(request, next_path(request))
    sign_ins.set_cookie(request, response, ACCOUNT_COOKIE, token)
    sign_ins.set_cookie(request, response, GUEST_COOKIE, None)
    return response


def _require_path(request: Request, expected: str) -> None:
    if not sign_ins.tokens_match(current_path(request).partition("?")[0], expected):
        raise Refusal(Code.NOT_FOUND, "This link is not valid. Use the one in the server's output.")


routes = [
    Route("/sign-in", sign_in_page, methods=["GET", "POST"]),
    Route("/sign-up", sign_up_page, methods=["GET", "POST"]),
    Route("/sign-out", sign_out, methods=["POST"]),
    Route("/password", password_page, methods=["GET", "POST"]),
    Route("/reset/{key}", reset_page, methods=["GET", "POST"]),
    Route("/setup/{key}", setup_page, methods=["GET", "POST"]),
    Route("/demo/{event}/{key}", demo_page),
]
