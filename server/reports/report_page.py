"""What `parts/report.html` needs: a game's playtest report, as the page's query asks for it."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

import msgspec
from starlette.requests import Request

from rooms.playtest import report, tally_figures
from rooms.playtest.entry_keys import By
from rooms.playtest.estimates import SMALL_SAMPLE
from rooms.playtest.figures import Length, Scoring, lengths, scorings
from rooms.playtest.report import PlayedMatch, PlayerFeedback, ReportEntry
from rooms.records import Game, Version
from server.http.bodies import read_query
from server.http.context import settings_of, worker_of
from server.i18n.formatting import Formatter
from server.i18n.game_texts import GameTexts, game_texts
from server.i18n.languages import language_of
from server.reports import charts
from server.reports.report_data import read_report
from server.worker import Worker

FIRST_ENTRIES = 5
ENTRIES_A_PAGE = 50
MOST_PAGES = 100_000
COMMENTS_A_PAGE = 12


class Filters(msgspec.Struct, omit_defaults=True):
    by: By = "version"
    bots: bool = False
    version: str = ""
    """The one whose options are compared. By default the newest."""
    entry: str = ""
    """The one shown in detail. By default the first."""
    all: bool = False
    page: Annotated[int, msgspec.Meta(ge=1, le=MOST_PAGES)] = 1
    """Of the entries, with `all`."""
    comments: Annotated[int, msgspec.Meta(ge=1)] = 1
    order: str = ""
    """Of a tally's rows: the table's place, a dot, and one of its chart's orders. Or `least`."""


class Details(NamedTuple):
    entry: ReportEntry
    seconds: list[charts.HistogramBar]
    moves: list[charts.HistogramBar]
    lengths: list[Length]
    scores: list[charts.HistogramBar]
    margins: list[charts.HistogramBar]
    scorings: list[Scoring]
    tallies: list[charts.TallyChart]
    breakdowns: list[charts.Breakdown]
    tallies_overfull: bool
    comments: list[PlayerFeedback]
    comment_page: int
    comment_pages: int
    recent: list[PlayedMatch]


class ReportPage(NamedTuple):
    path: str
    filters: Filters
    link: Callable[..., str]
    """This page with some filters changed."""
    write: Formatter
    translate: Callable[[str], str]
    """One of the game's own texts."""
    with_options: list[Version]
    without_bots: int
    with_bots: int
    entries: list[ReportEntry]
    entry_count: int
    entry_pages: int
    complete: bool
    axes: dict[str, charts.Axis]
    details: Details | None
    small_sample: int = SMALL_SAMPLE


async def report_values(request: Request, game: Game) -> dict[str, Any]:
    """The report of a game whose member the caller is known to be."""
    worker, filters = worker_of(request), read_query(request, Filters)
    skipped = (filters.page - 1) * ENTRIES_A_PAGE
    first = range(ENTRIES_A_PAGE if filters.by == "option" else FIRST_ENTRIES)
    span = range(skipped, skipped + ENTRIES_A_PAGE) if filters.all else first
    found = await read_report(
        worker,
        game.id,
        filters.by,
        with_bots=filters.bots,
        span=span,
        chosen=filters.entry,
        version=filters.version,
    )
    if filters.by == "option" and not found.with_options:
        filters.by = "version"
    listed = list(dict.fromkeys(filter(None, [*found.entries, found.chosen])))
    measures = []
    for entry in listed:
        measures.append(entry.figures.measures)
        await asyncio.sleep(0)

    path = f"{settings_of(request).root}/games/{game.id}"
    detailed = found.chosen or next(iter(listed), None)
    # Not every listed version's catalogue, since each comes with all of its files.
    worded = {entry.versions[-1].id: None for entry in (detailed, *listed[:1]) if entry}
    language = language_of(request)
    texts = await worker.run(lambda draft: [game_texts(draft, id, language) for id in worded])
    return {
        "report": ReportPage(
            path=path,
            filters=filters,
            link=partial(_link, request, path, filters),
            write=Formatter(language, worker.clock()),
            translate=partial(_translate, texts),
            with_options=found.with_options,
            without_bots=found.without_bots,
            with_bots=found.with_bots,
            entries=listed,
            entry_count=found.entry_count,
            entry_pages=ceil(found.entry_count / ENTRIES_A_PAGE),
            complete=found.complete,
            axes={
                name: charts.axis([each[name] for each in measures])
                for name in ("seconds", "moves", "winning_score", "margin")
            },
            details=await _details(worker, detailed, filters) if detailed else None,
        )
    }


def _translate(texts: list[GameTexts], key: str) -> str:
    return next((each.say(key) for each in texts if key in each.messages), key)


def _link(request: Request, path: str, filters: Filters, anchor: str, **changes: object) -> str:
    ours = msgspec.to_builtins(msgspec.structs.replace(filters, **{"comments": 1, **changes}))
    others = {k: v for k, v in request.query_params.items() if k not in filters.__struct_fields__}
    query = urlencode({k: 1 if v is True else v for k, v in (others | ours).items()})
    return f"{path}{'?' if query else ''}{query}#{anchor}"


async def _details(worker: Worker, entry: ReportEntry, filters: Filters) -> Details:
    sums = entry.sums
    pages = max(1, ceil(sums.comments / COMMENTS_A_PAGE))
    page = min(filters.comments, pages)
    skipped = (page - 1) * COMMENTS_A_PAGE
    comments = await worker.newest_ids(f"comments:{sums.id}", COMMENTS_A_PAGE, skipped)
    recent = [id for _, id in sums.recent]
    tallies = await worker.run(partial(tally_figures.read, key=sums.id))
    tally_charts: list[charts.TallyChart] = []
    breakdowns = []
    for table in tallies.tables():
        if table.labelled:
            breakdowns.append(charts.breakdown(table, filters.order))
        else:
            order = filters.order.removeprefix(f"{len(tally_charts)}.")
            tally_charts.append(charts.tally_chart(table, order))
        await asyncio.sleep(0)
    return Details(
        entry=entry,
        seconds=charts.histogram(entry.figures.seconds, charts.ROUND_SECONDS),
        moves=charts.histogram(entry.figures.moves, charts.ROUND_MOVES),
        lengths=lengths(sums),
        scores=charts.histogram(entry.figures.scores, charts.ROUND_SCORES),
        margins=charts.histogram(entry.figures.margins, charts.ROUND_SCORES),
        scorings=scorings(sums),
        tallies=tally_charts,
        breakdowns=breakdowns,
        tallies_overfull=tallies.stored.overfull,
        comments=await worker.run(partial(report.player_feedback, ids=comments)),
        comment_page=page,
        comment_pages=pages,
        recent=await worker.run(partial(report.played_matches, ids=recent)),
    )
