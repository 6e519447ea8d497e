"""An account's own games, and the editor in which one is made and changed."""

import asyncio
from typing import Any, get_args

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from games.uploads import samples, unpacking
from games.uploads.sheets import KINDS, SUFFIXES
from protocol.errors import Code, Refusal
from protocol.uploads import TableSetup, UploadKind
from rooms.catalog import publishing, uploads
from rooms.core.draft import Draft
from rooms.people import rights, tokens
from rooms.people.callers import Caller
from rooms.records import Game, Version
from server.games import designs
from server.games.designs import DesignView, UploadedVersion
from server.http.bodies import read_query
from server.http.context import settings_of, worker_of
from server.http.rendering import phone_address, render
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import game_texts
from server.i18n.languages import language_of
from server.reports import xlsx_files
from server.routes.api.designs import uploaded_version

_LIMITS = {
    "files": unpacking.MAX_FILES,
    "megabytes": unpacking.MAX_MEGABYTES,
    "rules": uploads.MAX_RULES_LENGTH,
    **uploads.LENGTHS,
}
_EDITOR = {"limits": _LIMITS, "sheet_suffixes": SUFFIXES, "setup": TableSetup()}


class EditorQuery(Struct):
    version: str | None = None
    """One to look at, if not the latest."""


async def my_games_page(request: Request) -> Response:
    games = await worker_of(request).listed(Game, "games")
    language, code_from = language_of(request), settings_of(request).code_from

    def query(draft: Draft, caller: Caller) -> dict[str, Any]:
        account = caller.require_account()
        own = [
            (game, game_texts(draft, game.channels["latest"], language))
            for game in games
            if publishing.is_member(game, account)
        ]
        return {
            "games": sorted(own, key=lambda each: -each[1].version.added_at),
            "may_code": uploads.may_upload_code(code_from, account),
            "storage": uploads.storage_of(draft, account),
            "token_ends_at": tokens.expiry(draft, account),
        }

    values = await run_as_caller(request, query)
    most, address = uploads.MAX_STORED_MEGABYTES, phone_address(request)
    return await render(request, "my_games.html", most_megabytes=most, address=address, **values)


async def new_game_page(request: Request) -> Response:
    if (kind := request.path_params["kind"]) not in get_args(UploadKind):
        raise Refusal(Code.NOT_FOUND, "There is no such page.")
    account = await run_as_caller(request, lambda _, caller: caller.require_account())
    uploads.require_allowed(kind, settings_of(request).code_from, account)
    data = _EDITOR | {"kind": kind, "account": account.id, "editable": True}
    return await render(request, "editor.html", data, record=None, kind=kind)


async def editor_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> tuple[Game, Caller]:
        return rights.managed_game(draft, caller, request.path_params["game"]), caller

    game, caller = await run_as_caller(request, query)
    latest = game.channels["latest"]
    own = await uploaded_version(request, read_query(request, EditorQuery).version or latest)
    is_member = publishing.is_member(game, caller.account)
    data = _EDITOR | {
        "kind": own.kind,
        "account": caller.require_account().id,
        "editable": is_member and own.version.id == latest,
        "game": game.id,
        "version": own.version.id,
        "design": None if own.kind == "code" else await _design(request, own),
    }
    channels = publishing.channels_for(game, caller.account)
    values = {"version": own.version, "channels": channels, "is_member": is_member}
    return await render(request, "editor.html", data, record=game, kind=own.kind, **values)


async def print_page(request: Request) -> Response:
    own = await uploaded_version(request, request.path_params["version"])
    if own.kind != "cards":
        raise Refusal(Code.NOT_FOUND, "There is no such page.")
    data = {"version": own.version.id, "number": own.version.number}
    design = await _design(request, own)
    return await render(
        request, "print_and_play.html", data | {"design": design}, version=own.version
    )


async def sample_sheet(request: Request) -> Response:
    if (kind := request.path_params["kind"]) not in KINDS:
        raise Refusal(Code.NOT_FOUND, "There is no such page.")
    return Response(
        await asyncio.to_thread(designs.workbook, samples.sample(kind)),
        media_type=xlsx_files.MEDIA_TYPE,
        headers={"content-disposition": f'attachment; filename="sample-{kind}.xlsx"'},
    )


async def _design(request: Request, own: UploadedVersion) -> DesignView:
    """With its differences from the version before."""
    versions = await worker_of(request).listed(Version, f"versions:{own.version.game}")
    before = next((each for each in versions if each.number == own.version.number - 1), None)
    return await designs.describe(
        own, await uploaded_version(request, before.id) if before else None
    )


routes = [
    Route("/my-games", my_games_page),
    Route("/my-games/new/{kind}", new_game_page),
    Route("/my-games/samples/{kind}.xlsx", sample_sheet),
    Route("/games/{game}/edit", editor_page),
    Route("/games/{game}/versions/{version}/print", print_page),
]
