"""Rounds, entrants and standings."""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.rounds import AddEntrants, EnterResult, RoundState, Standing
from rooms.core.draft import Draft
from rooms.people import rate_limits, rights
from rooms.people.callers import Caller
from rooms.people.idempotency import once
from rooms.records import Event, Group
from rooms.rounds import entrants, judging
from rooms.rounds.progress import Progress
from rooms.rounds.standings import MatchTally, standings
from rooms.views import topics
from rooms.views.rounds import round_state
from server.commands.background import Background
from server.http.bodies import read_json, request_id
from server.http.context import address_of, worker_of
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller
from server.routes.api.events import as_organizer

MATCHES_A_STEP = 40


async def next_round(request: Request) -> Response:
    code, run = request.path_params["code"], partial(as_organizer, request)
    made = await worker_of(request).rounds.next_round(code, run, request_id(request))
    return json_response(round_state(made), 201)


async def read_round(request: Request) -> Response:
    def query(draft: Draft, event: Event) -> RoundState:
        return round_state(judging.find_round(Progress(draft, event), request.path_params["round"]))

    return json_response(await as_organizer(request, query))


async def end_round(request: Request) -> Response:
    return await _act(request, judging.end_round, request.path_params["round"])


async def enter_result(request: Request) -> Response:
    path, asked = request.path_params, await read_json(request, EnterResult)
    return await _act(request, judging.enter_result, path["round"], path["group"], asked)


async def show_podium(request: Request) -> Response:
    return await _act(request, judging.show_podium, request.method == "POST")


async def drop_player(request: Request) -> Response:
    rule = entrants.drop_out if request.method == "POST" else entrants.bring_back
    return await _act(request, rule, request.path_params["player"])


async def add_bots(request: Request) -> Response:
    return await _act(request, entrants.add_bots, (await read_json(request, AddEntrants)).count)


async def read_standings(request: Request) -> Response:
    """For whoever steers the event, and for its entrants."""

    def query(draft: Draft, caller: Caller) -> list[Standing] | Event:
        event = draft.find(Event, code := request.path_params["code"])
        if not event or not entrants.has_entered(draft, event, caller.player_id):
            event = rights.own_event(draft, caller, code)
        return standings(Progress(draft, event)) if event.rounds else event

    found = await run_as_caller(request, query)
    if isinstance(found, Event):
        found = await _standings_from_matches(worker_of(request).background, found)
    return json_response({"standings": found})


async def read_own_standings(request: Request) -> Response:
    """A phone knows a table's code, and not its event's."""

    def query(draft: Draft, caller: Caller) -> list[Standing]:
        return standings(Progress(draft, entered_event(draft, request, caller)))

    return json_response({"standings": await run_as_caller(request, query)})


async def drop_out(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        event = entered_event(draft, request, caller)
        entrants.drop_out(draft, event, caller.require_player().id)

    await run_as_caller(request, command)
    return Response(status_code=204)


def entered_event(draft: Draft, request: Request, caller: Caller) -> Event:
    """The event of the table in the path, if the caller is one of its entrants."""
    caller.require_player()
    table = rate_limits.find_table(draft, address_of(request), request.path_params["code"])
    return topics.require_entrant(draft, draft.get(Event, table.event), caller)


async def _standings_from_matches(background: Background, event: Event) -> list[Standing]:
    def read(ids: list[str], draft: Draft) -> list[Group]:
        return draft.find_all(Group, ids)

    tally = MatchTally(event)
    async for page in background.pages(f"finished:{event.id}", MATCHES_A_STEP):
        for match in await background.run(partial(read, page.ids)):
            tally.add(match)
    return await asyncio.to_thread(tally.standings)


async def _act(request: Request, rule: Callable[..., None], *args: object) -> Response:
    """Run a rule once on the caller's event."""

    def command(draft: Draft, event: Event) -> None:
        def act() -> str:
            rule(draft, event, *args)
            return event.id

        once(draft, request_id(request), act)

    await as_organizer(request, command)
    return Response(status_code=204)


_ROUND = "/api/events/{code}/rounds/{round:int}"

routes = [
    Route("/api/events/{code}/rounds", next_round, methods=["POST"]),
    Route(_ROUND, read_round),
    Route(_ROUND + "/end", end_round, methods=["POST"]),
    Route(_ROUND + "/groups/{group}/result", enter_result, methods=["PUT"]),
    Route("/api/events/{code}/standings", read_standings),
    Route("/api/events/{code}/podium", show_podium, methods=["POST", "DELETE"]),
    Route("/api/events/{code}/entrants/bots", add_bots, methods=["POST"]),
    Route("/api/events/{code}/players/{player}/drop", drop_player, methods=["POST", "DELETE"]),
    Route("/api/tables/{code}/standings", read_own_standings),
    Route("/api/tables/{code}/seat", drop_out, methods=["DELETE"]),
]
