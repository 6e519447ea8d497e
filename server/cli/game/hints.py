"""Commands that are printed for the user to type next."""

import click


def program() -> str:
    """This program as it was called, such as `scripts/tableside`."""
    return click.get_current_context().find_root().command_path
