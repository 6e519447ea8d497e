"""What a sample says, and how far it can be trusted."""

from collections.abc import Sequence
from math import floor, hypot, inf, sqrt
from statistics import NormalDist, fmean, median, variance
from typing import Literal, NamedTuple

CONFIDENCE = 0.95

SMALL_SAMPLE = 10
"""Nothing is concluded from fewer than this."""

Verdict = Literal["too_few", "unclear", "higher", "lower"]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    sample: int

    @property
    def small(self) -> bool:
        return self.sample < SMALL_SAMPLE

    @property
    def bounded(self) -> bool:
        return self.high < inf


class Difference(NamedTuple):
    size: float
    verdict: Verdict


def of_share(hits: int, sample: int, confidence: float = CONFIDENCE) -> Estimate | None:
    """With Wilson's score interval, which holds up for few matches and for shares near 0 or 1."""
    if not sample:
        return None
    z = _z(confidence)
    middle = (hits + z**2 / 2) / (sample + z**2)
    margin = z * sqrt(hits * (sample - hits) / sample + z**2 / 4) / (sample + z**2)
    low, high = middle - margin if hits else 0, middle + margin if hits < sample else 1
    return Estimate(hits / sample, low, high, sample)


def of_mean(values: Sequence[int], least: int, most: int) -> Estimate | None:
    """For answers on a scale from `least` to `most`."""
    if not values:
        return None
    # Both ends of the scale count towards the spread, or three people who agree would seem certain.
    margin = _z(CONFIDENCE) * sqrt(variance([*values, least, most]) / len(values))
    mean = fmean(values)
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin), len(values))


def of_median(values: Sequence[float]) -> Estimate | None:
    """The interval runs between two of the values, so a match left overnight cannot stretch it."""
    if not values:
        return None
    ordered = sorted(values)
    outside = floor((len(values) - 1 - _z(CONFIDENCE) * sqrt(len(values))) / 2)
    if outside < 0:
        # With five or fewer, the true median is too often beyond all of them.
        return Estimate(median(ordered), 0, inf, len(values))
    return Estimate(median(ordered), ordered[outside], ordered[-1 - outside], len(values))


def difference(before: Estimate, after: Estimate) -> Difference:
    """Newcombe's method: the facing halves of the two intervals add up as independent errors."""
    size = after.value - before.value
    if before.small or after.small:
        return Difference(size, "too_few")
    if size > hypot(after.value - after.low, before.high - before.value):
        return Difference(size, "higher")
    if -size > hypot(after.high - after.value, before.value - before.low):
        return Difference(size, "lower")
    return Difference(size, "unclear")


def against(fair: float, hits: int, sample: int, comparisons: int) -> Verdict:
    """The more shares are compared, the likelier one strays by luck, so each is held to more."""
    share = of_share(hits, sample, 1 - (1 - CONFIDENCE) / comparisons)
    if not share or share.small:
        return "too_few"
    return "higher" if share.low > fair else "lower" if share.high < fair else "unclear"


def _z(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)
