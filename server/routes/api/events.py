"""The organizer's API. Each route reads a body, runs one command and writes the reply."""

from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import requests
from protocol.snapshots import EventState
from rooms.core.draft import Draft
from rooms.events import (
    copying,
    lifecycle,
    moderation,
    organizer_actions,
    settings,
    table_games,
    tables,
)
from rooms.lobby import starting
from rooms.people import administration, helpers, rights
from rooms.people.callers import Caller
from rooms.people.idempotency import once
from rooms.records import Event, Player
from rooms.views import summaries
from server.http.bodies import read_json, request_id
from server.http.context import worker_of
from server.http.rendering import phone_address
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller

MODERATED_MATCHES = 500
"""How far back a new name, or a removal, reaches among a player's matches."""

T = TypeVar("T")


async def as_organizer(request: Request, command: Callable[[Draft, Event], T]) -> T:
    """Run a command on the event in the path, if it is the caller's."""
    code = request.path_params["code"]

    def run(draft: Draft, caller: Caller) -> T:
        return command(draft, tables.with_room_code(draft, rights.own_event(draft, caller, code)))

    return await run_as_caller(request, run)


def open_once(request: Request, draft: Draft, caller: Caller, asked: requests.OpenEvent) -> Event:
    """Open an event, or for a repeat of the request return the one that it opened."""
    by = caller.require_organizer()
    code = once(
        draft, request_id(request, by.id), lambda: lifecycle.open_event(draft, by, asked).id
    )
    return draft.get(Event, code)


async def open_event(request: Request) -> Response:
    await run_as_caller(request, lambda _, caller: caller.require_organizer())
    asked = await read_json(request, requests.OpenEvent)

    def command(draft: Draft, caller: Caller) -> EventState:
        return summaries.event_state(draft, open_once(request, draft, caller, asked))

    return _event_response(request, await run_as_caller(request, command), 201)


async def copy_event(request: Request) -> Response:
    name = (await read_json(request, requests.CopyEvent)).name

    def command(draft: Draft, caller: Caller) -> EventState:
        original = rights.own_event(draft, caller, request.path_params["code"])
        by = caller.require_organizer()
        code = once(
            draft,
            request_id(request, by.id),
            lambda: copying.copy_event(draft, original, by, name).id,
        )
        return summaries.event_state(draft, draft.get(Event, code))

    return _event_response(request, await run_as_caller(request, command), 201)


async def read_event(request: Request) -> Response:
    return _event_response(request, await as_organizer(request, summaries.event_state))


async def change_rules(request: Request) -> Response:
    asked = await read_json(request, requests.ChangeEvent)
    return await _change_event(request, lambda draft, e: settings.change_settings(draft, e, asked))


async def update_version(request: Request) -> Response:
    return await _change_event(request, table_games.update_versions)


