"""The API of an uploaded game: what its versions hold, and whether it is public."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from protocol import requests
from protocol.errors import Code, Refusal
from rooms.catalog import membership, uploads
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.events import takedowns
from rooms.people import rate_limits, rights
from rooms.people.callers import Caller
from rooms.records import Game, VersionFiles, VersionPictures
from server.games import designs
from server.games.designs import UploadedVersion
from server.http.bodies import read_json, read_query
from server.http.context import worker_of
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller


class DesignQuery(Struct):
    since: str | None = None
    """The version to compare with."""


async def uploaded_version(request: Request, id: str) -> UploadedVersion:
    """A version of the game in the path, for one of its members or an admin."""

    def query(draft: Draft, caller: Caller) -> UploadedVersion:
        game = rights.managed_game(draft, caller, request.path_params["game"])
        kind, version = uploads.require_uploaded(game), membership.version_of(draft, game, id)
        files = draft.get(VersionFiles, id).files
        return UploadedVersion(kind, version, files, draft.find(VersionPictures, id))

    return await run_as_caller(request, query)


async def show_design(request: Request) -> Response:
    own = await uploaded_version(request, request.path_params["version"])
    if own.kind == "code":
        raise Refusal(Code.INVALID, "A game that is code has no sheet.")
    since = read_query(request, DesignQuery).since
    earlier = await uploaded_version(request, since) if since else None
    return json_response(await designs.describe(own, earlier))


async def download(request: Request) -> Response:
    own = await uploaded_version(request, request.path_params["version"])
    version = own.version
    await run_as_caller(
        request,
        lambda d, caller: rate_limits.spend(d, rate_limits.REQUESTS, caller.require_account().id),
    )
    return StreamingResponse(
        designs.download(worker_of(request).pictures, own),
        media_type="application/zip",
        headers={
            "content-disposition": f'attachment; filename="{version.game}-{version.number}.zip"'
        },
    )


async def consent(request: Request) -> Response:
    version = (await read_json(request, requests.Consent)).version

    def command(draft: Draft, caller: Caller) -> None:
        caller.require_admin()
        membership.consent(draft, lookups.find_game(draft, request.path_params["game"]), version)

    await run_as_caller(request, command)
    return Response(status_code=204)


async def drop_proposal(request: Request) -> Response:
    return await _manage(request, membership.drop_proposal)


async def unpublish(request: Request) -> Response:
    return await _manage(request, membership.unpublish)


async def take_down(request: Request) -> Response:
    act = takedowns.take_down if request.method == "POST" else takedowns.allow_again

    def command(draft: Draft, caller: Caller) -> None:
        caller.require_admin()
        act(draft, lookups.find_game(draft, request.path_params["game"]))

    await run_as_caller(request, command)
    return Response(status_code=204)


async def archive(request: Request) -> Response:
    return await _manage(request, partial(uploads.set_archived, archived=request.method == "POST"))


async def _manage(request: Request, act: Callable[[Draft, Game], object]) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        game = rights.managed_game(draft, caller, request.path_params["game"])
        uploads.require_uploaded(game)
        act(draft, game)

    await run_as_caller(request, command)
    return Response(status_code=204)


routes = [
    Route("/api/games/{game}/versions/{version}", show_design),
    Route("/api/games/{game}/versions/{version}/files.zip", download),
    Route("/api/games/{game}/consent", consent, methods=["POST"]),
    Route("/api/games/{game}/consent", unpublish, methods=["DELETE"]),
    Route("/api/games/{game}/proposal", drop_proposal, methods=["DELETE"]),
    Route("/api/games/{game}/takedown", take_down, methods=["POST", "DELETE"]),
    Route("/api/games/{game}/archive", archive, methods=["POST", "DELETE"]),
]
