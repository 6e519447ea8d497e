"""`tableside reset-link`: the way back in for an admin who is locked out."""

from secrets import token_urlsafe

import click

from rooms.core.draft import Draft
from rooms.people import administration
from server.cli.store.opening import announce_store, data_option, on_store
from server.http.sign_ins import sign_in_id


@click.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="Also make the account an admin.")
@data_option
def reset_link(name: str, admin: bool, data: str) -> None:
    """Print a one-time link that sets a new password for the account NAME."""
    key = token_urlsafe(24)

    def command(draft: Draft) -> None:
        player = administration.account_named(draft, name)
        administration.make_reset_link(draft, player, sign_in_id(key))
        if admin:
            administration.set_admin(draft, player, admin=True)

    on_store(announce_store(data), lambda worker: worker.run(command))
    click.echo(f"Within a day, open this path on the server's address:\n  /reset/{key}")
