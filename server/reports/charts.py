"""The axes of the playtest report's charts. `parts/charts.html` draws them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rooms.playtest.estimates import Estimate
from rooms.playtest.samples import Ordered
from rooms.playtest.tally_figures import TallyRow, TallyTable

BARS = 6
ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600)
ROUND_MOVES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
ROUND_SCORES = tuple(step * 10**power for power in range(17) for step in (1, 2, 5))


class HistogramBar(NamedTuple):
    start: int
    end: int | None
    """Not included. None for the last bar, if it takes all the rest."""
    matches: int


class Axis(NamedTuple):
    start: float
    end: float


class TallyChart(NamedTuple):
    table: TallyTable
    orders: dict[str, tuple[str, str]]
    """The measure and the column of each order but `name`."""
    order: str
    rows: list[TallyRow]
    measure: str
    """What is drawn of the `column`: its `total`, its `part` of the first, or its `wins`."""
    column: str
    most: int
    """Where the axis of totals ends."""


class Breakdown(NamedTuple):
    table: TallyTable
    stressed: str
    """The first column with labels, such as a quiz's right answers."""
    order: str
    rows: list[TallyRow]


def axis(estimates: Iterable[Estimate | None]) -> Axis:
    """One that all entries share, with zero on it. A tiny sample's wide interval runs off it."""
    ends = [
        end
        for each in filter(None, estimates)
        for reach in [abs(each.value)]
        for end in (max(each.low, each.value - reach), min(each.high, each.value + reach))
    ]
    start, end = min([0, *ends]), max([0, *ends])
    return Axis(start, end if end > start else 1)


def tally_chart(table: TallyTable, order: str) -> TallyChart:
    """A table in an order such as `name`, `total0`, `part1` or `wins1`, or in its usual one."""
    offered = {"total": table.columns, "part": table.parts, "wins": table.seated}
    orders = {
        f"{measure}{place}": (measure, column)
        for place, column in enumerate(table.columns)
        for measure, columns in offered.items()
        if column in columns
    }
    usual = f"wins{table.columns.index(table.seated[-1])}" if table.seated else "total0"
    if order != "name" and order not in orders:
        order = usual
    measure, column = orders.get(order, orders[usual])
    sort = {"total": table.by_total, "part": table.by_part, "wins": table.by_wins}[measure]
    rows = table.rows if order == "name" else sort(column)
    most = max(1, *(row.figures[column].total for row in rows))
    return TallyChart(table, orders, order, rows, measure, column, most)


def breakdown(table: TallyTable, order: str) -> Breakdown:
    """A table with labels, by `name` or with the `least` share of its stressed column first."""
    whole, stressed = table.columns[0], table.labelled[0]

    def share(row: TallyRow) -> float:
        return row.figures[stressed].total / max(1, row.figures[whole].total)

    if order == "least":
        return Breakdown(table, stressed, order, sorted(table.rows, key=share))
    return Breakdown(table, stressed, "name", table.rows)


def histogram(ordered: Ordered, widths: Sequence[int]) -> list[HistogramBar]:
    """The narrowest bars that hold nine values in ten, and one more for any beyond them."""
    if not ordered:
        return []
    least, usual = ordered[0], ordered[(len(ordered) - 1) * 9 // 10]
    width = next((each for each in widths if usual // each - least // each < BARS), widths[-1])
    first = int(least // width)
    bars = []
    for index in range(first, min(int(ordered[-1] // width), first + BARS) + 1):
        start, end = index * width, (index + 1) * width if index < first + BARS else None
        below_end = bisect_left(ordered, end) if end is not None else len(ordered)
        bars.append(HistogramBar(start, end, below_end - bisect_left(ordered, start)))
    return bars
