"""When a waiting group becomes a match."""

from contextlib import suppress

from protocol.errors import Code, Refusal
from protocol.settings import StartRule
from protocol.snapshots import WaitingFor
from rooms.core import lookups, rosters
from rooms.core.draft import CommittedRefusal, Draft, Records
from rooms.lobby import gates, groups, table_status
from rooms.people.callers import Caller
from rooms.play import matches
from rooms.play.steps import Taken
from rooms.records import Event, Group, Version


def is_ready(records: Records, event: Event, group: Group) -> bool:
    """Whether the group may start: the game takes its size, and the table is not outgrown."""
    counts = records.get(Version, event.played_at(group.table_number).version).counts
    fits = group.phase == "waiting" and len(group.seats) in counts
    return fits and not table_status.is_outgrown(records, event, group.table_number)


def is_full(event: Event, group: Group) -> bool:
    return len(group.seats) >= group.size_at(event)


def start_rule(event: Event, group: Group) -> StartRule:
    """Who starts this group: as the event says, or the players of a host who has gone."""
    if group.round:
        return "auto"
    return "player" if event.hosted and event.organizer not in group.players else event.start


def may_start(event: Event, group: Group, *, seated: bool, organizer: bool) -> bool:
    return organizer or (seated and start_rule(event, group) != "organizer")


def start(draft: Draft, caller: Caller, group_id: str) -> Group:
    """Start a ready group because a player or the organizer pressed Start."""
    player = caller.require_player()
    group = lookups.find_group(draft, group_id)
    event = draft.get(Event, group.event)
    seated = player.id in group.players
    if not may_start(event, group, seated=seated, organizer=caller.organizes(event)):
        if seated:
            raise Refusal(Code.FORBIDDEN, "At this event the organizer starts each match.")
        raise Refusal(Code.FORBIDDEN, "You have no seat in this group.")
    if group.phase != "waiting":
        raise Refusal(Code.NOT_READY, "This group is no longer waiting.")
    table_status.require_not_outgrown(draft, event, group.table_number)
    if not is_ready(draft, event, group):
        raise Refusal(
            Code.NOT_READY, "This game does not take a group of {seats}.", seats=len(group.seats)
        )
    return _begin(draft, event, group)


def start_if_full(draft: Draft, event: Event, group: Group) -> Group:
    """Start a group that is full, if the event starts by itself and no gate holds it up."""
    group = gates.on_progress(draft, event, group)
    full = is_full(event, group)
    if start_rule(event, group) == "auto" and full and not gates.waiting_for(draft, event, group):
        return start_if_ready(draft, event, group)
    return group


def start_if_ready(draft: Draft, event: Event, group: Group) -> Group:
    """Start a ready group. Any other, or one whose game fails, goes on waiting."""
    if is_ready(draft, event, group):
        # A game that fails to set up marks its group. It must not undo what led here.
        with suppress(CommittedRefusal):
            return _begin(draft, event, group)
    return group


def start_full_groups(draft: Draft, event: Event) -> None:
    """Try `start_if_full` on every waiting group, after a change that may have freed some."""
    for group in rosters.waiting_groups(draft, event):
        start_if_full(draft, event, group)


def waiting_for(records: Records, event: Event, group: Group) -> WaitingFor:
    """What a waiting group's lobby says that it waits for."""
    if table_status.is_outgrown(records, event, group.table_number):
        return "outgrown"
    if group.deadline and event.bots_after_seconds:
        return "bots"
    if group.held_for:
        return "returning"
    ready = is_ready(records, event, group)
    if event.hosted and ready and start_rule(event, group) == "organizer":
        return "host"
    by_itself = start_rule(event, group) == "auto"
    if not ready or (by_itself and not is_full(event, group)):
        return "players"
    if by_itself and (gate := gates.waiting_for(records, event, group)):
        return gate
    return "organizer" if start_rule(event, group) == "organizer" else "player"


def begin_with(draft: Draft, event: Event, group: Group, setup: Taken) -> Group:
    """Start a group whose game has been set up."""
    group = gates.on_start(draft, event, group)
    groups.leave_lobby(draft, group)
    return matches.begin(draft, event, group, setup)


def _begin(draft: Draft, event: Event, group: Group) -> Group:
    # The game goes first: if it fails, the group must still be waiting as it was.
    return begin_with(draft, event, group, matches.set_up(draft, event, group))
