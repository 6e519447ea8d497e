"""Cheaper groups of any size, found by swapping players: an iterated local search."""

from bisect import bisect
from itertools import accumulate

from games.kit import Chance
from rooms.pairing.costs import Costs

MOST_KICKS = 600
MOST_WORK = 2_500_000
"""Swaps that are weighed. It is a count and not a time, so that a seed gives one pairing."""

_DRAWS = 2**30


class Arrangement:
    def __init__(self, costs: Costs, group_of: list[int]) -> None:
        self.group_of = group_of
        self._together = costs.together
        self._bye = len(costs.sizes)
        self._work = 0
        self._at = [list(row) for row in costs.placed]
        """What each player would cost in each group, as it is now."""
        for player, group in enumerate(group_of):
            self._count(player, group, 1)

    def descend(self, unsettled: set[int], made: list[tuple[int, int]]) -> int:
        """Swap while that helps one of these players. Returns the change in cost."""
        total = 0
        while unsettled:
            one = unsettled.pop()
            change, other = self._best_swap(one)
            if change < 0:
                total += change
                unsettled |= self._swap(one, other)
                made.append((one, other))
        return total

    def search(self, chance: Chance) -> None:
        """Shake a few players out of place, settle them again, and keep that unless it is worse."""
        everyone = range(len(self.group_of))
        for _ in range(MOST_KICKS):
            costs = list(accumulate(self._at[each][self.group_of[each]] for each in everyone))
            if self._work > MOST_WORK or not costs[-1]:
                return
            costly = bisect(costs, costs[-1] * chance.below(_DRAWS) // _DRAWS)
            made = [
                (costly, chance.choice(everyone)),
                (chance.choice(everyone), chance.choice(everyone)),
            ]
            change, unsettled = 0, set()
            for one, other in made:
                change += self._change(one, other)
                unsettled |= self._swap(one, other)
            if change + self.descend(unsettled, made) > 0:
                for one, other in reversed(made):
                    self._swap(one, other)

    def _best_swap(self, one: int) -> tuple[int, int]:
        self._work += len(self.group_of)
        return min((self._change(one, other), other) for other in range(len(self.group_of)))

    def _change(self, one: int, other: int) -> int:
        here, there = self.group_of[one], self.group_of[other]
        if here == there:
            return 0
        mine, theirs = self._at[one], self._at[other]
        apart = self._together[one][other] * (1 if self._bye in (here, there) else 2)
        return mine[there] - mine[here] + theirs[here] - theirs[there] - apart

    def _swap(self, one: int, other: int) -> set[int]:
        """Returns everyone in their two groups."""
        here, there = self.group_of[one], self.group_of[other]
        for player, old, new in (one, here, there), (other, there, here):
            self._count(player, old, -1)
            self._count(player, new, 1)
            self.group_of[player] = new
        return {player for player, group in enumerate(self.group_of) if group in (here, there)}

    def _count(self, player: int, group: int, sign: int) -> None:
        if group != self._bye:
            self._work += len(self.group_of)
            for row, cost in zip(self._at, self._together[player], strict=True):
                row[group] += sign * cost
