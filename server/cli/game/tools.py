"""`tableside game new`, `dev` and `check`: a designer's tools. None of them needs a store."""

import json
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from games.checks import trials
from games.checks.examiner_process import STEP_SECONDS
from games.checks.report import CheckReport
from games.runtime.folder import BadFolder, read_files, read_manifest, write_files
from games.runtime.varied_options import matches_needed
from server.cli.game import hints
from server.cli.game.options import chosen_counts, chosen_options, option_flag
from server.dev import app
from server.dev.dev_match import DevMatch

STARTER = Path(__file__).with_name("starter")

folder_argument = click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
step_seconds_option = click.option(
    "--step-seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    default=STEP_SECONDS,
    show_default=True,
    help="A step that takes longer counts as one that never returns.",
)


@click.command()
@click.argument("folder", metavar="NAME", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Make a small working game in a new folder."""
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise click.UsageError("NAME must be up to 40 letters, digits and dashes, as in tall-hats.")
    files = read_files(STARTER)
    title = json.dumps(re.sub(r"[-_]+", " ", name).strip().title())
    files["game.toml"] = files["game.toml"].replace(b'"Starter"', title.encode())
    # pytest cannot collect two games whose test files have one name.
    files[f"test_{name.replace('-', '_')}.py"] = files.pop("test_game.py")
    try:
        if taken := [file for file in files if (folder / file).exists()]:
            raise click.ClickException(f"{folder / taken[0]} already exists. Nothing was written.")
        write_files(files, folder)
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from None
    typed = shlex.quote(folder.as_posix())
    click.echo(f"Made {folder}, with {', '.join(files)}.\n")
    click.echo(f"Play it while you edit game.py:  {hints.program()} game dev {typed}")
    click.echo(f"Look for faults and leaks:       {hints.program()} game check {typed}")


@click.command()
@folder_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8100,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--players", type=int, help="The player count to begin with.")
@click.option("--seed", type=int, help="Begin with the match that `check` plays for this seed.")
@option_flag
@step_seconds_option
def dev(
    folder: Path,
    port: int,
    players: int | None,
    seed: int | None,
    assignments: Sequence[str],
    step_seconds: float,
) -> None:
    """Play every seat in one window, reloading on save."""
    match = DevMatch(folder, step_seconds)
    match.options = chosen_options(folder, assignments)
    if seed is not None:
        plan = trials.CheckPlan(
            folder,
            _counts(folder, players)[:1],
            [seed],
            step_seconds=step_seconds,
            options=match.options,
        )
        (trial,) = trials.run(plan)
        match.seats, match.seed, match.script = trial.seats, seed, trial.moves
        match.options = trial.options
    elif players is not None:
        match.set_seats(*_counts(folder, players))
    try:
        listener = app.listen(port)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None
    with listener:
        click.echo(f"Open http://{app.HOST}:{listener.getsockname()[1]} to play {folder}.")
        click.echo("It reloads when you save. What the game prints appears here. Ctrl+C stops it.")
        app.serve(match, listener)


@click.command()
@folder_argument
@click.option(
    "--matches",
    type=click.IntRange(1),
    default=trials.MATCHES,
    show_default=True,
    help=f"At each player count. Counts above {trials.SMALL_TABLE} get a fifth as many.",
)
@click.option("--players", type=int, help="Only this player count.")
@click.option("--seed", type=int, help="Only the match of this seed.")
@click.option(
    "--max-moves",
    type=click.IntRange(1),
    default=trials.MAX_MOVES,
    show_default=True,
    help="A match that takes more counts as endless.",
)
@option_flag
@step_seconds_option
@click.option("--strict", is_flag=True, help="Exit with 1 on a warning too.")
def check(
    folder: Path,
    matches: int,
    players: int | None,
    seed: int | None,
    max_moves: int,
    assignments: Sequence[str],
    step_seconds: float,
    strict: bool,
) -> None:
    """Play random matches, and report faults and leaks."""
    counts, options = _counts(folder, players), chosen_options(folder, assignments)
    matches = max(matches, matches_needed(read_manifest(read_files(folder)).options))
    seeds: Sequence[int] = range(1, matches + 1) if seed is None else [seed]
    plan = trials.CheckPlan(folder, counts, seeds, max_moves, step_seconds, options)
    with click.progressbar(
        trials.run(plan),
        length=sum(len(plan.seeds_at(seats)) for seats in counts),
        label=f"Checking {folder}",
        show_pos=True,
        file=sys.stderr,
    ) as progress:
        played = list(progress)
    report = CheckReport(plan, played, hints.program(), rare_moves=seed is None)
    for warning in report.warnings:
        click.echo(f"\n{warning}", err=True)
    click.echo(f"\n{report}")
    sys.exit(0 if report.passed(strict) else 1)


def _counts(folder: Path, only: int | None) -> list[int]:
    try:
        counts = sorted(set(read_manifest(read_files(folder)).players))
    except BadFolder as error:
        raise click.ClickException(str(error)) from None
    return chosen_counts(counts, [] if only is None else [only])


commands: list[click.Command] = [new, dev, check]
