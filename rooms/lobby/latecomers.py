"""Joining a match that is running, in a game that allows it."""

from contextlib import suppress

from rooms.core.draft import CommittedRefusal, Draft, Records
from rooms.lobby import gates, groups
from rooms.play import matches
from rooms.records import Departure, Event, Group, Player, Table, Version


def match_to_join(
    records: Records, event: Event, table: Table, player: str | None = None
) -> Group | None:
    """The table's newest match that has room for this player, or for a stranger."""
    if not records.get(Version, event.played_at(table.number).version).latecomers:
        return None
    running = reversed(records.get_all(Group, table.playing))
    return next((group for group in running if admits(records, event, group, player)), None)


def try_to_join(draft: Draft, event: Event, group: Group | None, player: Player) -> Group | None:
    """Seat a player in a running match. None if it has no room, or the game fails to make any."""
    if group and admits(draft, event, group, player.id):
        with suppress(CommittedRefusal):
            return _join(draft, group, player)
    return None


def _join(draft: Draft, group: Group, player: Player) -> Group:
    # The game goes first: if it fails, the player must still be where they were.
    taken = matches.ask_to_join(draft, group)
    if player.lobby:
        groups.remove_player(draft, draft.get(Group, player.lobby), player.id, Departure("left"))
    seat = groups.seat_for(draft, group, draft.get(Player, player.id))
    return matches.join(draft, group.without_departure(player.id), seat, taken)


def admits(records: Records, event: Event, group: Group, player: str | None) -> bool:
    """Whether this is a running match that has room for this player, or for a stranger."""
    if group.phase != "playing" or not group.version or group.round:
        return False
    version, size = records.get(Version, group.version), len(group.seats) + 1
    # Or one person could use up every seat, by leaving and coming back.
    has_left = player is not None and any(seat.left_by == player for seat in group.seats)
    played = event.played_at(group.table_number)
    fits = group.game == played.game and size <= played.seats and size in version.counts
    return version.latecomers and fits and not has_left and not gates.any_applies(event, group)
