"""The JSON API. Each route reads a body, runs one command and writes the reply."""

from collections.abc import Callable
from secrets import token_urlsafe
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import requests
from protocol.snapshots import EventState
from rooms import accounts, events, seating, starting, steering, summaries
from rooms.callers import DEMO_ORGANIZER, Caller
from rooms.draft import Draft
from rooms.records import Event, Group, Player, Site
from server import sign_ins
from server.bodies import read_json
from server.context import worker_of
from server.rendering import phone_address
from server.sign_ins import ACCOUNT_COOKIE, GUEST_COOKIE, run_as_caller

T = TypeVar("T")


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def as_organizer(request: Request, command: Callable[[Draft, Event], T]) -> T:
    """Run a command on the event in the path, if it is the caller's."""
    code = request.path_params["code"]
    return await run_as_caller(
        request, lambda draft, caller: command(draft, events.own_event(draft, caller, code))
    )


async def health(request: Request) -> Response:
    await worker_of(request).run(lambda draft: draft.get(Site, accounts.SITE))
    return json_response({"status": "ok"})


async def open_event(request: Request) -> Response:
    await run_as_caller(request, lambda _, caller: caller.require_admin())
    settings = await read_json(request, requests.OpenEvent)

    def command(draft: Draft, caller: Caller) -> EventState:
        event = events.open_event(draft, caller.require_admin(), settings)
        return summaries.event_state(draft, event)

    return _event_response(request, await run_as_caller(request, command), 201)


async def read_event(request: Request) -> Response:
    return await _change_event(request, lambda _, event: event)


async def change_rules(request: Request) -> Response:
    asked = await read_json(request, requests.ChangeEvent)
    return await _change_event(request, lambda draft, e: events.change_rules(draft, e, asked))


async def update_version(request: Request) -> Response:
    return await _change_event(request, events.update_version)


async def delete_event(request: Request) -> Response:
    await as_organizer(request, events.delete_event)
    return Response(status_code=204)


async def add_tables(request: Request) -> Response:
    asked = await read_json(request, requests.AddTables)
    return await _change_event(request, lambda draft, e: events.add_tables(draft, e, asked.count))


async def delete_table(request: Request) -> Response:
    number = request.path_params["number"]
    await as_organizer(request, lambda draft, event: events.delete_table(draft, event, number))
    return Response(status_code=204)


async def reset_table(request: Request) -> Response:
    number = request.path_params["number"]
    await as_organizer(request, lambda draft, event: steering.reset_table(draft, event, number))
    return Response(status_code=204)


async def start(request: Request) -> Response:
    asked = await read_json(request, requests.StartGroups)

    def command(draft: Draft, caller: Caller) -> list[str]:
        event = events.own_event(draft, caller, request.path_params["code"])
        if asked.group is None:
            return steering.start_all(draft, event)
        return [starting.start(draft, caller, steering.group_of(draft, event, asked.group).id).id]

    return json_response({"started": await run_as_caller(request, command)})


async def fill_with_bots(request: Request) -> Response:
    where = await read_json(request, requests.AddBots)
    group = await as_organizer(request, lambda draft, e: steering.fill_with_bots(draft, e, where))
    return json_response({"group": group.id})


async def move_player(request: Request) -> Response:
    asked = await read_json(request, requests.MovePlayer)
    group = await as_organizer(request, lambda draft, e: steering.move_player(draft, e, asked))
    return json_response({"group": group.id})


async def end_match(request: Request) -> Response:
    id = request.path_params["group"]
    await as_organizer(request, lambda draft, event: steering.end_match(draft, event, id))
    return Response(status_code=204)


async def share_projector(request: Request) -> Response:
    shared = request.method == "POST"
    return await _change_event(request, lambda draft, e: steering.share_projector(draft, e, shared))


async def sit(request: Request) -> Response:
    asked = await read_json(request, requests.Sit)
    code = request.path_params["code"]
    secret = worker_of(request).secret
    new_token = sign_ins.derive(secret, f"guest {asked.id}") if asked.id else token_urlsafe(24)

    def command(draft: Draft, caller: Caller) -> tuple[Group, Player | None, bool]:
        known = None if asked.someone_else else caller.player
        if known:
            group = seating.sit(draft, known, code)
        else:
            group = seating.sit_as_guest(draft, code, asked.name, sign_ins.sign_in_id(new_token))
        return group, known, draft.get(Event, group.event).organizer == DEMO_ORGANIZER

    group, known, demo = await run_as_caller(request, command)
    if known:
        cookie = GUEST_COOKIE if known.guest else ACCOUNT_COOKIE
        token = sign_ins.bearer(request) or request.cookies[cookie]
        return json_response({"group": group.id, "token": token})
    response = json_response({"group": group.id, "token": new_token})
    sign_ins.set_cookie(request, response, GUEST_COOKIE, new_token)
    # The next person at a shared tablet must not inherit an account. The demo is one person.
    if ACCOUNT_COOKIE in request.cookies and not demo:
        sign_ins.set_cookie(request, response, ACCOUNT_COOKIE, None)
    return response


async def _change_event(request: Request, command: Callable[[Draft, Event], Event]) -> Response:
    state = await as_organizer(
        request, lambda draft, event: summaries.event_state(draft, command(draft, event))
    )
    return _event_response(request, state)


def _event_response(request: Request, state: EventState, status: int = 200) -> Response:
    address = phone_address(request)
    for table in state.tables:
        table.url = f"{address}/t/{table.code}"
    return json_response(state, status)


routes = [
    Route("/healthz", health),
    Route("/api/events", open_event, methods=["POST"]),
    Route("/api/events/{code}", read_event),
    Route("/api/events/{code}", change_rules, methods=["PATCH"]),
    Route("/api/events/{code}", delete_event, methods=["DELETE"]),
    Route("/api/events/{code}/update", update_version, methods=["POST"]),
    Route("/api/events/{code}/tables", add_tables, methods=["POST"]),
    Route("/api/events/{code}/tables/{number:int}", delete_table, methods=["DELETE"]),
    Route("/api/events/{code}/tables/{number:int}/reset", reset_table, methods=["POST"]),
    Route("/api/events/{code}/start", start, methods=["POST"]),
    Route("/api/events/{code}/bots", fill_with_bots, methods=["POST"]),
    Route("/api/events/{code}/move", move_player, methods=["POST"]),
    Route("/api/events/{code}/groups/{group}/end", end_match, methods=["POST"]),
    Route("/api/events/{code}/projector-link", share_projector, methods=["POST", "DELETE"]),
    Route("/api/tables/{code}/seat", sit, methods=["POST"]),
]
