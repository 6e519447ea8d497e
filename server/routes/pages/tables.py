"""The pages that a phone goes through: the code, the join page, and its group."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol.errors import Code, Refusal
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.lobby import seating
from rooms.naming.codes import read_code
from rooms.people import handovers, rate_limits
from rooms.people.callers import Caller
from rooms.records import ROOM, Event, Table
from rooms.rounds import entrants
from rooms.views import summaries, topics
from server.http import qr, responses
from server.http.context import address_of, worker_of
from server.http.rendering import Page, phone_address, render, render_page
from server.http.responses import redirect
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import event_words, game_texts
from server.i18n.languages import language_of


async def code_page(request: Request) -> Response:
    typed = request.query_params.get("code")
    if typed is None:
        return await render(request, "code.html", typed="", error=None)
    if len(code := read_code(typed)) == handovers.LENGTH:
        return redirect(request, f"/seat/{quote(code)}")
    try:
        table = await worker_of(request).run(lambda draft: _find_table(draft, request, typed))
    except Refusal as refusal:
        error, status = language_of(request).explain(refusal), responses.refusal_status(refusal)
        return await render(request, "code.html", typed=typed, error=error, status=status)
    return redirect(request, f"/t/{table.id}")


async def join_page(request: Request) -> Response:
    code = request.path_params["code"]

    def query(draft: Draft, caller: Caller) -> Page | str:
        table = _find_table(draft, request, code)
        seated = seating.seat_at(draft, caller.player, table) if caller.player else None
        if seated and seated.phase == "playing":
            return f"/g/{seated.id}"
        if entrants.is_taking_part(draft, draft.get(Event, table.event), caller.player_id):
            return f"/t/{table.id}/rounds"
        event = draft.get(Event, lookups.live_table(draft, code).event)
        # With this setting the organizer plays as a guest, and so is asked for a name.
        as_guest = event.organizer_plays and event.access == "anyone" and caller.organizes(event)
        player = caller.guest if as_guest else caller.player
        seats = lookups.live_groups(draft, player) if player else []
        state = summaries.table_state(draft, table)
        data = {
            "table": state,
            "rounds": event.rounds,
            "games": event_words(draft, event, language_of(request)) if table.is_room else {},
            "player": player and {"name": player.name, "guest": player.guest},
            "signedIn": caller.player is not None,
            "seated": seated and seated.id,
            # A guest who gives the device up loses every seat, and an account only those here.
            "seats": [each.id for each in seats if caller.guest or each.event == event.id],
            "removed": caller.player_id in event.removed,
            "expected": bool(player and seating.is_expected(draft, event, table, player)),
            "organizes": event.id if caller.is_staff(event) and not as_guest else None,
        }
        every = (event.played_at(table.number), *event.all_played)
        version = next((each.version for each in every if each.game == state.game), None)
        game = game_texts(draft, version, language_of(request)) if version else None
        return Page("join.html", data, {"event": event, "table": table, "game": game})

    return await _show_or_redirect(request, await run_as_caller(request, query))


async def entrant_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> Page | str:
        table = _find_table(draft, request, request.path_params["code"])
        event = draft.get(Event, table.event)
        if not entrants.has_entered(draft, event, caller.player_id):
            return f"/t/{table.id}"
        data = {
            "code": table.id,
            "player": caller.player_id,
            "guest": caller.guest is not None,
            "now": draft.now,
            "games": event_words(draft, event, language_of(request)),
        }
        only, *others = {event.played_at(number).version for number in event.tables or [ROOM]}
        game = None if others else game_texts(draft, only, language_of(request))
        return Page("entrant.html", data, {"event": event, "game": game})

    return await _show_or_redirect(request, await run_as_caller(request, query))


async def group_page(request: Request) -> Response:
    def query(draft: Draft, caller: Caller) -> Page:
        group = lookups.find_group(draft, request.path_params["group"])
        topics.authorize(draft, caller, topics.Topic("group", group.id))
        event = draft.get(Event, group.event)
        version = group.version or event.played_at(group.table_number).version
        game = game_texts(draft, version, language_of(request))
        own = event.id if caller.organizes(event) and not event.deleted else None
        # Whoever plays gets a player's page, even if they steer the event.
        plays = caller.player_id in (*group.players, *group.departures)
        entered = entrants.has_entered(draft, event, caller.player_id)
        organized = None if event.hosted or (plays and not event.organizer_plays) else own
        # A match's id, which a designer is given, must not lead to its table's code.
        had_code = plays or own or rate_limits.has_found(draft, address_of(request), event)
        data = {
            "group": group.id,
            "table": group.table
            if had_code and not draft.get(Table, group.table).renewed
            else None,
            "now": draft.now,
            "guest": caller.guest is not None,
            "player": caller.player_id,
            "standIn": game.version.stand_in,
            "inPerson": game.version.in_person,
            "version": game.version.id,
            "catalogue": game.messages,
            "offered": game.version.options,
            "pictures": game.pictures,
            "event": organized,
            "organizes": own if caller.is_staff(event) else None,
            "game": group.game,
            "title": game.title,
            "number": group.table_number,
            "round": group.round,
            "entrant": group.table if plays and entered else None,
            "tableName": event.table_names.get(group.table_number),
            "replay": game.version.replay,
            "hosted": event.hosted and {"event": own, "opensEvents": caller.opens_events},
            "address": phone_address(request),
        }
        values = {"event": event, "group": group, "game": game, "current": organized}
        return Page("group.html", data, values)

    return await render_page(request, await run_as_caller(request, query))


async def qr_image(request: Request) -> Response:
    code, format = request.path_params["code"], request.path_params["format"]
    if format not in qr.MEDIA_TYPES:
        raise Refusal(Code.NOT_FOUND, "There is no such page.")
    table = await worker_of(request).run(
        lambda draft: lookups.live_table(draft, _find_table(draft, request, code).id)
    )
    return await qr.response(f"{phone_address(request)}/t/{table.id}", format)


async def _show_or_redirect(request: Request, found: Page | str) -> Response:
    return redirect(request, found) if isinstance(found, str) else await render_page(request, found)


def _find_table(draft: Draft, request: Request, typed: str) -> Table:
    draft.only_look()
    return rate_limits.find_table(draft, address_of(request), typed)


routes = [
    Route("/join", code_page),
    Route("/t/{code}", join_page),
    Route("/t/{code}/rounds", entrant_page),
    Route("/t/{code}/qr.{format}", qr_image),
    Route("/g/{group}", group_page),
]
