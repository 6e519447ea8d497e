"""What is played at each table: choosing it, changing it, and updating it.

A running match keeps what it began with. Those who wait get the change, and are told.
"""

from msgspec.structs import replace

from protocol import options
from protocol.errors import Code, Refusal
from protocol.requests import ChangeTable
from protocol.settings import Channel
from protocol.steps import CROWD
from rooms.catalog import publishing
from rooms.core import lookups, rosters
from rooms.core.changes import emit_for_event, emit_for_table
from rooms.core.draft import Draft, Records
from rooms.lobby import regrouping, starting, table_status
from rooms.naming import names
from rooms.records import Event, Played, Player, Table, Version

MAX_TABLE_NAME = 40


def change_table(draft: Draft, event: Event, number: int, asked: ChangeTable, by: Player) -> Event:
    """Change a table's game, channel, seats, options or name."""
    if event.hosted:
        raise Refusal(Code.FORBIDDEN, "A hosted match keeps its game. Host another.")
    table = lookups.numbered_table(draft, event, number)
    played = _as_asked(draft, event, number, asked, by)
    in_round = any(group.round for group in rosters.waiting_at(draft, table))
    if in_round and played != event.played_at(number):
        raise Refusal(Code.NOT_READY, "This round's group waits there. Start its match first.")
    if asked.name is not None:
        event = _name_table(draft, event, table, asked.name)
    return play(draft, event, event.played, event.table_games | {number: played})


def play(draft: Draft, before: Event, played: Played, table_games: dict[int, Played]) -> Event:
    """Set what the event and its tables play, and fit the groups that wait to that."""
    event = draft.put(before.with_played(played, table_games))
    publishing.list_event(draft, before, event)
    for number, code in event.tables.items():
        if event.played_at(number) != before.played_at(number):
            emit_for_table(draft, draft.get(Table, code), "game_changed")
            regrouping.fit_groups(draft, event, code)
            for group in rosters.waiting_at(draft, draft.get(Table, code)):
                starting.start_if_full(draft, event, group)
    return event


def update_versions(draft: Draft, event: Event) -> Event:
    """Move each table to what its channel points to now, unless that has outgrown it."""
    table_status.require_not_outgrown(draft, event)
    own = {number: _updated(draft, each) for number, each in event.table_games.items()}
    event = draft.put(event.with_played(_updated(draft, event.played), own))
    emit_for_event(draft, event, "updated")
    starting.start_full_groups(draft, event)
    return event


def require_count(version: Version, seats: int) -> None:
    if seats not in (counts := version.counts):
        is_long_run = len(counts) > CROWD and len(counts) == counts[-1] - counts[0] + 1
        span, each = f"{counts[0]}\N{EN DASH}{counts[-1]}", ", ".join(map(str, counts))
        raise Refusal(
            Code.INVALID,
            "Choose seats that the game takes: {counts}.",
            counts=span if is_long_run else each,
        )


def _updated(records: Records, played: Played) -> Played:
    if not table_status.can_update(records, played):
        return played
    version = table_status.channel_version(records, played)
    kept = options.fitted(version.options, played.options)
    return replace(played, version=version.id, options=kept)


def _as_asked(
    records: Records, event: Event, number: int, asked: ChangeTable, by: Player
) -> Played:
    now = event.played_at(number)
    game = lookups.find_game(records, asked.game or now.game)
    same_game = game.id == now.game
    most_public: Channel = next(iter(publishing.channels_for(game, by)), "published")
    channel = asked.channel or (now.channel if same_game else most_public)
    if same_game and channel == now.channel:
        version = _version_for_seats(records, now, asked.seats)
    else:
        version = publishing.version_for(records, game, channel, by)
    nearest = min(version.counts, key=lambda count: (abs(count - now.seats), -count))
    seats = nearest if asked.seats is None else asked.seats
    require_count(version, seats)
    kept = options.fitted(version.options, now.options if same_game else {})
    chosen = options.checked(version.options, asked.options)
    return Played(game.id, channel, version.id, seats, kept | chosen)


def _version_for_seats(records: Records, now: Played, seats: int | None) -> Version:
    """The version that is played, unless new seats do not fit both it and its channel's."""
    played, newest = records.get(Version, now.version), table_status.channel_version(records, now)
    stays = seats in (None, now.seats) or (seats in played.counts and seats in newest.counts)
    return played if stays else newest


def _name_table(draft: Draft, event: Event, table: Table, typed: str) -> Event:
    named = {number: name for number, name in event.table_names.items() if number != table.number}
    if typed.strip():
        named[table.number] = names.clean(typed, MAX_TABLE_NAME)
    if named != event.table_names:
        emit_for_table(draft, table, "rules_changed")
    return replace(event, table_names=named)
