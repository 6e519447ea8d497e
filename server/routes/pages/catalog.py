"""The catalog, and each game's page."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.errors import Code, Refusal
from protocol.settings import Channel
from rooms.catalog import publishing, sources
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.people.callers import Caller
from rooms.records import Game, Player, Version
from server.http.context import worker_of
from server.http.rendering import render
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import GameTexts, game_texts
from server.i18n.languages import language_of
from server.reports import report_page


async def catalog_page(request: Request) -> Response:
    games = await worker_of(request).listed(Game, "games")
    language = language_of(request)

    def query(draft: Draft, caller: Caller) -> list[tuple[GameTexts, list[Channel]]]:
        return [
            (game_texts(draft, next(iter(channels.values())), language), list(channels))
            for game in games
            if publishing.is_listed(game, caller.account)
            and (channels := publishing.channels_for(game, caller.account))
        ]

    return await render(request, "catalog.html", games=await run_as_caller(request, query))


async def game_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> dict[str, Any]:
        game = lookups.find_game(draft, request.path_params["game"])
        channels = publishing.channels_for(game, caller.account)
        is_member = publishing.is_member(game, caller.account)
        # Those who manage an upload see its latest version, also once it has been put away.
        manages = bool(game.uploaded) and (is_member or caller.is_admin)
        if not (channels or manages):
            raise Refusal(Code.NOT_FOUND, "There is no such game.")
        shown = game.channels["latest"] if manages else next(iter(channels.values()))
        return {
            "record": game,
            "game": game_texts(draft, shown, language_of(request)),
            "channels": list(channels),
            "members": draft.get_all(Player, game.members),
            "is_member": is_member,
            "manages": manages,
            "now": draft.now,
        }

    values = await run_as_caller(request, query)
    game = values["record"]
    if values["is_member"]:
        values |= await report_page.report_values(request, game)
    if values["is_member"] or values["manages"]:
        values["versions"] = await worker_of(request).listed(Version, f"versions:{game.id}")
        values["source"] = game.source and sources.redacted(game.source)
    return await render(request, "game.html", {"game": game.id, "now": values["now"]}, **values)


routes = [
    Route("/", catalog_page),
    Route("/games/{game}", game_page),
]
