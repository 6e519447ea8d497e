"""The catalog, and each game's page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.errors import Code, Refusal
from rooms import catalog
from rooms.callers import Caller
from rooms.draft import Draft
from rooms.records import Folder, Game
from server import languages
from server.context import worker_of
from server.game_texts import GameTexts, game_texts
from server.rendering import render
from server.sign_ins import run_as_caller


async def catalog_page(request: Request) -> Response:
    games = await worker_of(request).listed(Game, "games")
    language = languages.of(request)

    def query(draft: Draft, caller: Caller) -> list[GameTexts]:
        versions = (game.channels["published"] for game in games if "published" in game.channels)
        return [game_texts(draft, version, language) for version in versions]

    return await render(request, "catalog.html", games=await run_as_caller(request, query))


async def game_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> GameTexts:
        game = catalog.find_game(draft, request.path_params["game"])
        return game_texts(draft, game.channels["published"], languages.of(request))

    return await render(request, "game.html", game=await run_as_caller(request, query))


async def cover(request: Request) -> Response:
    id = request.path_params["version"]
    folder = await worker_of(request).run(lambda draft: draft.find(Folder, id))
    if not folder or "cover.svg" not in folder.files:
        raise Refusal(Code.NOT_FOUND, "There is no such page.")
    headers = {
        "cache-control": "max-age=31536000, immutable",
        "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    }
    return Response(folder.files["cover.svg"], media_type="image/svg+xml", headers=headers)


routes = [
    Route("/", catalog_page),
    Route("/games/{game}", game_page),
    Route("/versions/{version}/cover.svg", cover),
]
