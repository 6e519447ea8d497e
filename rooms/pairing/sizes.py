"""How many groups a round has, and how large each is."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from rooms.pairing.requests import TableOffer

_CROWDED, _PASSED_OVER, _ALONE = 10**7, 10**14, 10**21


class GroupSize(NamedTuple):
    table: TableOffer
    size: int


_Ways = dict[int, tuple[int, list[GroupSize]]]
"""With the tables so far, the cheapest way to seat each number of people, and its cost."""


class _Flaws(NamedTuple):
    """Of a split, the worst kind first."""

    byes: int
    alone: int
    """Groups of one, at tables for more."""
    uneven: bool
    crowded: int
    """People beyond their tables' seats."""


def split(players: int, tables: Sequence[TableOffer]) -> list[GroupSize]:
    """The split with the least flaws, and of those the one with the fewest groups."""
    best: list[GroupSize] = []
    ways: _Ways = {0: (0, [])}
    last_step = players // min(min(table.counts) for table in tables)
    for step, table in enumerate(cycle(tables)):
        if step > last_step or not any(_flaws(best, players)):
            break
        before, ways = len(ways), _with_table(ways, table, players)
        best = min(best, ways[max(ways)][1], key=lambda sizes: _flaws(sizes, players))
        if len(ways) > before or step == 0:
            last_step = max(last_step, step + len(tables))
    return best


def _with_table(ways: _Ways, table: TableOffer, players: int) -> _Ways:
    cheapest = {seated: (cost + _PASSED_OVER, 0) for seated, (cost, _) in ways.items()}
    for size in table.counts:
        own = _cost(size, table.seats)
        for seated, (cost, _) in ways.items():
            if (total := seated + size) <= players:
                cheapest[total] = min(cheapest.get(total, (cost + own, size)), (cost + own, size))
    return {
        total: (cost, ways[total - size][1] + ([GroupSize(table, size)] if size else []))
        for total, (cost, size) in cheapest.items()
    }


def _cost(size: int, seats: int) -> int:
    """It grows as a square, so the cheapest split is the most even."""
    return (size - seats) ** 2 * (_CROWDED if size > seats else 1) + _ALONE * (size == 1 < seats)


def _flaws(sizes: Sequence[GroupSize], players: int) -> _Flaws:
    spare = [table.seats - size for table, size in sizes]
    by_game: dict[tuple[str, int], list[int]] = {}
    for table, size in sizes:
        by_game.setdefault((table.game, table.seats), []).append(size)
    return _Flaws(
        byes=players - sum(size for _, size in sizes),
        alone=sum(size == 1 < table.seats for table, size in sizes),
        uneven=any(max(alike) - min(alike) > 1 for alike in by_game.values()),
        crowded=-sum(each for each in spare if each < 0),
    )
