"""Time in which nobody could play does not count against a player.

Workers keep a heartbeat in the store. A gap in it is an outage, whatever the cause: every worker
was down or asleep, or the store took no writes. A clock that runs against a player asks
`Outages.after` when it runs out.
"""

from msgspec.structs import replace

from rooms.core.draft import Draft, Records
from rooms.records import Heartbeat, Outages

BEAT_SECONDS = 1

GAP_SECONDS: float = 3
"""A longer silence is an outage."""

RECONNECT_SECONDS = 10
"""An outage lasts this much longer, since a page waits up to 5 s before it tries again."""

KEPT_OUTAGES = 32

_ID = "site"

NONE = Outages(id=_ID)


def read(records: Records) -> Outages:
    return records.find(Outages, _ID) or NONE


def beat(draft: Draft, seen_at: float, *, busy: bool) -> None:
    """Note that play is possible, and an outage if it has not been.

    `seen_at` is when this worker last knew it to be, and `busy` whether any deadline is near.
    """
    last = draft.find(Heartbeat, _ID)
    if last and abs(draft.now - last.at) < BEAT_SECONDS / 2:
        return
    draft.put(Heartbeat(id=_ID, at=draft.now))
    # A backup holds no heartbeat, so its clocks have been stopped for nobody knows how long.
    start = max(last.at, seen_at) if last else 0
    if (last or busy) and draft.now - start > GAP_SECONDS:
        _add(draft, start, draft.now + RECONNECT_SECONDS)


def may_be_in_one(records: Records) -> bool:
    """Whether an outage may be going on, or has ended and is yet to be noted."""
    return last_playable(records) < records.now


def last_playable(records: Records) -> float:
    """Now, or the start of an outage that may be going on."""
    last = records.find(Heartbeat, _ID)
    return last.at if last and records.now - last.at > GAP_SECONDS else records.now


def _add(draft: Draft, start: float, end: float) -> None:
    outages = read(draft)
    earlier = [span for span in outages.spans if span[1] < start]
    start = min([start, *(span[0] for span in outages.spans[len(earlier) :])])
    draft.put(replace(outages, spans=(*earlier, (start, end))[-KEPT_OUTAGES:]))
