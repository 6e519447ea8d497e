"""What the room's code offers: each game, how long it takes, and its free seats."""

from protocol.snapshots import Offer
from rooms.core.draft import Records
from rooms.lobby import ushering
from rooms.playtest import lengths
from rooms.records import Event, Table, Version


def in_room(records: Records, event: Event) -> list[Offer]:
    found = ushering.offers(records, event).items()
    return [_offer(records, event, id, tables) for id, tables in found]


def _offer(records: Records, event: Event, id: str, tables: list[Table]) -> Offer:
    played = event.played_at(tables[0].number)
    version = records.get(Version, played.version)
    return Offer(
        id=id,
        tables=[table.number for table in tables],
        name=event.table_names.get(tables[0].number),
        game=played.game,
        version=version.id,
        title=version.title,
        seats=played.seats,
        options=played.options,
        minutes=lengths.usual_minutes(records, version, played.seats),
        free=sum(ushering.free_seats(records, event, table) for table in tables),
    )
