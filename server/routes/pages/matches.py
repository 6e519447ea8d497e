"""A player's own page: the lobby in which they wait, and their matches."""

from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms.core import rosters
from rooms.core.draft import Draft, Records
from rooms.people.callers import Caller
from rooms.playtest.replays import may_replay
from rooms.records import Event, Group, Player
from server.http.context import worker_of
from server.http.rendering import render
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import game_texts
from server.i18n.languages import language_of

LISTED_MATCHES = 50


class OwnGroup(NamedTuple):
    group: Group
    title: str
    seat: int | None
    """None once they have left it."""
    may_replay: bool


async def matches_page(request: Request) -> Response:
    player = await run_as_caller(request, lambda _, caller: caller.require_player())
    ids = await worker_of(request).newest_ids(f"groups:{player.id}", LISTED_MATCHES)

    def own(draft: Draft, caller: Caller, group: Group) -> OwnGroup:
        played = draft.get(Event, group.event).played_at(group.table_number)
        version = group.version or played.version
        title = game_texts(draft, version, language_of(request)).title
        return OwnGroup(group, title, group.seat_of(player.id), may_replay(draft, caller, group))

    def query(draft: Draft, caller: Caller) -> list[OwnGroup]:
        groups = draft.find_all(Group, dict.fromkeys([*_hosted_lobby(draft, player), *ids]))
        return [own(draft, caller, group) for group in groups if group.phase != "closed"]

    return await render(request, "matches.html", matches=await run_as_caller(request, query))


def _hosted_lobby(records: Records, player: Player) -> list[str]:
    """The waiting group of the match that they last hosted. They may have lost their seat in it."""
    event = records.find(Event, player.last_seat.event) if player.last_seat else None
    if not (event and event.hosted and event.organizer == player.id):
        return []
    return [group.id for group in rosters.waiting_groups(records, event)]


routes = [Route("/matches", matches_page)]
