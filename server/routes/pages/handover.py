"""The pages on which a seat is taken over from another device."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.people import handovers
from rooms.people.callers import Caller
from rooms.records import DoneRequest, Group
from server.http import qr
from server.http.bodies import read_form, request_id
from server.http.context import worker_of
from server.http.rendering import Page, phone_address, render_page
from server.http.responses import redirect
from server.http.sign_ins import run_as_caller
from server.routes.api.seats import as_guest, offered_seat, take_over


async def offered_seat_page(request: Request) -> Response:
    """Ask before taking the seat, naming whoever this device would be taken from.

    It takes a tap, so that a scanner's or a chat's preview of the link does not spend the code.
    """

    def query(draft: Draft, caller: Caller) -> Page | str:
        place, player = offered_seat(draft, request)
        if caller.player_id == player.id:
            return _path_to(place)
        seats = lookups.live_groups(draft, caller.guest) if caller.guest else []
        values = {
            "name": handovers.name_at(draft, place, player),
            "own_seat": seats[-1].id if seats else None,
        }
        return Page("handover.html", {}, values)

    found = await run_as_caller(request, query)
    if isinstance(found, str):
        return redirect(request, found)
    return await render_page(request, found)


async def take_seat_over_from_page(request: Request) -> Response:
    # Someone may have sat down in another tab since the page asked.
    agreed = (await read_form(request)).get("replaces")
    holder = await run_as_caller(request, lambda _, caller: caller.player_id)
    if holder not in (None, agreed) and not await _is_repeat(request):
        return await offered_seat_page(request)
    place, event, token = await take_over(request)
    return as_guest(request, redirect(request, _path_to(place)), token, event)


async def offered_seat_qr(request: Request) -> Response:
    await worker_of(request).run(lambda draft: offered_seat(draft, request))
    return await qr.response(f"{phone_address(request)}/seat/{request.path_params['code']}")


def _path_to(place: handovers.Place) -> str:
    return f"/g/{place.id}" if isinstance(place, Group) else f"/t/{place.id}/rounds"


async def _is_repeat(request: Request) -> bool:
    id = request_id(request)
    return await worker_of(request).run(lambda draft: draft.find(DoneRequest, id)) is not None


routes = [
    Route("/seat/{code}", offered_seat_page),
    Route("/seat/{code}", take_seat_over_from_page, methods=["POST"]),
    Route("/seat/{code}/qr.svg", offered_seat_qr),
]
