"""Which player counts are worth playing, when a game has too many to play them all."""

from collections.abc import Iterable
from itertools import groupby

from protocol.steps import CROWD

SAMPLED = 5
LISTED_IN_A_ROW = 4


def sampled(players: Iterable[int]) -> list[int]:
    """All of them, unless there are many and they reach a crowd."""
    counts = sorted(set(players))
    if counts[-1] <= CROWD or len(counts) <= SAMPLED + 1:
        return counts
    return sorted({counts[1], *spread(counts, SAMPLED)})


def spread(players: Iterable[int], most: int) -> list[int]:
    """The smallest, the largest and some between, each about the same multiple of the last."""
    counts = sorted(set(players))
    factor = (counts[-1] / counts[0]) ** (1 / (most - 1))
    aims = (counts[0] * factor**n for n in range(most))
    return sorted({min(counts, key=lambda count: abs(count - aim)) for aim in aims})


def in_ranges(players: Iterable[int]) -> str:
    """As in "2, 3, 6 to 200"."""
    ranges = []
    for _, pairs in groupby(enumerate(sorted(players)), key=lambda pair: pair[1] - pair[0]):
        run = [str(count) for _, count in pairs]
        ranges += [f"{run[0]} to {run[-1]}"] if len(run) > LISTED_IN_A_ROW else run
    return ", ".join(ranges)
