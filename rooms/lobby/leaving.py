"""Giving up a seat: by leaving, or by staying away from a lobby for too long."""

from protocol.errors import Code, Refusal
from protocol.snapshots import Reason
from rooms.core.draft import Draft, Records
from rooms.lobby import gates, groups
from rooms.play import matches, outages
from rooms.records import DAY, Departure, Event, Group, Version

KEPT_LOBBY_SECONDS = DAY
"""How long an absent player keeps a seat where people wait with their phones down."""


def leave(draft: Draft, group: Group, seat: int, reason: Reason = "left") -> None:
    """Take a player out of their lobby or their running match."""
    player = group.seats[seat].player
    assert player
    if group.phase == "waiting":
        groups.remove_player(draft, group, player, Departure(reason))
    elif group.phase == "playing":
        matches.leave(draft, group.with_departure(player, Departure(reason)), seat)
    else:
        raise Refusal(Code.INVALID, "This group has already ended.")


def on_grace_over(draft: Draft, group: Group, player: str, away_since: float) -> None:
    """Free the seat of a player who is away from a lobby, unless it is kept for them."""
    kept = _keeps_seat(draft, draft.get(Event, group.event), group, player)
    if not kept or draft.now >= outages.read(draft).after(away_since, KEPT_LOBBY_SECONDS):
        groups.remove_player(draft, group, player, Departure("away"))


def _keeps_seat(records: Records, event: Event, group: Group, player: str) -> bool:
    """Where people wait with their phones down on purpose, nobody loses a seat."""
    if event.hosted and player == event.organizer:
        # While friends are here the host's seat is freed, or they could never start.
        return group.deserted
    return (
        gates.any_applies(event, group)
        or event.start == "organizer"
        or records.get(Version, event.played_at(group.table_number).version).in_person
    )
