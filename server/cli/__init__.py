"""The `tableside` command."""

import click

from server.cli.serve import serve


@click.group(commands=[serve])
@click.version_option(package_name="tableside")
def main() -> None:
    """Put a game in front of a room."""
