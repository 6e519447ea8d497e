"""The organizer's pages."""

from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from protocol import codec
from protocol.errors import Code, Refusal
from protocol.requests import OpenEvent
from protocol.settings import MAX_TABLES
from rooms.catalog import publishing
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.events import organizer_actions, tables
from rooms.people.callers import Caller
from rooms.people.rights import own_events
from rooms.records import ROOM, Event, Group, Player, Version
from rooms.views import topics
from server.http import responses
from server.http.bodies import read_form, read_query
from server.http.context import worker_of
from server.http.forms import option_fields, setting_fields
from server.http.rendering import Page, address_data, render, render_page
from server.http.responses import redirect
from server.http.sign_ins import run_as_caller
from server.i18n.game_texts import event_titles, event_words, game_texts
from server.i18n.languages import language_of
from server.routes.api.events import as_organizer, open_once

LISTED_MATCHES = 500


class PrintQuery(Struct):
    table: int | None = None


async def events_page(request: Request) -> Response:
    games = await worker_of(request).background.ids("games")

    def query(draft: Draft, caller: Caller) -> Page:
        own = own_events(draft, caller.require_account())
        ids = {id: None for game in games for id in publishing.events_of(draft, game).events}
        every = draft.get_all(Event, ids) if caller.is_admin else []
        others = [event for event in every if not event.hosted and event not in own]
        organizers = draft.get_all(Player, (event.organizer for event in others))
        titles = {
            event.id: event_titles(draft, event, language_of(request)) for event in own + others
        }
        values = {"titles": titles, "others": list(zip(others, organizers, strict=True))}
        return Page("events.html", {}, values)

    return await render_page(request, await run_as_caller(request, query))


async def new_event_page(request: Request) -> Response:
    return await _event_form(request, {})


async def open_event(request: Request) -> Response:
    form = await read_form(request)
    try:
        game, options = request.path_params["game"], option_fields.chosen_in(form)
        fields = {"name": "", **form, "game": game, "options": options}
        for name in ("rounds", "session_zero"):
            if not fields.get(name):
                fields.pop(name, None)
        opening = codec.convert(fields, OpenEvent, from_text=True)
        event = await run_as_caller(
            request, lambda draft, who: open_once(request, draft, who, opening)
        )
    except Refusal as refusal:
        error = language_of(request).explain(refusal)
        return await _event_form(
            request, form, error=error, status=responses.refusal_status(refusal)
        )
    return redirect(request, f"/events/{event.id}")


async def event_page(request: Request) -> Response:
    caller = await run_as_caller(request, lambda _, caller: caller)

    def query(draft: Draft, event: Event) -> Page:
        data = {
            "account": caller.require_account().id,
            "owns": caller.owns(event),
            "opensEvents": caller.opens_events,
            "event": event.id,
            "now": draft.now,
            "games": event_words(draft, event, language_of(request)),
            "rounds": event.rounds,
            "maxTables": MAX_TABLES,
            "settings": setting_fields.for_running(language_of(request), rounds=bool(event.rounds)),
            **address_data(request),
        }
        values = {"event": event, "organizer": draft.get(Player, event.organizer)}
        return Page("event.html", data, values | {"current": event.id})

    return await render_page(request, await as_organizer(request, query))


async def projector_page(request: Request) -> Response:
    topic = topics.Topic(
        "projector", request.path_params["code"], request.query_params.get("key", "")
    )

    def query(draft: Draft, caller: Caller) -> Page:
        topics.authorize(draft, caller, topic)
        event = tables.with_room_code(draft, draft.get(Event, topic.id))
        data = {
            "topic": topic.name,
            "now": draft.now,
            "event": event.id,
            "games": event_words(draft, event, language_of(request)),
            **address_data(request),
        }
        return Page("projector.html", data, {"event": event})

    return await render_page(request, await run_as_caller(request, query))


async def print_page(request: Request) -> Response:
    """Every table's card, or with `?table=` only that one. The room's is that of table 0."""
    address, only = address_data(request), read_query(request, PrintQuery).table

    def command(draft: Draft, event: Event) -> Page:
        cards = event.tables
        if only == ROOM and event.room:
            cards = {ROOM: event.room}
        elif only is not None:
            cards = {only: lookups.numbered_table(draft, event, only).id}
        # One new card leaves the others at the address that they were printed for.
        if only is None or not event.printed_address:
            organizer_actions.note_printed_address(draft, event, address["address"])
        games = event_words(draft, event, language_of(request))
        return Page("print.html", {}, {"event": event, "games": games, "cards": cards, **address})

    return await render_page(request, await as_organizer(request, command))


async def finished_page(request: Request) -> Response:
    """The event's latest finished matches, each with a way to its result and its pact."""
    code = (await as_organizer(request, lambda _, event: event)).id
    ids = await worker_of(request).newest_ids(f"finished:{code}", LISTED_MATCHES)

    def query(draft: Draft, event: Event) -> Page:
        matches = draft.find_all(Group, ids)
        mixed = event.table_games or any(match.game != event.game for match in matches)
        versions = {match.version for match in matches if mixed}
        language = language_of(request)
        titles = {id: game_texts(draft, id, language).title for id in versions if id}
        values = {"event": event, "matches": matches, "titles": titles, "current": event.id}
        return Page("event_matches.html", {}, values)

    return await render_page(request, await as_organizer(request, query))


async def _event_form(
    request: Request, form: dict[str, str], error: str | None = None, status: int = 200
) -> Response:
    def query(draft: Draft, caller: Caller) -> dict[str, Any]:
        organizer = caller.require_organizer()
        game = lookups.find_game(draft, request.path_params["game"])
        channels = publishing.channels_for(game, organizer)
        if not channels:
            raise Refusal(Code.FORBIDDEN, "No channel of this game is open to you.")
        versions = draft.get_all(Version, channels.values())
        language = language_of(request)
        counts = sorted({count for version in versions for count in version.counts})
        return {
            "game": game_texts(draft, versions[0].id, language),
            "game_options": {
                name: option_fields.for_channel(language, name, game_texts(draft, id, language))
                for name, id in channels.items()
            },
            "channels": list(channels),
            "settings": setting_fields.for_opening(language, versions[0]),
            "counts": counts,
            "usual": setting_fields.usual_choices(counts),
        }

    values = await run_as_caller(request, query)
    values |= {"form": form, "error": error, "max_tables": MAX_TABLES}
    return await render(request, "new_event.html", status=status, **values)


routes = [
    Route("/games/{game}/event", new_event_page),
    Route("/games/{game}/event", open_event, methods=["POST"]),
    Route("/events", events_page),
    Route("/events/{code}", event_page),
    Route("/events/{code}/present", projector_page),
    Route("/events/{code}/matches", finished_page),
    Route("/events/{code}/print", print_page),
]
