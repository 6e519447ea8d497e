"""Which groups the event's topic lists when there are too many, and the count of the rest."""

from collections import Counter
from itertools import accumulate

from msgspec import UNSET, UnsetType

from protocol.snapshots import Unlisted
from rooms.core.draft import Records
from rooms.lobby import starting
from rooms.records import Event, Group
from rooms.views import session_zero

LISTED_GROUPS = 120
"""More than an event can have tables, so that each table lists one."""

LISTED_SEATS = 600


def most_in_need(groups: list[Group]) -> set[str]:
    """The ids of the groups to list. Trouble comes first, and then each table in turn.

    At a table, groups that wait come before those that play, and the oldest first.
    """
    ahead: Counter[int] = Counter()
    ranks = {}
    for group in sorted(groups, key=lambda group: (group.phase != "waiting", group.number)):
        calm = (not trouble for trouble in _troubles(group))
        ranks[group.id] = (*calm, ahead[group.table_number])
        ahead[group.table_number] += 1
    first = sorted(groups, key=lambda group: ranks[group.id])[:LISTED_GROUPS]
    seats = accumulate(len(group.seats) for group in first)
    return {group.id for group, total in zip(first, seats, strict=True) if total <= LISTED_SEATS}


def count_unlisted(records: Records, event: Event, groups: list[Group]) -> Unlisted | UnsetType:
    if not groups:
        return UNSET
    waiting = [group for group in groups if group.phase == "waiting"]
    playing = [group for group in groups if group.phase == "playing"]
    ready = [group for group in waiting if starting.is_ready(records, event, group)]
    pacts = (session_zero.summary(records, event, group) for group in ready)
    return Unlisted(
        waiting=len(waiting),
        playing=len(playing),
        people_waiting=sum(len(group.players) for group in waiting),
        people_playing=sum(len(group.players) for group in playing),
        bots=sum(seat.bot and not seat.player for group in groups for seat in group.seats),
        ready=len(ready),
        missing_answers=sum(pact.missing for pact in pacts if pact),
        in_trouble=sum(any(_troubles(group)) for group in groups),
    )


def _troubles(group: Group) -> tuple[bool, ...]:
    return group.alert is not None, group.faulted, group.stalled
