"""The `tableside` command, with a module for each subcommand.

It may import all the rest of `server`.
"""

import click

from server.cli.game import game
from server.cli.load import load
from server.cli.serve import serve
from server.cli.store.backup import export, import_
from server.cli.store.prune import prune
from server.cli.store.reset_link import reset_link


@click.group(commands=[serve, game, load, export, import_, prune, reset_link])
@click.version_option(package_name="tableside")
def main() -> None:
    """Put a game in front of a room."""
