"""A lobby stops waiting for people: bots take its free seats, or its held seats are released."""

from msgspec.structs import replace

from protocol.steps import CROWD
from rooms.core.draft import Draft, Records
from rooms.lobby import gates, play_again, seating, starting
from rooms.play import outages
from rooms.records import Event, Group, Player, Version

COMPANY = 6
"""At a table for a crowd, bots that come by themselves make a group no larger than this."""


def on_deadline(draft: Draft, group: Group) -> None:
    event = draft.get(Event, group.event)
    lost = outages.read(draft)
    if event.bots_after_seconds:
        due = lost.after(_last_arrival(draft, group), event.bots_after_seconds)
    else:
        due = lost.after(group.opened_at, play_again.HOLD_SECONDS)
    if draft.now < due:
        draft.put(replace(group, deadline=due))
    elif event.bots_after_seconds and event.played_at(group.table_number).seats > CROWD:
        _keep_company(draft, event, group)
    elif event.bots_after_seconds:
        seating.fill_with_bots(draft, event, group)
    else:
        play_again.release_seats(draft, event, group)


def _keep_company(draft: Draft, event: Event, group: Group) -> None:
    """Add a few bots, and treat the group as full. The other seats stay free for latecomers."""
    played = event.played_at(group.table_number)
    counts, taken = draft.get(Version, played.version).counts, len(group.seats)
    size = min((count for count in counts if count >= max(taken, COMPANY)), default=taken)
    group = seating.fill_with_bots(draft, event, group, size - taken)
    if event.start == "auto" and not gates.waiting_for(draft, event, group):
        starting.start_if_ready(draft, event, group)


def _last_arrival(records: Records, group: Group) -> float:
    seats = (player.last_seat for player in records.get_all(Player, group.players))
    return max((seat.at for seat in seats if seat), default=group.opened_at)
