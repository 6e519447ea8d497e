"""The report's figures and a game's tallies as rows: for each version, and each option's value."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf

from rooms.core.draft import Records
from rooms.playtest import entry_keys, tally_figures
from rooms.playtest.estimates import Estimate, Verdict
from rooms.playtest.figures import Poll, Spread, scorings
from rooms.playtest.outcomes import counted_with
from rooms.playtest.report import ReportEntry
from rooms.records import Sums, Version
from server.reports.sheets import Cell, Row, Sheet, UserText, yes_or_no

DECIMALS = 4

ENTRY_COLUMNS = ("version", "with_bots", "option", "option_value")
ESTIMATE_COLUMNS = ("low", "high", "sample", "fair_share", "verdict")
FIGURE_COLUMNS = ("figure", "players", "of", "prompt", "answer", "value", *ESTIMATE_COLUMNS)
COUNT_COLUMNS = ("table", "row", "column", "label", "total", "per_match", "share_of_first")
TALLY_COLUMNS = (*COUNT_COLUMNS, "seats", "wins", "win_share", *ESTIMATE_COLUMNS)

MEASURES = {
    "abandoned": "abandoned",
    "seconds": "median_seconds",
    "moves": "median_moves",
    "fun": "fun",
    "clarity": "clarity",
    "again": "play_again",
    "winning_score": "median_winning_score",
    "margin": "median_margin",
}


def figures(versions: Sequence[Version]) -> Sheet:
    return _sheet("figures", FIGURE_COLUMNS, _figure_rows, versions)


def tallies(versions: Sequence[Version]) -> Sheet:
    return _sheet("tallies", TALLY_COLUMNS, _tally_rows, versions)


def _sheet(
    name: str,
    columns: tuple[str, ...],
    rows_of: Callable[[ReportEntry, Records], Iterable[Row]],
    versions: Sequence[Version],
) -> Sheet:
    by_key = {
        key: version
        for version in versions
        for with_bots in (False, True)
        for key in entry_keys.of_version(version, with_bots=with_bots)
    }

    def rows(keys: list[str], records: Records) -> Iterable[Row]:
        found = records.find_all(Sums, keys)
        entries = [ReportEntry(sums, [by_key[sums.id]], None) for sums in found]
        return chain(*(map(partial(_labelled, each), rows_of(each, records)) for each in entries))

    return Sheet(name, ENTRY_COLUMNS + columns, rows, list(by_key))


def _labelled(entry: ReportEntry, row: Row) -> Row:
    option = entry.option
    return (
        entry.versions[0].number,
        yes_or_no(entry_keys.has_bots(entry.sums.id)),
        UserText(option.key) if option else None,
        UserText(option.value) if option else None,
        *map(_rounded, row),
    )


def _figure_rows(entry: ReportEntry, _: Records) -> Iterator[Row]:
    found = entry.figures
    yield (*_subject("finished"), found.finished, *_estimate(None)[1:])
    for name, figure in MEASURES.items():
        if measure := found.measures[name]:
            yield (*_subject(figure), *_estimate(measure))
    for balance in found.balances:
        for seat in balance.seats:
            subject = _subject("seat_wins", balance.players, seat.number)
            yield (*subject, *_estimate(seat.share, balance.fair, seat.verdict))
        for role, wins in balance.roles.items():
            subject = _subject("role_wins", balance.players, UserText(role))
            yield (*subject, *_estimate(wins.share, wins.fair, wins.verdict))
    for players, seats, winning, margin, *_ends, everyone in scorings(entry.sums):
        for number, spread in enumerate(seats, 1):
            yield from _spread_rows("score", spread, players, number)
        yield from _spread_rows("score", everyone, players)
        yield from _spread_rows("winning_score", winning, players)
        yield from _spread_rows("margin", margin, players)
    for poll in found.polls:
        yield from _poll_rows(poll)


def _spread_rows(
    name: str, spread: Spread | None, players: int, seat: Cell = None
) -> Iterator[Row]:
    if spread:
        yield (*_subject(f"median_{name}", players, seat), *_estimate(spread.median))
        for quartile, value in ("lower", spread.lower), ("upper", spread.upper):
            without_interval = spread.median._replace(value=value, high=inf)
            yield (
                *_subject(f"{quartile}_quartile_{name}", players, seat),
                *_estimate(without_interval),
            )


def _poll_rows(poll: Poll) -> Iterator[Row]:
    question = poll.question
    asked = ("question", None, UserText(question.key), UserText(question.prompt))
    if measure := poll.measure:
        yield (*asked, "yes" if question.kind == "yes_no" else None, *_estimate(measure))
    for number, option in enumerate(question.options if poll.counts else ()):
        yield (*asked, UserText(option), *_estimate(poll.share(number)))


def _tally_rows(entry: ReportEntry, records: Records) -> Iterator[Row]:
    tables = tally_figures.read(records, entry.sums.id).tables()
    return (
        (
            *map(UserText, (table.name, row.name, column)),
            UserText(label) if label else None,
            total,
            per_match,
            of_first,
            *((wins.seats, wins.won) if wins else (None, None)),
            *(_estimate(wins.share, wins.fair, wins.verdict) if wins else _estimate(None)),
        )
        for table in tables
        for row in table.rows
        for column, (total, per_match, of_first, wins, label) in row.figures.items()
    )


def _subject(figure: str, players: int | None = None, of: Cell = None) -> Row:
    if players and len(band := counted_with(players)) > 1:
        return figure, f"{band[0]} to {band[-1]}", of, None, None
    return figure, players, of, None, None


def _estimate(found: Estimate | None, fair: Cell = None, verdict: Verdict | None = None) -> Row:
    """Its value, and then the `ESTIMATE_COLUMNS`."""
    if not found:
        return (None,) * (1 + len(ESTIMATE_COLUMNS))
    ends = (found.low, found.high) if found.bounded else (None, None)
    return found.value, *ends, found.sample, fair, "too_few" if found.small else verdict


def _rounded(cell: Cell) -> Cell:
    if not isinstance(cell, float):
        return cell
    return int(cell) if cell.is_integer() else round(cell, DECIMALS)
