"""The tables that play a game, as its members see them: how each is going, and nothing to steer."""

from protocol.snapshots import DesignerEvent, DesignerMatch, DesignerTable, GameState
from rooms.catalog import publishing
from rooms.core import rosters
from rooms.core.draft import Records
from rooms.lobby import table_status
from rooms.records import Event, Group, Table, Version

LISTED_EVENTS = 10
LISTED_MATCHES = 3


def game_state(records: Records, game: str) -> GameState:
    """The newest events come first. A hosted match is its players' own affair."""
    events = records.get_all(Event, reversed(publishing.events_of(records, game).events))
    found = ((event, _numbers(event, game)) for event in events if not event.hosted)
    listed = [(event, numbers) for event, numbers in found if numbers][:LISTED_EVENTS]
    return GameState([_event(records, event, numbers) for event, numbers in listed])


def _numbers(event: Event, game: str) -> list[int]:
    return [number for number in event.tables if event.played_at(number).game == game]


def _event(records: Records, event: Event, numbers: list[int]) -> DesignerEvent:
    tables = records.get_all(Table, (event.tables[number] for number in numbers))
    return DesignerEvent(event.name, [_table(records, event, table) for table in tables])


def _table(records: Records, event: Event, table: Table) -> DesignerTable:
    played = event.played_at(table.number)
    newest = rosters.newest_matches(records, table, LISTED_MATCHES)
    # One that began before the table changed its game is another designer's.
    own = [match for match in newest if match.game == played.game]
    return DesignerTable(
        number=table.number,
        name=event.table_names.get(table.number),
        version=records.get(Version, played.version).number,
        seats=played.seats,
        status=table_status.status(records, event, table.number),
        people_waiting=rosters.count_people_waiting(records, table),
        playing=rosters.count_playing(table) - len(newest) + len(own),
        matches=[_match(event, match) for match in own],
    )


def _match(event: Event, match: Group) -> DesignerMatch:
    return DesignerMatch(
        id=match.id if event.spectators == "anyone" else None,
        players=len(match.players),
        bots=len(match.seats) - len(match.players),
        since=match.started_at or match.opened_at,
        faulted=match.faulted,
        stalled=match.stalled,
    )
