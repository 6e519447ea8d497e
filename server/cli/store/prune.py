"""`tableside prune`: makes room by deleting the moves of old matches."""

import click

from rooms.records import DAY
from server.cli.store.opening import announce_store, data_option, on_store
from server.jobs import history


@click.command()
@click.option(
    "--older-than",
    "days",
    metavar="DAYS",
    type=click.IntRange(0, 100_000),
    required=True,
    help="Matches that finished more than this many days ago.",
)
@click.option("--dry-run", is_flag=True, help="Only count them.")
@data_option
def prune(days: float, dry_run: bool, data: str) -> None:
    """Delete the moves of old finished matches. The server may be running.

    Their replays are gone for good. Their results, the report's figures and all feedback stay.
    """
    count = on_store(
        announce_store(data),
        lambda worker: history.prune(
            worker.background, worker.clock() - days * DAY, dry_run=dry_run
        ),
    )
    verb = "Would delete" if dry_run else "Deleted"
    click.echo(f"{verb} the moves of {count:,} {'match' if count == 1 else 'matches'}.")