async def delete_event(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        code = request.path_params["code"]
        lifecycle.delete_event(draft, rights.deletable_event(draft, caller, code))

    await run_as_caller(request, command)
    return Response(status_code=204)


async def add_tables(request: Request) -> Response:
    asked = await read_json(request, requests.AddTables)
    return await _change_event(request, lambda draft, e: tables.add_tables(draft, e, asked.count))


async def change_table(request: Request) -> Response:
    number, asked = request.path_params["number"], await read_json(request, requests.ChangeTable)
    by = await run_as_caller(request, lambda _, caller: caller.require_account().id)

    def command(draft: Draft, event: Event) -> Event:
        return table_games.change_table(draft, event, number, asked, draft.get(Player, by))

    return await _change_event(request, command)


async def delete_table(request: Request) -> Response:
    number = request.path_params["number"]
    await as_organizer(request, lambda draft, event: tables.delete_table(draft, event, number))
    return Response(status_code=204)


async def reset_table(request: Request) -> Response:
    number = request.path_params["number"]
    await as_organizer(request, lambda draft, event: tables.reset_table(draft, event, number))
    return Response(status_code=204)


async def start(request: Request) -> Response:
    asked = await read_json(request, requests.StartGroups)

    def command(draft: Draft, caller: Caller) -> list[str]:
        event = rights.own_event(draft, caller, request.path_params["code"])
        if asked.group is None:
            return organizer_actions.start_all(draft, event)
        return [
            starting.start(
                draft, caller, organizer_actions.group_of(draft, event, asked.group).id
            ).id
        ]

    return json_response({"started": await run_as_caller(request, command)})


async def fill_with_bots(request: Request) -> Response:
    where = await read_json(request, requests.AddBots)

    def command(draft: Draft, event: Event) -> str:
        fill = organizer_actions.fill_with_bots
        return once(draft, request_id(request), lambda: fill(draft, event, where).id)

    return json_response({"group": await as_organizer(request, command)})


async def remove_bot(request: Request) -> Response:
    id = request.path_params["group"]

    def command(draft: Draft, event: Event) -> Event:
        organizer_actions.remove_bot(draft, event, id)
        return event

    return await _change_event(request, command)


async def take_over(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> EventState:
        event = rights.own_event(draft, caller, request.path_params["code"])
        return summaries.event_state(
            draft, lifecycle.take_over(draft, event, caller.require_admin())
        )

    return _event_response(request, await run_as_caller(request, command))


async def add_helper(request: Request) -> Response:
    name = (await read_json(request, requests.Named)).name

    def command(draft: Draft, caller: Caller) -> EventState:
        event = rights.own_event(draft, caller, request.path_params["code"])
        rights.require_owner(caller, event)
        account = administration.account_named(draft, name)
        return summaries.event_state(draft, helpers.add(draft, event, account))

    return _event_response(request, await run_as_caller(request, command))


async def dismiss_helper(request: Request) -> Response:
    """The organizer dismisses any helper, and a helper may step down."""
    helper = request.path_params["player"]

    def command(draft: Draft, caller: Caller) -> None:
        event = rights.own_event(draft, caller, request.path_params["code"])
        if helper != caller.require_account().id:
            rights.require_owner(caller, event)
        helpers.dismiss(draft, event, helper)

    await run_as_caller(request, command)
    return Response(status_code=204)


async def move_player(request: Request) -> Response:
    asked = await read_json(request, requests.MovePlayer)
    group = await as_organizer(
        request, lambda draft, e: organizer_actions.move_player(draft, e, asked)
    )
    return json_response({"group": group.id})


async def end_match(request: Request) -> Response:
    id = request.path_params["group"]
    await as_organizer(request, lambda draft, event: organizer_actions.end_match(draft, event, id))
    return Response(status_code=204)


async def hold_clock(request: Request) -> Response:
    id, held = request.path_params["group"], request.method == "POST"
    await as_organizer(request, lambda d, event: organizer_actions.hold_clock(d, event, id, held))
    return Response(status_code=204)


async def strike_text(request: Request) -> Response:
    id, text = request.path_params["group"], (await read_json(request, requests.Strike)).id
    await as_organizer(request, lambda d, event: organizer_actions.strike_text(d, event, id, text))
    return Response(status_code=204)


async def share_projector(request: Request) -> Response:
    shared = request.method == "POST"
    return await _change_event(
        request, lambda draft, e: organizer_actions.share_projector(draft, e, shared)
    )


async def renew_code(request: Request) -> Response:
    number = request.path_params["number"]
    return await _change_event(request, lambda draft, e: tables.renew_code(draft, e, number))


async def renew_room_code(request: Request) -> Response:
    return await _change_event(request, tables.renew_room_code)


async def rename_player(request: Request) -> Response:
    player, name = request.path_params["player"], (await read_json(request, requests.Named)).name
    past = await _groups_of(request, player)
    await as_organizer(request, lambda d, event: moderation.rename(d, event, player, name, past))
    return Response(status_code=204)


async def remove_player(request: Request) -> Response:
    player = request.path_params["player"]
    past = await _groups_of(request, player)
    return await _change_event(request, lambda d, event: moderation.remove(d, event, player, past))


async def readmit_player(request: Request) -> Response:
    player = request.path_params["player"]
    return await _change_event(request, lambda draft, e: moderation.readmit(draft, e, player))


async def _groups_of(request: Request, player: str) -> list[str]:
    return await worker_of(request).newest_ids(f"groups:{player}", MODERATED_MATCHES)


async def _change_event(request: Request, change: Callable[[Draft, Event], Event]) -> Response:
    """Run a command once on the caller's event, and reply with the event as it then stands."""

    def command(draft: Draft, event: Event) -> EventState:
        once(draft, request_id(request), lambda: change(draft, event).id)
        return summaries.event_state(draft, draft.get(Event, event.id))

    return _event_response(request, await as_organizer(request, command))


def _event_response(request: Request, state: EventState, status: int = 200) -> Response:
    address = phone_address(request)
    for each in state.tables:
        each.url = f"{address}/t/{each.code}"
    if state.room:
        state.room.url = f"{address}/t/{state.room.code}"
    return json_response(state, status)


routes = [
    Route("/api/events", open_event, methods=["POST"]),
    Route("/api/events/{code}", read_event),
    Route("/api/events/{code}", change_rules, methods=["PATCH"]),
    Route("/api/events/{code}", delete_event, methods=["DELETE"]),
    Route("/api/events/{code}/copy", copy_event, methods=["POST"]),
    Route("/api/events/{code}/update", update_version, methods=["POST"]),
    Route("/api/events/{code}/tables", add_tables, methods=["POST"]),
    Route("/api/events/{code}/tables/{number:int}", change_table, methods=["PATCH"]),
    Route("/api/events/{code}/tables/{number:int}", delete_table, methods=["DELETE"]),
    Route("/api/events/{code}/tables/{number:int}/reset", reset_table, methods=["POST"]),
    Route("/api/events/{code}/start", start, methods=["POST"]),
    Route("/api/events/{code}/bots", fill_with_bots, methods=["POST"]),
    Route("/api/events/{code}/groups/{group}/bots", remove_bot, methods=["DELETE"]),
    Route("/api/events/{code}/take-over", take_over, methods=["POST"]),
    Route("/api/events/{code}/helpers", add_helper, methods=["POST"]),
    Route("/api/events/{code}/helpers/{player}", dismiss_helper, methods=["DELETE"]),
    Route("/api/events/{code}/move", move_player, methods=["POST"]),
    Route("/api/events/{code}/groups/{group}/end", end_match, methods=["POST"]),
    Route("/api/events/{code}/groups/{group}/hold", hold_clock, methods=["POST", "DELETE"]),
    Route("/api/events/{code}/groups/{group}/strike", strike_text, methods=["POST"]),
    Route("/api/events/{code}/projector-link", share_projector, methods=["POST", "DELETE"]),
    Route("/api/events/{code}/tables/{number:int}/code", renew_code, methods=["POST"]),
    Route("/api/events/{code}/room/code", renew_room_code, methods=["POST"]),
    Route("/api/events/{code}/players/{player}", rename_player, methods=["PATCH"]),
    Route("/api/events/{code}/players/{player}/remove", remove_player, methods=["POST"]),
    Route("/api/events/{code}/players/{player}/readmit", readmit_player, methods=["POST"]),
]
