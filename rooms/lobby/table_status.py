"""Whether a table seats anyone: it does not while its event is paused, or it is outgrown."""

from protocol.errors import Code, Refusal
from protocol.snapshots import Status
from rooms.core.draft import Records
from rooms.records import ROOM, Event, Game, Played, Version


def channel_version(records: Records, played: Played) -> Version:
    """The version that the channel points to now, which may not be the one that is played."""
    channels = records.get(Game, played.game).channels
    return records.get(Version, channels.get(played.channel, played.version))


def is_outgrown(records: Records, event: Event, number: int = ROOM) -> bool:
    """Whether the table's game, at its channel's current version, no longer takes its seats.

    The room is outgrown when every table is.
    """
    numbers = event.tables if number == ROOM and event.table_games else [number]
    return not any(_fits_channel(records, event.played_at(each)) for each in numbers)


def can_update(records: Records, played: Played) -> bool:
    """Whether the channel has moved on, to a version that takes these seats."""
    return channel_version(records, played).id != played.version and _fits_channel(records, played)


def status(records: Records, event: Event, number: int = ROOM) -> Status:
    if event.deleted:
        return "deleted"
    if event.paused:
        return "paused"
    return "outgrown" if is_outgrown(records, event, number) else "open"


def require_open(records: Records, event: Event, number: int = ROOM) -> None:
    if event.paused:
        raise Refusal(Code.PAUSED, "This event is paused.")
    require_not_outgrown(records, event, number)


def require_not_outgrown(records: Records, event: Event, number: int = ROOM) -> None:
    if is_outgrown(records, event, number):
        raise Refusal(
            Code.OUTGROWN,
            "These tables are outgrown: the game no longer takes a group of {seats}.",
            seats=event.played_at(number).seats,
        )


def _fits_channel(records: Records, played: Played) -> bool:
    return played.seats in channel_version(records, played).counts
