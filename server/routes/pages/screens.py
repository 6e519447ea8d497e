"""The big screen: one group's match, or whatever is played at one table."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.people.callers import Caller
from rooms.records import Event, Group
from rooms.views import screens, topics
from server.http.rendering import Page, address_data, render_page
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import game_texts
from server.i18n.languages import language_of


async def group_screen(request: Request) -> Response:
    key = request.query_params.get("key", "")

    def query(draft: Draft, caller: Caller) -> Page:
        group = lookups.find_group(draft, request.path_params["group"])
        topics.authorize(draft, caller, topics.Topic("group", group.id, key, screen=True))
        event = draft.get(Event, group.event)
        follows = bool(key) or caller.organizes(event)
        return _page(draft, request, event, group.table_number, group, follows=follows)

    return await render_page(request, await run_as_caller(request, query))


async def table_screen(request: Request) -> Response:
    code, key = request.path_params["code"], request.query_params.get("key", "")

    def query(draft: Draft, caller: Caller) -> Page:
        topics.authorize(draft, caller, topics.Topic("table-screen", code, key))
        event = draft.get(Event, code)
        table = lookups.numbered_table(draft, event, request.path_params["number"])
        group = screens.first_group(draft, table)
        return _page(draft, request, event, table.number, group, follows=True)

    return await render_page(request, await run_as_caller(request, query))


def _page(
    draft: Draft, request: Request, event: Event, number: int, group: Group | None, *, follows: bool
) -> Page:
    """Only a screen that `follows` the table is told the event's code."""
    version = group.version if group else None
    game = game_texts(draft, version or event.played_at(number).version, language_of(request))
    data = {
        "group": group and group.id,
        "pinned": "group" in request.path_params,
        "event": event.id if follows else None,
        "number": number,
        "tableName": event.table_names.get(number),
        "key": request.query_params.get("key"),
        "resultSeconds": screens.RESULT_SECONDS,
        "idleResultSeconds": screens.IDLE_RESULT_SECONDS,
        "now": draft.now,
        "version": game.version.id,
        "title": game.title,
        "summary": game.summary,
        "catalogue": game.messages,
        "pictures": game.pictures,
        "inPerson": game.version.in_person,
        "hosted": event.hosted,
        **address_data(request),
    }
    return Page("screen.html", data, {"game": game})


routes = [
    Route("/g/{group}/screen", group_screen),
    Route("/events/{code}/tables/{number:int}/screen", table_screen),
]
