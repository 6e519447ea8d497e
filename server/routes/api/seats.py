"""Getting a seat: by sitting down, or by taking one over from another device."""

from functools import partial
from secrets import token_urlsafe

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import requests
from protocol.errors import Code, Refusal
from rooms.core.draft import Draft
from rooms.lobby import seating
from rooms.people import handovers, rate_limits
from rooms.people.callers import Caller
from rooms.people.idempotency import once
from rooms.records import Event, Group, Handover, Player
from rooms.rounds import entrants
from server.http import sign_ins
from server.http.bodies import read_json, request_id
from server.http.context import address_of, worker_of
from server.http.rendering import phone_address
from server.http.responses import json_response
from server.http.sign_ins import ACCOUNT_COOKIE, GUEST_COOKIE, run_as_caller
from server.realtime.shares import share_of


async def sit(request: Request) -> Response:
    asked = await read_json(request, requests.Sit)
    secret, address = worker_of(request).secret, address_of(request)
    new_token = (
        sign_ins.derive_token(secret, f"guest {asked.id}") if asked.id else token_urlsafe(24)
    )

    def take_place(draft: Draft, event: Event, player: Player, code: str) -> Group | None:
        if event.rounds:
            return entrants.enter(draft, player, code)
        return seating.sit(draft, player, code, asked.offer)

    def command(draft: Draft, caller: Caller) -> tuple[Group | None, str, Player | None, Event]:
        table = rate_limits.find_table(draft, address, request.path_params["code"])
        event = draft.get(Event, table.event)
        if caller.player and not asked.someone_else:
            group = take_place(draft, event, caller.player, table.id)
            return group, caller.player.id, caller.player, event
        seating.require_not_removed(event, caller.player)
        if not caller.is_admin:
            rate_limits.spend(draft, rate_limits.NEW_GUESTS, f"{address}.{event.id}")
        guest = seating.new_guest(draft, table.id, asked.name, sign_ins.sign_in_id(new_token))
        return take_place(draft, event, guest, table.id), guest.id, None, event

    group, player, known, event = await run_as_caller(request, command)
    seat = {"group": group and group.id, "table": group and group.table_number, "player": player}
    if known:
        cookie = GUEST_COOKIE if known.guest else ACCOUNT_COOKIE
        token = sign_ins.bearer_token(request) or request.cookies[cookie]
        return json_response(seat | {"token": token})
    share_of(request.scope).note_new_guest()
    response = json_response(seat | {"token": new_token})
    return as_guest(request, response, new_token, event)


async def offer_seat(request: Request) -> Response:
    asked = await read_json(request, requests.OfferSeat)

    def command(draft: Draft, caller: Caller) -> Handover:
        rate_limits.spend(draft, rate_limits.REQUESTS, caller.require_player().id)
        return handovers.offer(draft, caller, request.path_params["group"], asked.player)

    code = (await run_as_caller(request, command)).id
    return json_response({"code": code, "url": f"{phone_address(request)}/seat/{code}"}, 201)


async def take_seat_over(request: Request) -> Response:
    group, event, token = await take_over(request)
    return as_guest(request, json_response({"group": group.id, "token": token}), token, event)


async def take_over(request: Request) -> tuple[Group, Event, str]:
    """Take over the seat whose code is in the path. Returns its group, event and new token.

    A repeat of the request gets the same token, since the first reply may never have arrived.
    """
    id = request_id(request)
    secret = worker_of(request).secret
    token = sign_ins.derive_token(secret, f"seat {id}") if id else token_urlsafe(24)

    def take(draft: Draft) -> str:
        group, player = offered_seat(draft, request)
        handovers.take_over(draft, player, sign_ins.sign_in_id(token))
        return group.id

    def command(draft: Draft) -> tuple[Group, Event, str]:
        group = draft.get(Group, once(draft, id, partial(take, draft)))
        return group, draft.get(Event, group.event), token

    return await worker_of(request).run(command)


def as_guest(request: Request, response: Response, token: str, event: Event) -> Response:
    """Set a guest's cookie on the response, and sign any account out."""
    sign_ins.set_cookie(request, response, GUEST_COOKIE, token)
    # The next person at a shared tablet must not inherit an account.
    if ACCOUNT_COOKIE in request.cookies and not event.organizer_plays:
        sign_ins.set_cookie(request, response, ACCOUNT_COOKIE, None)
    return response


def offered_seat(draft: Draft, request: Request) -> tuple[Group, Player]:
    """The group and the player that the code in the path stands for."""
    code = request.path_params["code"]
    wrong = Refusal(Code.NOT_FOUND, "That seat code is wrong, used or too old. Ask for another.")
    return rate_limits.check_code(
        draft, address_of(request), handovers.find_seat(draft, code), wrong
    )


routes = [
    Route("/api/tables/{code}/seat", sit, methods=["POST"]),
    Route("/api/groups/{group}/seat-code", offer_seat, methods=["POST"]),
    Route("/api/seats/{code}", take_seat_over, methods=["POST"]),
]
