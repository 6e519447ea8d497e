"""The cheapest groups of two: a weighted matching, among near neighbours if that will do."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice

import networkx

from rooms.pairing.costs import Costs

NEIGHBOURS = 12
"""Matching everyone with everyone takes ten times as long for 200."""


def cheapest_pairs(costs: Costs) -> list[int]:
    """The group of each player. In a Swiss round, the players must be in order of rank."""
    near = _matched(costs, _neighbours_who_have_not_met(costs))
    if _has_the_right_byes(costs, near):
        return near
    return _matched(costs, combinations(range(len(costs.placed)), 2))


def _neighbours_who_have_not_met(costs: Costs) -> Iterator[tuple[int, int]]:
    count = len(costs.placed)
    for one in range(count):
        below = ((one, other) for other in range(one + 1, count) if not costs.have_met(one, other))
        yield from islice(below, NEIGHBOURS)


def _has_the_right_byes(costs: Costs, group_of: list[int]) -> bool:
    """Whether every group is filled, and those who are left over are the most due a bye."""
    bye = len(costs.sizes)
    given = [row[bye] for row, group in zip(costs.placed, group_of, strict=True) if group == bye]
    return sorted(given) == sorted(row[bye] for row in costs.placed)[: len(group_of) - 2 * bye]


def _matched(costs: Costs, allowed: Iterable[tuple[int, int]]) -> list[int]:
    count, bye = len(costs.placed), len(costs.sizes)
    edges = [(one, other, costs.together[one][other]) for one, other in allowed]
    # A bye is a match with somebody who is not there.
    for nobody in range(count, 2 * (count - bye)):
        edges += [(player, nobody, costs.placed[player][bye]) for player in range(count)]
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    pairs = sorted(sorted(two) for two in networkx.min_weight_matching(graph) if max(two) < count)
    group_of = [bye] * count
    for group, (one, other) in enumerate(pairs):
        group_of[one] = group_of[other] = group
    return group_of
