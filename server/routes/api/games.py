"""The API of games: hosting a match, feedback on it, and a game's channels and members."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import to_builtins
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import requests
from protocol.errors import Code, Refusal
from protocol.feedback import FeedbackQuestion
from rooms.catalog import membership, publishing
from rooms.core.draft import Draft
from rooms.events import hosting
from rooms.people import administration, rate_limits, rights
from rooms.people.callers import Caller
from rooms.people.idempotency import once
from rooms.playtest import feedback
from rooms.records import Game, Group, Player, Version
from server.http.bodies import read_json, request_id
from server.http.context import worker_of
from server.http.responses import json_response
from server.http.sign_ins import GUEST_COOKIE, run_as_caller, set_cookie
from server.i18n.game_texts import GameTexts, GameWords, game_texts, game_words
from server.i18n.languages import language_of

T = TypeVar("T")


async def as_member(request: Request, command: Callable[[Draft, Game], T]) -> T:
    """Run a command on the game in the path, if the caller is one of its members."""
    id = request.path_params["game"]
    return await run_as_caller(
        request, lambda draft, caller: command(draft, rights.own_game(draft, caller, id))
    )


async def list_games(request: Request) -> Response:
    games = await worker_of(request).listed(Game, "games")

    def query(draft: Draft, caller: Caller) -> list[dict[str, object]]:
        return [
            _listed(draft, game, caller.account)
            for game in games
            if publishing.is_listed(game, caller.account)
        ]

    return json_response(await run_as_caller(request, query))


async def read_game(request: Request) -> Response:
    """Also one that is not listed, for whoever has been given its address."""

    def query(draft: Draft, caller: Caller) -> dict[str, object]:
        game = draft.find(Game, request.path_params["game"])
        if not (game and publishing.channels_for(game, caller.account)):
            raise Refusal(Code.NOT_FOUND, "There is no such game.")
        return _listed(draft, game, caller.account)

    return json_response(await run_as_caller(request, query))


async def read_words(request: Request) -> Response:
    """Like its pictures, a version's words are for whoever knows its id."""

    def query(draft: Draft) -> GameWords:
        if not (version := draft.find(Version, request.path_params["version"])):
            raise Refusal(Code.NOT_FOUND, "This game has no such version.")
        return game_words(draft, version.id, language_of(request))

    return json_response(await worker_of(request).run(query))


async def host_match(request: Request) -> Response:
    asked = await read_json(request, requests.HostMatch)

    def command(draft: Draft, caller: Caller) -> Group:
        rate_limits.spend(draft, rate_limits.REQUESTS, caller.require_account().id)
        host = caller.require_account()
        id = once(
            draft, request_id(request, host.id), lambda: hosting.host_match(draft, host, asked).id
        )
        return draft.get(Group, id)

    group = await run_as_caller(request, command)
    response = json_response({"group": group.id, "table": group.table, "event": group.event}, 201)
    # The account has the seat, and a guest in the same browser would be the one to play.
    set_cookie(request, response, GUEST_COOKIE, None)
    return response


async def own_feedback(request: Request) -> Response:
    match = request.path_params["group"]
    given = await read_json(request, requests.GiveFeedback) if request.method == "PUT" else None

    def command(draft: Draft, caller: Caller) -> dict[str, object]:
        if given:
            rate_limits.spend(draft, rate_limits.REQUESTS, caller.require_player().id)
            feedback.give_feedback(draft, caller.require_player(), match, given)
        own = feedback.own_feedback(draft, caller.require_player(), match)
        reply: dict[str, object] = to_builtins(own)
        if (version := feedback.version_played(draft, match)).questions:
            texts = game_texts(draft, version.id, language_of(request))
            reply["questions"] = [_asked(question, texts) for question in version.questions]
        return reply

    return json_response(await run_as_caller(request, command))


async def move_channel(request: Request) -> Response:
    asked = await read_json(request, requests.MoveChannel)

    def command(draft: Draft, caller: Caller) -> Game:
        game = rights.own_game(draft, caller, request.path_params["game"])
        return membership.point_channel(draft, game, asked, by_admin=caller.is_admin)

    game = await run_as_caller(request, command)
    moved = game.channels.get(asked.channel) == asked.version
    return json_response(game.channels, 200 if moved else 202)


async def fetch(request: Request) -> Response:
    game = await as_member(request, lambda _, game: game)
    version = await worker_of(request).fetcher.fetch_again(game.id)
    return json_response({**_public(version), "changed": version.id != game.channels["latest"]})


async def add_member(request: Request) -> Response:
    asked = await read_json(request, requests.Named)
    return await _set_member(request, lambda d: administration.account_named(d, asked.name), True)


async def remove_member(request: Request) -> Response:
    id = request.path_params["player"]
    return await _set_member(request, lambda draft: administration.find_person(draft, id), False)


async def _set_member(request: Request, find: Callable[[Draft], Player], member: bool) -> Response:
    def command(draft: Draft, caller: Caller) -> None:
        game = rights.managed_game(draft, caller, request.path_params["game"])
        by = caller.require_account()
        membership.change_members(draft, game, by, find(draft), member=member)

    await run_as_caller(request, command)
    return Response(status_code=204)


def _asked(question: FeedbackQuestion, texts: GameTexts) -> dict[str, object]:
    """A question in the caller's language. An option is answered with its `value`."""
    return {
        "key": question.key,
        "kind": question.kind,
        "prompt": texts.say(question.prompt),
        "options": [{"value": each, "label": texts.say(each)} for each in question.options],
        "ends": list(map(texts.say, question.ends)),
    }


def _listed(draft: Draft, game: Game, account: Player | None) -> dict[str, object]:
    channels = publishing.channels_for(game, account).items()
    listed: dict[str, object] = {
        "id": game.id,
        "channels": {name: _public(draft.get(Version, id)) for name, id in channels},
    }
    if game.uploaded:
        listed |= {"kind": game.uploaded, "member": publishing.is_member(game, account)}
    return listed


def _public(version: Version) -> dict[str, object]:
    return {
        "version": version.id,
        "number": version.number,
        "title": version.title,
        "players": version.counts,
        "options": version.options,
    }


routes = [
    Route("/api/games", list_games),
    Route("/api/games/{game}", read_game),
    Route("/api/versions/{version}/words", read_words),
    Route("/api/games/{game}/channels", move_channel, methods=["POST"]),
    Route("/api/games/{game}/fetch", fetch, methods=["POST"]),
    Route("/api/games/{game}/members", add_member, methods=["POST"]),
    Route("/api/games/{game}/members/{player}", remove_member, methods=["DELETE"]),
    Route("/api/matches", host_match, methods=["POST"]),
    Route("/api/groups/{group}/feedback", own_feedback, methods=["GET", "PUT"]),
]
