"""What the workers note for each other. None of it is in a backup."""

from rooms.records.base import Expiring, Record


class Claim(Expiring, frozen=True, kw_only=True):
    """One worker's request that the others leave some records alone for a moment."""

    kind = "claim"
    exported = False

    worker: bytes
    keys: frozenset[str]
    since: float
    """When the oldest command that needs them arrived."""


class Heartbeat(Record, frozen=True, kw_only=True):
    """The last time at which a worker found that play was possible."""

    kind = "heartbeat"
    exported = False

    id: str
    at: float


class Outages(Record, frozen=True, kw_only=True):
    """The latest times in which nobody could play. Apart from the heartbeat, which is not news."""

    kind = "outages"
    exported = False

    id: str
    spans: tuple[tuple[float, float], ...] = ()
    """The start and the end of each, oldest first. They do not overlap."""

    @property
    def ended_at(self) -> float:
        return self.spans[-1][1] if self.spans else 0

    def after(self, since: float, seconds: float) -> float:
        """When a clock that starts at `since` and stops for each outage has run for `seconds`."""
        due = since + seconds
        for start, end in self.spans:
            if since < end and start < due:
                due += end - max(start, since)
        return due

    def running(self, since: float, until: float) -> float:
        """For how many seconds such a clock has run by `until`."""
        stood = sum(max(0, min(end, until) - max(start, since)) for start, end in self.spans)
        return max(0, until - since - stood)
