"""The API of an uploaded game: what its versions hold, and whether it is public."""

from typing import NamedTuple

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from games.runtime.contents import Files
from games.uploads import differences, sheet_games
from protocol import requests
from protocol.errors import Code, Refusal
from protocol.uploads import UploadKind
from rooms.catalog import membership, uploads
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.events import takedowns
from rooms.people import rate_limits, rights
from rooms.people.callers import Caller
from rooms.records import Version, VersionFiles, VersionPictures
from server.games import designs
from server.http.bodies import read_json, read_query
from server.http.context import worker_of
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller


class DesignQuery(Struct):
    since: str | None = None
    """The version to compare with."""


class UploadedVersion(NamedTuple):
    kind: UploadKind
    version: Version
    files: Files
    pictures: VersionPictures | None

    @property
    def digests(self) -> dict[str, str]:
        return self.pictures.digests if self.pictures else {}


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
    design = sheet_games.design_in(own.kind, own.files)
    cells, entries = await designs.read_sheet(own.kind, own.files)
    changed = []
    if since := read_query(request, DesignQuery).since:
        other = await uploaded_version(request, since)
        _, before = await designs.read_sheet(own.kind, other.files)
        changed = differences.between(before, entries, other.digests, own.digests)
    return json_response(
        {
            "kind": own.kind,
            "title": design.title,
            "summary": design.summary,
            "rules": design.rules,
            "setup": design.setup if own.kind == "cards" else None,
            "sheet": cells,
            "entries": entries,
            "pictures": list(own.digests),
            "differences": changed,
        }
    )


async def download(request: Request) -> Response:
    kind, version, files, pictures = await uploaded_version(request, request.path_params["version"])
    await run_as_caller(
        request,
        lambda d, caller: rate_limits.spend(d, rate_limits.REQUESTS, caller.require_account().id),
    )
    return StreamingResponse(
        designs.download(worker_of(request).pictures, kind, files, pictures),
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


async def unpublish(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        game = rights.managed_game(draft, caller, request.path_params["game"])
        uploads.require_uploaded(game)
        membership.unpublish(draft, game)

    await run_as_caller(request, command)
    return Response(status_code=204)


async def take_down(request: Request) -> Response:
    act = takedowns.take_down if request.method == "POST" else takedowns.allow_again

    def command(draft: Draft, caller: Caller) -> None:
        caller.require_admin()
        act(draft, lookups.find_game(draft, request.path_params["game"]))

    await run_as_caller(request, command)
    return Response(status_code=204)


async def archive(request: Request) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        game = rights.managed_game(draft, caller, request.path_params["game"])
        uploads.set_archived(draft, game, archived=request.method == "POST")

    await run_as_caller(request, command)
    return Response(status_code=204)


routes = [
    Route("/api/games/{game}/versions/{version}", show_design),
    Route("/api/games/{game}/versions/{version}/files.zip", download),
    Route("/api/games/{game}/consent", consent, methods=["POST"]),
    Route("/api/games/{game}/consent", unpublish, methods=["DELETE"]),
    Route("/api/games/{game}/takedown", take_down, methods=["POST", "DELETE"]),
    Route("/api/games/{game}/archive", archive, methods=["POST", "DELETE"]),
]
