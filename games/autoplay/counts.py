"""Which player counts are worth playing, when a game has too many to play them all."""

from collections.abc import Iterable

from protocol.steps import CROWD

SAMPLED = 5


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
