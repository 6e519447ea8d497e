"""`tableside game`: the commands that write, check and add games. `starter` is a new game's folder.

Of the rest of `cli`, it may import only `store` and `remote`.
"""

import click

from server.cli.game import sources, tools
from server.cli.game.preview import preview
from server.cli.game.push import push
from server.cli.game.simulate import simulate


@click.group(commands=[*tools.commands, preview, simulate, push, *sources.commands])
def game() -> None:
    """Write, check and add games."""
