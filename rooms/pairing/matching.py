"""The cheapest groups of two, found exactly."""

from collections.abc import Iterable
from itertools import combinations

import networkx

from rooms.pairing.costs import Costs


def cheapest_pairs(costs: Costs) -> list[int]:
    """The group of each player."""
    count, bye = len(costs.placed), len(costs.sizes)
    edges = [
        (one, other, costs.together[one][other]) for one, other in combinations(range(count), 2)
    ]
    for rest in range(count, 2 * (count - bye)):
        edges += [(player, rest, costs.placed[player][bye]) for player in range(count)]
    group_of = [bye] * count
    pairs = sorted(sorted(pair) for pair in _matched(edges) if max(pair) < count)
    for group, (one, other) in enumerate(pairs):
        group_of[one] = group_of[other] = group
    return group_of


def _matched(edges: Iterable[tuple[int, int, int]]) -> set[tuple[int, int]]:
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return set(networkx.min_weight_matching(graph))
