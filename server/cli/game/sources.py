"""`tableside game add` and `fetch`. Nothing but `add` can say where a game's code comes from."""

import re
from pathlib import Path
from urllib.parse import unquote

import click

from games.runtime import folder
from protocol.settings import Channel
from rooms.catalog import publishing, sources
from rooms.core import lookups
from rooms.core.draft import Draft
from rooms.records import Game, Version
from server.cli.game import hints
from server.cli.store.opening import announce_store, data_option, on_store
from server.worker import Worker


def _read_source(_: click.Context, __: click.Parameter, typed: str) -> str:
    """A source as it is stored: a URL, or a path that means the same from any folder."""
    if sources.is_url(typed):
        url, mark, branch = typed.partition("#")
        if re.match(r"(?!file:///)\w+://[^/?#]*[/?#].*@", typed):
            # There would be no telling where a password ends, and so no hiding it.
            raise click.BadParameter(
                "in a password write / as %2F, ? as %3F and # as %23; after the host, @ as %40"
            )
        return url.rstrip("/") + mark + branch
    path, mark, branch = (typed, "", "") if Path(typed).is_dir() else typed.partition("#")
    if not path or not Path(path).is_dir():
        raise click.BadParameter("it is neither a folder nor a URL such as https://host/game.git")
    found = Path(path).resolve()
    is_bare = (found / "HEAD").is_file() and (found / "objects").is_dir()
    return found.as_uri() + mark + branch if branch or is_bare else str(found)


@click.command()
@click.argument("source", metavar="FOLDER-OR-GIT-URL", callback=_read_source)
@click.option("--name", help="The game's name in addresses. By default, its folder's.")
@click.option(
    "--member",
    "members",
    metavar="ACCOUNT",
    multiple=True,
    help="Make this account one of the game's members. Can be repeated.",
)
@click.option(
    "--channel",
    type=click.Choice(["playtest", "published"]),
    help="Move this channel too, and not only latest.",
)
@click.option("--replace-source", is_flag=True, help="Give an existing game this new source.")
@data_option
def add(
    source: str,
    name: str | None,
    members: tuple[str, ...],
    channel: Channel | None,
    replace_source: bool,
    data: str,
) -> None:
    """Store a version of a game. End a git URL with #BRANCH for a branch or a tag.

    The game's code will run on this server with your rights, so add only what you trust.
    """
    bundled = folder.bundled()

    async def work(worker: Worker) -> str:
        game_id = name or _default_name(source, await worker.listed(Game, "games"))

        def check(draft: Draft) -> list[str]:
            sources.check_name(draft, game_id, source, bundled, replacing=replace_source)
            return sources.member_ids(draft, members)

        # Once before the fetch, which is slow, and again in the commit.
        await worker.run(check)
        fetched = await worker.fetcher.fetch(game_id, source, _tell)

        def store(draft: Draft) -> str:
            before = draft.find(Game, game_id)
            sources.register(draft, game_id, source, check(draft))
            stored = fetched.store(draft, *filter(None, [channel]))
            return _report(before, draft.get(Game, game_id), stored)

        return await worker.run(store)

    click.echo(on_store(announce_store(data), work))


@click.command()
@click.argument("name")
@data_option
def fetch(name: str, data: str) -> None:
    """Fetch a game again from its source, and move its latest channel."""

    async def work(worker: Worker) -> str:
        before = await worker.run(lambda draft: lookups.find_game(draft, name))
        version = await worker.fetcher.fetch_again(name, _tell)
        return await worker.run(lambda draft: _report(before, draft.get(Game, name), version))

    click.echo(on_store(announce_store(data), work))


def _tell(line: str) -> None:
    click.echo(line, err=True)


def _default_name(source: str, games: list[Game]) -> str:
    """The name of the game that comes from here already, or else the path's last part."""
    redacted = sources.redacted(source)
    for game in games:
        if game.source and sources.redacted(game.source) == redacted:
            return game.id
    path = unquote(redacted.partition("#")[0]) if sources.is_url(source) else source
    last = re.split(r"[/\\:]", path.removesuffix(".git").rstrip("/"))[-1]
    return re.sub(r"[\W_]+", "-", last.lower()).strip("-")


def _report(before: Game | None, game: Game, version: Version) -> str:
    label = f"version {version.number}" + (f" ({version.note})" if version.note else "")
    if game == before:
        return f"Nothing changed: {game.id} is already at {label}."

    before = before or Game(id=game.id, channels={})
    here = [name for name in publishing.CHANNELS if game.channels.get(name) == version.id]
    verb = "Added" if game.versions > before.versions else "Kept"
    lines = [f"{verb} {game.id}, {label}."]
    lines += [f"  Source: {sources.redacted(game.source or '')}"]
    lines += [f"  Channels at this version: {', '.join(here)}"]
    lines += [f"  Members: {len(game.members)}", "", "Next:"]
    if not game.members:
        lines += ["  Admins can play it now, from the front page."]
        lines += ["  Name a member, who can also publish it: add --member ACCOUNT."]
    if "published" in here:
        lines += [f"  Host a match or run an event, at /games/{game.id} on your server."]
    else:
        lines += [
            f"  A member tries it and moves its channels, at /games/{game.id} on your server."
        ]
    if before.versions:
        lines += ["  Open events keep their version until their organizers update them."]
    lines += [f"  After a change to the game: {hints.program()} game fetch {game.id}"]
    return "\n".join(lines)


commands: list[click.Command] = [add, fetch]
