"""What happens when a record's deadline comes."""

from math import inf

from rooms.core.draft import Draft
from rooms.events import hosting
from rooms.lobby import free_seats, leaving
from rooms.play import absence, matches, outages
from rooms.records import TIMERS, Event, Expiring, Group, Match, Presence


def fire(draft: Draft, key: str) -> bool:
    """Do what is due for the record with this key, if anything. Any worker may, at any time.

    Returns whether more is due already, as when many bots are to move in one match.
    """
    record = draft.at(key)
    deadline = record.index_entries().get(TIMERS) if record else None
    if not record or deadline is None or draft.now < deadline:
        return False
    match record:
        case Match() | Presence() | Group(phase="waiting") if outages.may_be_in_one(draft):
            pass
        case Match():
            matches.on_deadline(draft, record)
            return (draft.get(Match, record.id).deadline or inf) <= draft.now
        case Presence():
            absence.on_deadline(draft, record, in_lobby=leaving.on_grace_over)
        case Group(phase="waiting"):
            free_seats.on_deadline(draft, record)
        case Event():
            hosting.delete_if_idle(draft, record)
        case Expiring() | Group(phase="closed"):
            draft.drop(record)
        case _:
            raise TypeError(f"nothing is due at the deadline of this {record.kind}")
    return False
