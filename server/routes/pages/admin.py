"""The administration page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms.records import Game
from server.http.context import worker_of
from server.http.rendering import render
from server.i18n.game_texts import game_texts
from server.i18n.languages import language_of
from server.routes.api.people import find_people


async def admin_page(request: Request) -> Response:
    people = await find_people(request)
    worker = worker_of(request)
    games = await worker.listed(Game, "games")
    language = language_of(request)
    latest = await worker.run(
        lambda draft: [game_texts(draft, game.channels["latest"], language) for game in games]
    )
    return await render(
        request,
        "admin.html",
        people=people,
        searched=request.query_params.get("name", ""),
        games=list(zip(games, latest, strict=True)),
    )


routes = [Route("/admin", admin_page)]
