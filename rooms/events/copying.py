"""Copying an event: what was set up, without anyone who came or anything that they did."""

from msgspec.structs import asdict, replace

from protocol import options
from protocol.errors import Code, Refusal
from rooms.catalog import publishing
from rooms.core.draft import Draft, Records
from rooms.events import lifecycle, tables
from rooms.naming import names
from rooms.records import Event, Game, Played, Player, Version


def copy_event(draft: Draft, original: Event, organizer: Player, name: str | None) -> Event:
    """Open an event with the same settings, questions and tables, under new codes."""
    if original.hosted:
        raise Refusal(Code.FORBIDDEN, "A hosted match cannot be copied. Host another.")
    played = _as_of_now(draft, original.played, organizer)
    own = {at: _as_of_now(draft, each, organizer) for at, each in original.table_games.items()}
    event = Event(
        **original.settings(),
        **asdict(played),
        id=draft.new_id(lifecycle.CODE_BYTES),
        name=original.name if name is None else names.clean(name, names.MAX_EVENT_NAME),
        organizer=organizer.id,
        opened_at=draft.now,
        table_games={number: each for number, each in own.items() if each != played},
        table_names=original.table_names,
        session_zero=original.session_zero,
        table_session_zero=original.table_session_zero,
    )
    publishing.list_event(draft, None, event)
    for number in original.tables:
        # One at a time, since a deleted table has left a gap in the numbers.
        event = tables.add_tables(draft, replace(event, highest_number=number - 1), 1)
    return lifecycle.hand_to(draft, organizer, draft.put(event))


def _as_of_now(records: Records, played: Played, organizer: Player) -> Played:
    """At its channel's present version, with the nearest seats and options that this takes."""
    channels = publishing.channels_for(records.get(Game, played.game), organizer)
    if played.channel not in channels:
        raise Refusal(
            Code.FORBIDDEN,
            "This event plays {game} from a channel that is no longer there, or not open to you.",
            game=records.get(Version, played.version).title,
        )
    version = records.get(Version, channels[played.channel])
    seats = min(version.counts, key=lambda count: (abs(count - played.seats), -count))
    kept = options.fitted(version.options, played.options)
    return replace(played, version=version.id, seats=seats, options=kept)
