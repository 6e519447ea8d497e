"""How long a match of a game takes, for someone who is choosing one."""

from bisect import bisect_left
from itertools import accumulate

from rooms.core.draft import Records
from rooms.playtest import entry_keys
from rooms.playtest.outcomes import counted_with
from rooms.records import Outcomes, Sums, Version

FEWEST_MATCHES = 3


def usual_minutes(records: Records, version: Version, players: int) -> int | None:
    """The median of people's matches of this size, or until there are a few the designer's word."""
    sums = records.find(Sums, entry_keys.of_version(version, with_bots=False)[0])
    outcomes = sums.outcomes if sums else {}
    counts = outcomes.get(counted_with(players).start, Outcomes()).milliseconds
    if (matches := sum(counts.values())) < (FEWEST_MATCHES if version.minutes else 1):
        return version.minutes
    lengths = sorted(counts)
    median = lengths[bisect_left(list(accumulate(counts[each] for each in lengths)), matches / 2)]
    return max(1, round(median / 60_000))
