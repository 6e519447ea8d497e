"""The admins' API: finding people, making admins and organizers, reset links and erasing."""

from collections.abc import Callable
from functools import partial
from secrets import token_urlsafe
from typing import NamedTuple

import structlog
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms import erasing
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.events import quotas
from rooms.naming import names
from rooms.people import administration
from rooms.people.callers import Caller
from rooms.records import Account, Event, LastSeat, Player
from server.http import sign_ins
from server.http.context import worker_of
from server.http.rendering import phone_address
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller

LISTED_PEOPLE = 200

log = structlog.get_logger()


class Person(NamedTuple):
    id: str
    name: str
    guest: bool
    admin: bool
    organizer: bool
    last_event: str | None
    last_sat_at: float | None
    last_table: int | None
    hosted: list[str]
    """The codes of the hosted matches that they have open."""


async def list_people(request: Request) -> Response:
    return json_response([person._asdict() for person in await find_people(request)])


async def set_admin(request: Request) -> Response:
    admin = request.method == "PUT"
    await _on_someone_else(request, lambda d, who: administration.set_admin(d, who, admin=admin))
    return Response(status_code=204)


async def set_organizer(request: Request) -> Response:
    made = request.method == "PUT"
    await _on_someone_else(request, partial(administration.set_organizer, organizer=made))
    return Response(status_code=204)


async def make_reset_link(request: Request) -> Response:
    key = token_urlsafe(24)
    link_id = sign_ins.sign_in_id(key)
    await _on_someone_else(request, lambda d, who: administration.make_reset_link(d, who, link_id))
    return json_response({"url": f"{phone_address(request)}/reset/{key}"}, 201)


async def erase(request: Request) -> Response:
    await _on_someone_else(request, erasing.begin)
    await worker_of(request).jobs.finish_erasing(request.path_params["player"])
    return Response(status_code=204)


async def _on_someone_else(request: Request, act: Callable[[Draft, Player], None]) -> None:
    def command(draft: Draft, caller: Caller) -> str:
        admin = caller.require_admin()
        person = administration.find_person(draft, request.path_params["player"])
        administration.require_someone_else(admin, person)
        act(draft, person)
        return admin.id

    by = await run_as_caller(request, command)
    log.info("person changed", request=f"{request.method} {request.url.path}", by=by)


async def find_people(request: Request) -> list[Person]:
    """Everyone who has the name in the query, guests too. Without one, the accounts."""
    await run_as_caller(request, lambda _, caller: caller.require_admin())
    worker = worker_of(request)
    if name := request.query_params.get("name", "").strip():
        ids = (await worker.background.page(names.index_key(name), LISTED_PEOPLE)).ids
    else:
        listed = (await worker.background.page("accounts", LISTED_PEOPLE)).ids
        ids = await worker.run(lambda d: [each.player for each in d.find_all(Account, listed)])
    return await worker.run(
        lambda draft: [_person(draft, each) for each in draft.get_all(Player, ids)]
    )


def _person(draft: Draft, player: Player) -> Person:
    # Many guests share a name. Where and when they sat tells them apart.
    seat = player.last_seat
    if not seat and (recent := lookups.recent_groups(draft, player)):
        seat = LastSeat(recent[-1].event, recent[-1].table_number, recent[-1].opened_at)
    return Person(
        id=player.id,
        name=player.name,
        guest=player.guest,
        admin=player.admin,
        organizer=player.organizer,
        last_event=draft.get(Event, seat.event).name if seat else None,
        last_sat_at=seat.at if seat else None,
        last_table=seat.table_number if seat else None,
        hosted=list(quotas.hosted_by(draft, player.id).sizes),
    )


routes = [
    Route("/api/people", list_people),
    Route("/api/people/{player}", erase, methods=["DELETE"]),
    Route("/api/people/{player}/admin", set_admin, methods=["PUT", "DELETE"]),
    Route("/api/people/{player}/organizer", set_organizer, methods=["PUT", "DELETE"]),
    Route("/api/people/{player}/reset-link", make_reset_link, methods=["POST"]),
]
