"""Opening an event, taking it over, and deleting it."""

from msgspec.structs import replace

from protocol import options
from protocol.errors import Code, Refusal
from protocol.requests import OpenEvent
from rooms.catalog import publishing
from rooms.core import lookups
from rooms.core.changes import emit_for_event
from rooms.core.draft import Draft
from rooms.events import quotas, table_games, tables
from rooms.naming import names
from rooms.people import helpers
from rooms.records import Event, Player, Table
from rooms.rounds import entrants
from rooms.session_zero import edits

CODE_BYTES = 15


def open_event(draft: Draft, organizer: Player, asked: OpenEvent) -> Event:
    return hand_to(draft, organizer, create_event(draft, organizer, asked))


def hand_to(draft: Draft, organizer: Player, event: Event) -> Event:
    """Give a new event the room's code, and list it among its organizer's if they have room."""
    quotas.require_room_for_event(organizer)
    event = tables.with_room_code(draft, event)
    draft.put(replace(organizer, events=(*organizer.events, event.id)))
    quotas.charge(draft, event)
    return event


def create_event(draft: Draft, organizer: Player, asked: OpenEvent) -> Event:
    """Create an event and its tables. A hosted match stops here, and is listed for nobody."""
    game = lookups.find_game(draft, asked.game)
    version = publishing.version_for(draft, game, asked.channel, organizer)
    table_games.require_count(version, asked.seats)
    event = Event(
        **asked.settings(),
        id=draft.new_id(CODE_BYTES),
        name=names.clean(asked.name, names.MAX_EVENT_NAME),
        organizer=organizer.id,
        game=game.id,
        channel=asked.channel,
        version=version.id,
        seats=asked.seats,
        options=options.defaults(version.options) | options.checked(version.options, asked.options),
        session_zero=edits.template_for(asked.session_zero),
        opened_at=draft.now,
    )
    publishing.list_event(draft, None, event)
    return tables.add_tables(draft, event, asked.tables)


def take_over(draft: Draft, event: Event, admin: Player) -> Event:
    """Make an admin the event's organizer, in place of whoever was."""
    if event.hosted:
        raise Refusal(Code.FORBIDDEN, "A hosted match stays with its host.")
    event = helpers.dismiss(draft, event, admin.id)
    former = draft.get(Player, event.organizer)
    draft.put(replace(former, events=tuple(id for id in former.events if id != event.id)))
    admin = draft.get(Player, admin.id)
    draft.put(replace(admin, events=(*admin.events, event.id)))
    return draft.put(replace(event, organizer=admin.id))


def delete_event(draft: Draft, event: Event) -> None:
    """Delete an event and its tables. Running matches go on, and a job deletes what was typed."""
    draft.make_room()
    for table in draft.get_all(Table, event.tables.values()):
        event = tables.delete_table(draft, event, table.number)
    if room := draft.find(Table, event.room):
        draft.put(replace(room, deleted=True))
    publishing.list_event(draft, event, replace(event, deleted=True))
    # No group waits any more, and a pact has its own copy of the questions.
    event = replace(event, deleted=True, deadline=None, projector_key=None, session_zero=None)
    # Only tables that have had a match are listed.
    event = replace(event, has_texts_to_delete=bool(event.deleted_tables) and not event.keeps_texts)
    emit_for_event(draft, draft.put(event), "deleted")
    quotas.release(draft, event)
    helpers.unlist(draft, event, *event.helpers)
    entrants.delete_all(draft, event)
    organizer = draft.get(Player, event.organizer)
    draft.put(replace(organizer, events=tuple(id for id in organizer.events if id != event.id)))
