"""Whether an event's tables seat anyone: they do not while it is paused, or they are outgrown."""

from protocol.errors import Code, Refusal
from protocol.snapshots import Status
from rooms.core.draft import Records
from rooms.records import Event, Game, Version


def channel_version(records: Records, event: Event) -> Version:
    """The version that the event's channel points to now, which may not be the one it plays."""
    channels = records.get(Game, event.game).channels
    return records.get(Version, channels.get(event.channel, event.version))


def is_outgrown(records: Records, event: Event) -> bool:
    """Whether the game, at its channel's current version, no longer takes the event's seats."""
    return event.seats not in channel_version(records, event).counts


def status(records: Records, event: Event) -> Status:
    if event.deleted:
        return "deleted"
    if event.paused:
        return "paused"
    return "outgrown" if is_outgrown(records, event) else "open"


def require_open(records: Records, event: Event) -> None:
    if event.paused:
        raise Refusal(Code.PAUSED, "This event is paused.")
    require_not_outgrown(records, event)


def require_not_outgrown(records: Records, event: Event) -> None:
    if is_outgrown(records, event):
        raise Refusal(
            Code.OUTGROWN,
            "These tables are outgrown: the game no longer takes a group of {seats}.",
            seats=event.seats,
        )
