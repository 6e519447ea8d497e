"""Getting a seat: by sitting down, or by taking one over from another device."""

from collections.abc import Callable
from functools import partial
from secrets import token_urlsafe

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import requests
from protocol.errors import Code, Refusal
from rooms.core.draft import Draft
from rooms.lobby import seating
from rooms.people import handovers, rate_limits, rights
from rooms.people.callers import Caller
from rooms.people.handovers import Place
from rooms.people.idempotency import once
from rooms.records import Event, Group, Handover, Player, Table
from rooms.rounds import entrants
from rooms.rounds.progress import require_rounds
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
        return json_response(seat | {"token": sign_ins.own_token(request, guest=known.guest)})
    share_of(request.scope).note_new_guest()
    response = json_response(seat | {"token": new_token})
    return as_guest(request, response, new_token, event)


async def offer_seat(request: Request) -> Response:
    asked = await read_json(request, requests.OfferSeat)

    def command(draft: Draft, caller: Caller) -> Handover:
        return handovers.offer(draft, caller, request.path_params["group"], asked.player)

    return await _offer(request, command)


async def offer_own_entry(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> Handover:
        player = caller.require_player()
        table = rate_limits.find_table(draft, address_of(request), request.path_params["code"])
        return handovers.offer_entry(draft, caller, table, player.id)

    return await _offer(request, command)


async def offer_entry(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> Handover:
        event = rights.own_event(draft, caller, request.path_params["code"])
        require_rounds(event)
        room = draft.get(Table, event.room or "")
        return handovers.offer_entry(draft, caller, room, request.path_params["player"])

    return await _offer(request, command)


async def take_seat_over(request: Request) -> Response:
    place, event, token = await take_over(request)
    group = place.id if isinstance(place, Group) else None
    return as_guest(request, json_response({"group": group, "token": token}), token, event)


async def take_over(request: Request) -> tuple[Place, Event, str]:
    """Take over the seat whose code is in the path. Returns its place, event and new token.

    A repeat of the request gets the same token, since the first reply may never have arrived.
    """
    id = request_id(request)
    secret = worker_of(request).secret
    token = sign_ins.derive_token(secret, f"seat {id}") if id else token_urlsafe(24)

    def take(draft: Draft) -> str:
        place, player = offered_seat(draft, request)
        handovers.take_over(draft, player, sign_ins.sign_in_id(token))
        return place.id

    def command(draft: Draft) -> tuple[Place, Event, str]:
        taken = once(draft, id, partial(take, draft))
        place = draft.find(Group, taken) or draft.get(Table, taken)
        return place, draft.get(Event, place.event), token

    return await worker_of(request).run(command)


def as_guest(request: Request, response: Response, token: str, event: Event) -> Response:
    """Set a guest's cookie on the response, and sign any account out."""
    sign_ins.set_cookie(request, response, GUEST_COOKIE, token)
    # The next person at a shared tablet must not inherit an account.
    if ACCOUNT_COOKIE in request.cookies and not event.organizer_plays:
        sign_ins.set_cookie(request, response, ACCOUNT_COOKIE, None)
    return response


def offered_seat(draft: Draft, request: Request) -> tuple[Place, Player]:
    """The place and the player that the code in the path stands for."""
    code = request.path_params["code"]
    wrong = Refusal(Code.NOT_FOUND, "That seat code is wrong, used or too old. Ask for another.")
    return rate_limits.check_code(
        draft, address_of(request), handovers.find_seat(draft, code), wrong
    )


async def _offer(request: Request, make: Callable[[Draft, Caller], Handover]) -> Response:
    def command(draft: Draft, caller: Caller) -> Handover:
        rate_limits.spend(draft, rate_limits.REQUESTS, caller.require_player().id)
        return make(draft, caller)

    code = (await run_as_caller(request, command)).id
    return json_response({"code": code, "url": f"{phone_address(request)}/seat/{code}"}, 201)


routes = [
    Route("/api/tables/{code}/seat", sit, methods=["POST"]),
    Route("/api/groups/{group}/seat-code", offer_seat, methods=["POST"]),
    Route("/api/tables/{code}/seat-code", offer_own_entry, methods=["POST"]),
    Route("/api/events/{code}/players/{player}/seat-code", offer_entry, methods=["POST"]),
    Route("/api/seats/{code}", take_seat_over, methods=["POST"]),
]
