"""`tableside game simulate`: the playtest report's figures from bots, before anyone has played."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

import click
from msgspec.structs import replace

from games.checks.examiner_process import STEP_SECONDS
from games.checks.problems import BEFORE_ANY_MATCH
from games.checks.trials import MAX_MOVES
from games.runtime import folder as folders
from games.simulation import processes
from games.simulation.matches import SimulationPlan
from protocol.options import Options, spelled
from rooms.records import Version
from server.cli.game import hints
from server.cli.game.options import checked_options, chosen_counts
from server.cli.game.tools import step_seconds_option
from server.games import bundled
from server.reports import csv_files, figure_sheets, sheets, terminal, xlsx_files
from server.reports.sheets import Row, Sheet
from server.reports.simulation import SimulatedReport

MATCHES = 200
MATCHES_A_STEP = 50

RowWriter = Callable[[Sheet, Iterable[Row]], None]


@click.command()
@click.argument("game", metavar="DIR")
@click.option(
    "--matches",
    type=click.IntRange(1, 10**9),
    default=MATCHES,
    show_default=True,
    help="At each player count, and with each set of options.",
)
@click.option("--players", type=int, multiple=True, help="Only this count. It can be repeated.")
@click.option(
    "--option",
    "assignments",
    metavar="KEY[=VALUE]",
    multiple=True,
    help="Set an option. Repeat it to compare values, or give the key alone for all of them.",
)
@click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 1),
    metavar="INTEGER",
    default=1,
    show_default=True,
    help="The same seed gives the same figures, on any number of cores.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures and tallies as JSON.")
@click.option(
    "--csv",
    "csv_folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write matches.csv, seats.csv, figures.csv and tallies.csv there.",
)
@click.option(
    "--xlsx",
    "xlsx_folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="The same four files as Excel workbooks, which open alike in every country.",
)
@click.option("--cores", type=click.IntRange(1, 256), help="How many to use. By default all.")
@click.option(
    "--max-moves",
    type=click.IntRange(1),
    default=MAX_MOVES,
    show_default=True,
    help="A match that takes more counts as endless.",
)
@step_seconds_option
def simulate(
    game: str,
    matches: int,
    players: Sequence[int],
    assignments: Sequence[str],
    seed: int,
    as_json: bool,
    csv_folder: Path | None,
    xlsx_folder: Path | None,
    cores: int | None,
    max_moves: int,
    step_seconds: float,
) -> None:
    """Have bots play many matches, and report on them. DIR can be a bundled game's name."""
    folder, version = _find(game)
    counts = chosen_counts(version.counts, players)
    variants = _variants(version, assignments)
    plan = SimulationPlan(folder, counts, variants, matches, seed, max_moves, step_seconds)
    seat_rows = sum(counts) * len(variants) * matches
    if xlsx_folder and seat_rows > xlsx_files.MAX_ROWS:
        cause = f"seats.xlsx would have {seat_rows:,} rows, which is too many for Excel. Use --csv."
        raise click.BadParameter(cause, param_hint="--xlsx")
    simulated = SimulatedReport(version)
    summed = figure_sheets.figures([version]), figure_sheets.tallies([version])
    with _row_writers(csv_folder, xlsx_folder) as writers:
        try:
            _play(plan, cores or processes.usable_cores(), simulated, writers)
        except processes.FailedMatch as failed:
            click.echo(_explained(failed, plan, game), err=True)
            sys.exit(1)
        for write, sheet in product(writers, summed):
            write(sheet, simulated.rows(sheet))
    if as_json:
        tables = {sheet.name: _objects(sheet, simulated) for sheet in summed}
        click.echo(json.dumps({"game": version.title, "seed": seed, "matches": plan.size} | tables))
    else:
        played = terminal.counted(plan.size, "match", "matches")
        click.echo(f"{version.title}: {played} between bots, with seed {seed}\n")
        click.echo(terminal.text(simulated))


