"""`tableside load`."""

import asyncio
import os
import sys
from functools import partial
from math import ceil
from typing import get_args

import click

from protocol.errors import Code
from protocol.settings import Channel
from protocol.steps import CROWD
from server.api_client import ApiClient, ClientError
from server.cli.remote import read_token, url_argument
from server.load.rehearsal import Rehearsal
from server.load.results import LoadPlan

USUAL_SEATS = 4
SECONDS_BETWEEN_MOVES = 2
MOST_MOVES_A_PLAYER = 20
"""In a second. The server would refuse a player who kept up 50."""

SPARE_FILES = 100


@click.command()
@url_argument
@click.option(
    "--players",
    type=click.IntRange(1, 10_000),
    default=200,
    show_default=True,
    help="Rounded up to fill the last match.",
)
@click.option("--game", default="crazy-eights", show_default=True)
@click.option(
    "--channel", type=click.Choice(get_args(Channel)), default="published", show_default=True
)
@click.option(
    "--seats", type=click.IntRange(1), help="In a match. By default, as near 4 as the game allows."
)
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=30,
    show_default=True,
    help="Of play, once all are seated.",
)
@click.option(
    "--rate",
    type=click.IntRange(1, 10_000),
    help="Moves a second, in all. By default each match has one every 2 seconds, "
    f"and with more than {CROWD} seats each player.",
)
def load(
    url: str,
    players: int,
    game: str,
    channel: str,
    seats: int | None,
    seconds: int,
    rate: int | None,
) -> None:
    """Fill an event on your own server with bots, and say whether it holds.

    The admin token is read from TABLESIDE_ADMIN_TOKEN, or asked for. The event is deleted
    afterwards, and playtest reports count its matches as matches with bots. The exit status
    is 0 only if the server held.
    """
    client = ApiClient(url, read_token(os.environ.get("TABLESIDE_ADMIN_TOKEN"), "Admin token"))
    try:
        seats = seats or _usual_seats(client, game, channel)
        matches = ceil(players / seats)
        movers = matches * seats if seats > CROWD else matches
        plan = LoadPlan(matches * seats, seats, seconds, rate or movers / SECONDS_BETWEEN_MOVES)
        if plan.rate > MOST_MOVES_A_PLAYER * plan.players:
            raise click.UsageError(f"--rate can be at most {MOST_MOVES_A_PLAYER} for each player.")
        _allow_sockets(plan.players)
        rehearsal = Rehearsal(client, plan, game, channel)
    except ClientError as failure:
        if failure.code == Code.SIGN_IN_REQUIRED:
            raise click.ClickException("The server does not know that admin token.") from None
        raise click.ClickException(str(failure)) from None

    say = partial(click.echo, err=True)
    try:
        say(f"Seating {plan.players:,} bots at {game}, to play for {seconds} s. Ctrl-C stops.")
        asyncio.run(rehearsal.run(say))
        verdict = rehearsal.results.verdict(plan)
        held = not rehearsal.results.shortfall(plan)
    except KeyboardInterrupt:
        verdict, held = "No verdict: it was stopped early.", False
    finally:
        try:
            rehearsal.clear_away()
            say("The event is deleted, and its matches have ended.")
        except ClientError as failure:
            say(f"{failure}\nThe event is still open. Delete it at {url}{rehearsal.path}")
    click.echo("\n".join(["", *rehearsal.results.lines(), "", verdict]))
    sys.exit(0 if held else 1)


def _usual_seats(client: ApiClient, game: str, channel: str) -> int:
    """The game's count that is nearest 4. For an unknown game, opening the event says why not."""
    channels = {each["id"]: each["channels"] for each in client.call("GET", "/games")}
    counts: list[int] = channels.get(game, {}).get(channel, {}).get("players", [USUAL_SEATS])
    return min(counts, key=lambda count: abs(count - USUAL_SEATS))


def _allow_sockets(count: int) -> None:
    """Raise the limit on open files, which would otherwise be blamed on the server."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count + SPARE_FILES), most))
        except ValueError:
            raise ClientError(
                f"This computer cannot open {count:,} sockets. See `ulimit`."
            ) from None
