"""A simulation's figures as text for a terminal."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rooms.playtest import tally_figures
from rooms.playtest.estimates import SMALL_SAMPLE, Estimate, Verdict
from rooms.playtest.figures import Balance, Scoring, Spread, lengths, scorings
from rooms.playtest.outcomes import counted_with
from rooms.playtest.report import ReportEntry
from rooms.playtest.tally_figures import TallyFigure, TallyTable
from rooms.playtest.win_rates import WinRate
from server.reports import charts
from server.reports.simulation import SimulatedReport

ROWS_AT_EACH_END = 10
LONGEST_NAME = 32

_VERDICTS = {"higher": "favoured", "lower": "behind", "too_few": "too few", "unclear": ""}
_COMPARED = {"moves": "Moves", "winning_score": "Winning score", "margin": "Margin"}
_KEY = (
    "Brackets hold 95% intervals, and moves and scores are medians. Only a clear miss of the\n"
    f"fair share is marked, and none on fewer than {SMALL_SAMPLE} matches."
)


def text(simulated: SimulatedReport) -> str:
    whole, by_option = simulated.entries()
    moves = {length.players: length.moves for length in lengths(whole.sums)}
    scores = {scoring.players: scoring for scoring in scorings(whole.sums)}
    sections = [
        _player_count(balance, moves[balance.players], scores.get(balance.players))
        for balance in whole.figures.balances
    ]
    for _, values in groupby(by_option, lambda entry: entry.option and entry.option.key):
        if len(played := list(values)) > 1:
            sections.append(_option(played))
    tallies = tally_figures.read(simulated.records, whole.sums.id)
    sections += map(_tally, tallies.tables())
    if tallies.stored.overfull:
        sections.append("Some tallies are left out. `game check` names the limit that they pass.")
    return "\n\n".join([*sections, _KEY])


def _player_count(balance: Balance, moves: float, scoring: Scoring | None) -> str:
    matches = balance.won + balance.without_winner
    sizes = counted_with(balance.players)
    players = counted(sizes[-1], "player", "players")
    if len(sizes) > 1:
        players = f"{sizes[0]} to {players}"
    heading = f"{players}: {counted(matches, 'match', 'matches')} of {_number(moves)} moves"
    if balance.without_winner:
        heading += f", {balance.without_winner:,} without a winner"
    wins = {seat.number: _share(seat.share, seat.verdict) for seat in balance.seats}
    spreads = dict(enumerate(scoring.seats if scoring else (), 1))
    rows = [
        [f"Seat {number}", wins.get(number, ""), *_spread(spreads.get(number))]
        for number in wins or spreads
    ]
    if scoring:
        named = {"Any seat": scoring.everyone, "Winner": scoring.winning, "Margin": scoring.margin}
        rows += [[name, "", *_spread(spread)] for name, spread in named.items() if spread]
    rows += [[role, _win_rate(rate), "", ""] for role, rate in balance.roles.items()]
    won = f"Wins (fair: {balance.fair:.0%})" if wins else "Wins"
    return _table(heading, ["", won, "Score", "Middle half"], rows)


def _option(values: list[ReportEntry]) -> str:
    assert values[0].option
    rows = []
    for entry in values:
        assert entry.option
        name = f"{entry.option.value} (default)" if entry.option.is_default else entry.option.value
        measures = (_compared(entry, measure) for measure in _COMPARED)
        rows.append([name, f"{entry.figures.finished:,}", *measures, "; ".join(_favoured(entry))])
    heading = f"{values[0].option.option.label} ({values[0].option.key})"
    return _table(heading, ["", "Matches", *_COMPARED.values(), "Favoured"], rows)


def _compared(entry: ReportEntry, measure: str) -> str:
    estimate, change = entry.figures.measures[measure], entry.changes.get(measure)
    direction = {"higher": " up", "lower": " down"}.get(change.verdict, "") if change else ""
    return _estimate(estimate, _number) + direction if estimate else ""


def _favoured(entry: ReportEntry) -> Iterator[str]:
    for balance in entry.figures.balances:
        seats = [f"seat {seat.number}" for seat in balance.seats if seat.verdict == "higher"]
        roles = [role for role, rate in balance.roles.items() if rate.verdict == "higher"]
        yield from (f"{name} of {balance.players}" for name in seats + roles)


def _tally(table: TallyTable) -> str:
    chart = charts.tally_chart(table, "")
    of_wins = chart.measure == "wins"
    columns = ["", *table.columns, f"{chart.column} and won" if of_wins else "A match"]
    rows = []
    for row in chart.rows:
        drawn = row.figures[chart.column]
        last = _win_rate(drawn.wins) if of_wins else f"{drawn.per_match:,.2f}"
        rows.append([row.name, *map(_total, row.figures.values()), last])
    heading = table.name
    if table.parts:
        heading += f" (a percentage after a total is its share of {table.columns[0]})"
    lines = _table(heading, columns, rows).splitlines()
    if len(rows) > 4 * ROWS_AT_EACH_END:
        between = len(rows) - 2 * ROWS_AT_EACH_END
        gap = f"  ... {between:,} rows in between, which --csv and --json list"
        lines[2 + ROWS_AT_EACH_END : -ROWS_AT_EACH_END] = [gap]
    return "\n".join(lines)


def _total(figure: TallyFigure) -> str:
    return f"{figure.total:,}" + ("" if figure.of_first is None else f" ({figure.of_first:.0%})")


def _win_rate(rate: WinRate | None) -> str:
    return _share(rate.share, rate.verdict, f", fair {rate.fair:.0%}") if rate else ""


def _share(share: Estimate, verdict: Verdict, fair: str = "") -> str:
    return f"{share.value:4.0%} ({share.low:.0%} to {share.high:.0%}){fair}  {_VERDICTS[verdict]}"


def _spread(spread: Spread | None) -> list[str]:
    if not spread:
        return ["", ""]
    return [
        _estimate(spread.median, _number),
        f"{_number(spread.lower)} to {_number(spread.upper)}",
    ]


def _estimate(estimate: Estimate, write: Callable[[float], str]) -> str:
    interval = "too few" if estimate.small else f"{write(estimate.low)} to {write(estimate.high)}"
    return f"{write(estimate.value)} ({interval})"


def _number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def _table(heading: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns under a heading. One with nothing in it is left out."""
    named = [[row[0][:LONGEST_NAME], *map(str.rstrip, row[1:])] for row in rows]
    filled = [cells for cells in zip(columns, *named, strict=True) if any(cells[1:])]
    widths = [max(map(len, cells)) for cells in filled]
    lines = ("   ".join(map(str.ljust, line, widths)) for line in zip(*filled, strict=True))
    return "\n".join([heading, *(f"  {line}".rstrip() for line in lines)])


def counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
