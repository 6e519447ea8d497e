"""The API by which an account makes a game, and gives it new versions."""

import json
from collections.abc import Callable
from functools import partial
from secrets import token_hex

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from games.uploads.reading import Job, Reviewed
from protocol import codec
from protocol.errors import Code, Refusal
from protocol.uploads import UploadFields
from rooms.catalog import uploads
from rooms.core.draft import Draft
from rooms.people import rate_limits, rights
from rooms.people.callers import Caller
from rooms.records import Game, Player, Version, VersionFiles, VersionPictures
from server.games import picture_store
from server.games.uploader import BadUpload
from server.http.bodies import request_id
from server.http.context import address_of, settings_of, worker_of
from server.http.multipart import read_multipart
from server.http.responses import json_response
from server.http.sign_ins import run_as_caller
from server.i18n import findings
from server.i18n.languages import Language, language_of

SUFFIX_LENGTH = 8


async def create_game(request: Request) -> Response:
    def admit(draft: Draft, caller: Caller) -> Player:
        uploads.require_room(draft, caller.require_account(), games=1)
        return _count_upload(request, draft, caller)

    account = await run_as_caller(request, admit)
    with worker_of(request).uploader.place(account.id):
        async with read_multipart(request) as sent:
            fields = _read_fields(sent.fields)
            if not (kind := fields.kind):
                raise Refusal(Code.INVALID, "The field “kind” must be cards, quiz or code.")
            uploads.require_allowed(kind, settings_of(request).code_from, account)
            if not fields.title and kind != "code":
                raise Refusal(Code.INVALID, "Give the game a title.")
            # A repeat of the request comes to the same id, and so makes no second game.
            suffix = (request_id(request, account.id) or token_hex())[:SUFFIX_LENGTH]
            id = uploads.game_id(fields.title or "", suffix)

            def claim(draft: Draft, caller: Caller) -> None:
                if not draft.find(Game, id):
                    uploads.create_game(draft, caller.require_account(), id, kind)
                if rights.own_game(draft, caller, id).uploaded != kind:
                    raise Refusal(Code.INVALID, "That game was made already, as another kind.")

            return await _add_version(request, id, Job(kind, fields, sent.uploads), None, claim)


async def add_version(request: Request) -> Response:
    id = request.path_params["game"]

    def admit(draft: Draft, caller: Caller) -> tuple[Player, Job, str | None]:
        game = rights.own_game(draft, caller, id)
        kind, account = uploads.require_uploaded(game), _count_upload(request, draft, caller)
        uploads.require_allowed(kind, settings_of(request).code_from, account)
        job, latest = Job(kind, UploadFields(), []), game.channels["latest"]
        if kind == "code":
            return account, job, None
        job.earlier_files = draft.get(VersionFiles, latest).files
        if pictures := draft.find(VersionPictures, latest):
            job.earlier_pictures = pictures.digests
        return account, job, latest

    account, job, after = await run_as_caller(request, admit)
    with worker_of(request).uploader.place(account.id):
        async with read_multipart(request) as sent:
            job.fields, job.uploads = _read_fields(sent.fields), sent.uploads
            if not job.uploads and not {"title", "summary", "rules", "setup"} & sent.fields.keys():
                raise Refusal(Code.INVALID, "Choose the files to upload.")
            if after and job.fields.after not in (None, after):
                raise uploads.overtaken()
            return await _add_version(request, id, job, after, partial(rights.own_game, id=id))


async def review_sheet(request: Request) -> Response:
    account = await run_as_caller(request, partial(_count_upload, request))
    uploader = worker_of(request).uploader
    with uploader.place(account.id):
        async with read_multipart(request) as sent:
            kind = _read_fields(sent.fields).kind
            if kind is None or kind == "code":
                raise Refusal(Code.INVALID, "The field “kind” must be cards or quiz.")
            reviewed = await uploader.review(kind, sent.uploads)
    return json_response(_findings(reviewed, language_of(request)))


async def _add_version(
    request: Request,
    game: str,
    job: Job,
    after: str | None,
    claim: Callable[[Draft, Caller], object],
) -> Response:
    """`claim` makes sure, in the commit that adds the version, that the game is the caller's."""

    async def charge(size: int) -> None:
        await run_as_caller(
            request, lambda d, caller: uploads.charge(d, caller.require_account(), size=size)
        )

    try:
        proven = await worker_of(request).uploader.prove(game, job, charge)
    except BadUpload as bad:
        found = _findings(bad.rejected, language_of(request))
        return json_response({"code": Code.INVALID, **found}, 400)

    def store(draft: Draft, caller: Caller) -> Version:
        claim(draft, caller)
        files = picture_store.attach(draft, proven.pictures, proven.files)
        return uploads.add_version(draft, caller.require_account(), proven.version, files, after)

    version = await run_as_caller(request, store)
    return json_response({"game": game, "version": version.id, "number": version.number}, 201)


def _count_upload(request: Request, draft: Draft, caller: Caller) -> Player:
    account = caller.require_account()
    uploads.require_room(draft, account)
    rate_limits.spend(draft, rate_limits.UPLOADS, account.id)
    rate_limits.spend(draft, rate_limits.UPLOADS_AT_ADDRESS, address_of(request))
    return account


def _read_fields(sent: dict[str, str]) -> UploadFields:
    fields: dict[str, object] = dict(sent)
    if "kind" in sent:
        fields["kind"] = sent["kind"].strip().lower()
    if "setup" in sent:
        try:
            fields["setup"] = json.loads(sent["setup"])
        except (ValueError, RecursionError):
            raise Refusal(Code.INVALID, "The field “setup” must be a JSON object.") from None
    codec.check_plain(fields)
    return uploads.checked(codec.convert(fields, UploadFields))


def _findings(reviewed: Reviewed, language: Language) -> dict[str, object]:
    mistakes = [
        {
            "file": each.place.file,
            "row": each.place.row,
            "column": each.place.column,
            "message": findings.cause(each, language),
            "missing_picture": each.missing_picture,
        }
        for each in reviewed.findings
    ]
    message = findings.summary(reviewed.findings, language)
    return {"message": message, "mistakes": mistakes, "sheet": reviewed.cells}


routes = [
    Route("/api/games", create_game, methods=["POST"]),
    Route("/api/games/{game}/versions", add_version, methods=["POST"]),
    Route("/api/sheets", review_sheet, methods=["POST"]),
]
