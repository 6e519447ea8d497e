"""Trying a version in every seat: the page, its frames and its socket."""

from functools import partial

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from rooms.catalog import membership
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.people import rights
from rooms.people.callers import Caller
from rooms.records import VersionFiles
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import game_texts
from server.i18n.languages import language_of
from server.realtime.connections import connection_of
from server.workspace import pages
from server.workspace.trial_socket import TrialSocket, TriedVersion

PATH = "/games/{game}/versions/{version}/try"


async def trial_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> tuple[TriedVersion, bool]:
        tried = _tried_version(request, draft, caller)
        return tried, bool(lookups.find_game(draft, tried.texts.version.game).uploaded)

    (_, texts, _), editable = await run_as_caller(request, query)
    version = texts.version
    return pages.workspace(
        request,
        PATH.format(game=version.game, version=version.id),
        texts.title,
        number=version.number,
        back=f"/games/{version.game}" + (f"/edit?version={version.id}" if editable else ""),
    )


async def trial_socket(websocket: WebSocket) -> None:
    await websocket.accept()
    connection = connection_of(websocket)
    authorize = partial(run_as_caller, websocket, partial(_tried_version, websocket))
    connection.listener = socket = TrialSocket(connection, language_of(websocket), authorize)
    # It is served from here, so that all its work is charged to the share of its address.
    await socket.serve(websocket.app.state.trials)


def _tried_version(connection: HTTPConnection, draft: Draft, caller: Caller) -> TriedVersion:
    game = rights.triable_game(draft, caller, connection.path_params["game"])
    id = membership.version_of(draft, game, connection.path_params["version"]).id
    from_sheet = game.uploaded in ("cards", "quiz")
    return TriedVersion(
        caller.require_account().id,
        game_texts(draft, id, language_of(connection)),
        None if from_sheet else draft.get(VersionFiles, id).files,
    )


routes = [
    Route(PATH, trial_page),
    *pages.frame_routes(PATH),
    WebSocketRoute(f"{PATH}/ws", trial_socket),
]
