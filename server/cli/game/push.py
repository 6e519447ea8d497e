"""`tableside game push`: uploads a folder to a server, where its code runs in the sandbox."""

from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

import click

from games.runtime.contents import Contents
from games.runtime.folder import BadFolder, read_contents, read_manifest
from protocol.errors import Code
from server.api_client import ApiClient, ClientError
from server.cli.remote import read_token, url_argument


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@url_argument
@click.option(
    "--token",
    envvar="TABLESIDE_TOKEN",
    help="Your account's token, from My games. Also read from TABLESIDE_TOKEN, or asked for.",
)
@click.option(
    "--game",
    metavar="ID",
    help="The game to add a version to, as in its address. By default, yours of the same title.",
)
@click.option("--note", default="", help="What has changed in this version.")
def push(folder: Path, url: str, token: str | None, game: str | None, note: str) -> None:
    """Upload a version to a server that was started with --code-from.

    The first push makes the game. Hidden files and virtual environments are not sent.
    """
    try:
        contents = read_contents(folder)
        title, archive = read_manifest(contents.files).title, _zipped(contents)
    except BadFolder as bad:
        raise click.ClickException(str(bad)) from None

    client = ApiClient(url, read_token(token, "Your account's token"))
    try:
        latest = _own_latest_versions(client, game)
        game = game or _titled(title, latest)
        path = f"/games/{quote(game, safe='')}/versions" if game else "/games"
        fields = {} if game else {"kind": "code", "title": title}
        click.echo(f"Sending {len(contents.files)} files, which the server then checks.", err=True)
        reply = client.upload(path, archive, note=note, **fields)
    except ClientError as failure:
        if failure.code == Code.SIGN_IN_REQUIRED:
            raise click.ClickException("The server does not know that token.") from None
        raise click.ClickException(str(failure)) from None

    name, number = reply["game"], reply["number"]
    if not game:
        click.echo(f"Made {name}. Its latest and playtest channels are at version 1.")
    elif reply["version"] == latest.get(game, {}).get("version"):
        click.echo(f"Nothing changed: {name} is already at version {number}.")
    else:
        click.echo(f"Pushed {name}. Its latest channel is now at version {number}.")
    click.echo(f"Try it, and move its channels, at {url}/games/{name}")


def _zipped(contents: Contents) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in contents.files.items():
            picture = contents.pictures.get(name)
            archive.writestr(name, picture.read() if picture else content)
    return buffer.getvalue()


def _own_latest_versions(client: ApiClient, wanted: str | None) -> dict[str, Any]:
    """Of the account's games that are code, by the game's id."""
    own = {each["id"]: each for each in client.call("GET", "/games") if each.get("member")}
    if wanted in own and own[wanted]["kind"] != "code":
        raise click.ClickException(f"{wanted} is made from a spreadsheet, so it takes no code.")
    return {id: each["channels"]["latest"] for id, each in own.items() if each["kind"] == "code"}


def _titled(title: str, latest: dict[str, Any]) -> str | None:
    found = [id for id, version in latest.items() if version["title"] == title]
    if found[1:]:
        raise click.ClickException(
            f"Several of your games are called {title}. Choose one with --game: {', '.join(found)}"
        )
    return found[0] if found else None
