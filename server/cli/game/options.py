"""`--option KEY=VALUE` and `--players`, for the commands that play a game from its folder."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from games.autoplay.counts import in_ranges, sampled
from games.runtime.folder import BadFolder, read_files, read_manifest
from protocol import options
from protocol.errors import Refusal

option_flag = click.option(
    "--option",
    "assignments",
    metavar="KEY=VALUE",
    multiple=True,
    help="Set one of the options in game.toml. It can be repeated.",
)


def chosen_counts(allowed: Sequence[int], asked: Iterable[int]) -> list[int]:
    """The player counts that the command line asks for, or without any a sample of the game's."""
    counts = sorted(set(asked))
    if not set(counts) <= set(allowed):
        cause = f"game.toml has players = [{in_ranges(allowed)}]."
        raise click.BadParameter(cause, param_hint="--players")
    return counts or sampled(allowed)


def chosen_options(folder: Path, assignments: Sequence[str]) -> options.Options:
    """The values that the command line sets, checked against the game's manifest."""
    if not assignments:
        return {}
    asked = dict(each.partition("=")[::2] for each in assignments)
    try:
        return checked_options(read_manifest(read_files(folder)).options, asked)
    except BadFolder as error:
        raise click.ClickException(str(error)) from None


def checked_options(
    offered: Mapping[str, options.Option], asked: Mapping[str, str]
) -> options.Options:
    try:
        return options.checked(offered, asked)
    except Refusal as refusal:
        cause = refusal.message.format(**refusal.values)
        raise click.BadParameter(cause, param_hint="--option") from None
