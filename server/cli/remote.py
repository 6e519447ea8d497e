"""What the commands that talk to a running server ask for: its address, and a token."""

from contextlib import suppress
from urllib.parse import urlsplit

import click


def _read_url(_: click.Context, __: click.Parameter, typed: str) -> str:
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        reachable = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if reachable and url.path.isascii() and not (url.username or url.query or url.fragment):
            return url.geturl().rstrip("/")
    raise click.BadParameter("it must look like https://games.example.org")


url_argument = click.argument("url", callback=_read_url)


def read_token(given: str | None, prompt: str) -> str:
    """The token that was given, or else one that is asked for."""
    token = (given or "").strip() or click.prompt(prompt, hide_input=True, err=True).strip()
    # The HTTP library's own complaint would quote it.
    if not (token.isascii() and token.isprintable()):
        raise click.ClickException("A token is one line of ASCII.")
    return token