def _find(game: str) -> tuple[Path, Version]:
    known = folders.bundled()
    folder = Path(game) if Path(game).is_dir() or game not in known else known[game]
    if not folder.is_dir():
        cause = f"{game!r} is neither a folder nor a bundled game: {', '.join(known)}."
        raise click.BadParameter(cause, param_hint="DIR")
    try:
        return folder, replace(
            bundled.describe("game", folders.read_files(folder), now=0), number=1
        )
    except folders.BadFolder as error:
        raise click.ClickException(str(error)) from None


def _variants(version: Version, assignments: Sequence[str]) -> list[Options]:
    """Every combination of the values that were asked for. Other options keep their defaults."""
    asked: dict[str, set[str | bool]] = {}
    for key, equals, value in (each.partition("=") for each in assignments):
        every = not equals and key in version.options
        for spelling in version.options[key].choices if every else [value]:
            asked.setdefault(key, set()).add(checked_options(version.options, {key: spelling})[key])
    values = (
        [value for value in option.choices.values() if value in asked.get(key, {option.default})]
        for key, option in version.options.items()
    )
    return [dict(zip(version.options, each, strict=True)) for each in product(*values)]


def _play(
    plan: SimulationPlan, cores: int, simulated: SimulatedReport, writers: Sequence[RowWriter]
) -> None:
    """Add the matches up a few at a time, and give their rows to each writer."""
    listing = sheets.matches([simulated.version]), sheets.seats([simulated.version])
    bar = click.progressbar(
        length=plan.size, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with closing(processes.run(plan, cores)) as played, bar:
        while some := list(islice(played, MATCHES_A_STEP)):
            ids = simulated.add(some)
            for write, sheet in product(writers, listing):
                write(sheet, sheet.rows(ids, simulated.records))
            bar.update(len(some))


@contextmanager
def _row_writers(csv_folder: Path | None, xlsx_folder: Path | None) -> Iterator[list[RowWriter]]:
    """One for each kind of file that was asked for."""
    writers: list[RowWriter] = []
    with ExitStack() as stack:
        if csv_folder:
            writers.append(partial(csv_files.append, stack.enter_context(_drafts(csv_folder))))
        if xlsx_folder:
            workbooks = xlsx_files.WorkbookFolder(stack.enter_context(_drafts(xlsx_folder)))
            writers.append(stack.enter_context(closing(workbooks)).append)
        yield writers


@contextmanager
def _drafts(folder: Path) -> Iterator[Path]:
    """Where to write the files. They take the place of earlier ones only if all goes well."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".") as drafts:
            yield Path(drafts)
            for file in Path(drafts).iterdir():
                file.replace(folder / file.name)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {folder}: {error.strerror}.") from None


def _objects(sheet: Sheet, simulated: SimulatedReport) -> list[dict[str, object]]:
    return [dict(zip(sheet.columns, row, strict=True)) for row in simulated.rows(sheet)]


def _explained(failed: processes.FailedMatch, plan: SimulationPlan, game: str) -> str:
    problem, (seats, options, number) = failed.problem, failed.fixture
    cause = fill(problem.cause, 100, initial_indent="  ", subsequent_indent="  ")
    lines = [f"{plan.folder / problem.place}: {problem.kind}", cause]
    if problem.kind not in BEFORE_ANY_MATCH:
        again = [game, "--players", seats, "--seed", plan.seed, "--matches", number]
        again += (
            word for key in options for word in ("--option", f"{key}={spelled(options[key])}")
        )
        again += ["--max-moves", plan.max_moves] if plan.max_moves != MAX_MOVES else []
        again += ["--step-seconds", plan.step_seconds] if plan.step_seconds != STEP_SECONDS else []
        players = terminal.counted(seats, "player", "players")
        lines += [
            f"\n  In match {number:,} with {players} and seed {plan.seed}.",
            f"  Run it again:  {hints.program()} game simulate {shlex.join(map(str, again))}",
        ]
    return "\n".join(lines)
