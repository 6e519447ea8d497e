"""Where an outside game comes from. Its code is trusted, so only the CLI may call `register`."""

import re
from collections.abc import Container, Iterable

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.settings import Channel
from rooms.catalog import publishing
from rooms.core import lookups
from rooms.core.draft import Draft, Records
from rooms.people import accounts
from rooms.records import Game, Version

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
_CREDENTIALS = re.compile(r"^(\w+://)?[^/]*@|\?[^#]*")


def is_url(source: str) -> bool:
    """Whether a source is a git URL, short ones such as `git@host:path` too, and not a folder."""
    return bool(re.match(r"\w+://|[^/\\]+@[^/\\]+:", source))


def redacted(source: str) -> str:
    """A source as people may see it: without a user, a password or a query."""
    return _CREDENTIALS.sub(r"\1", source) if is_url(source) else source


def check_name(
    records: Records, name: str, source: str, bundled: Container[str], *, replacing: bool
) -> None:
    """Refuse a name that is malformed, or belongs to a bundled game or to another source."""
    if not _NAME.fullmatch(name):
        raise Refusal(
            Code.INVALID,
            "A game's name is 1 to 40 small letters, digits and hyphens. Give one with --name.",
        )
    game = records.find(Game, name)
    if not game and name not in bundled:
        return
    if game and game.uploaded:
        raise Refusal(
            Code.INVALID, "{name} was uploaded. Choose another name with --name.", name=name
        )
    if not game or not game.source:
        raise Refusal(
            Code.INVALID, "{name} is a bundled game. Choose another name with --name.", name=name
        )
    # With a new password it is still the same source.
    if redacted(game.source) != redacted(source) and not replacing:
        raise Refusal(
            Code.INVALID,
            "{name} comes from {source}. Choose another name with --name, or use --replace-source.",
            name=name,
            source=redacted(game.source),
        )


def member_ids(records: Records, names: Iterable[str]) -> list[str]:
    """The ids of the players whose accounts have these names."""
    members = []
    for name in names:
        account = accounts.find_account(records, name)
        if not account:
            raise Refusal(Code.NOT_FOUND, "There is no account named {name}.", name=name)
        members.append(account.player)
    return members


def register(draft: Draft, name: str, source: str, members: Iterable[str]) -> None:
    """Record where a game comes from, and add members to it."""
    game = draft.find(Game, name) or Game(id=name, channels={})
    everyone = tuple(dict.fromkeys([*game.members, *members]))
    draft.put(replace(game, source=source, members=everyone))


def source_of(records: Records, name: str) -> str:
    game = lookups.find_game(records, name)
    if game.uploaded:
        raise Refusal(Code.INVALID, "This game was uploaded, so it has no source to fetch.")
    if not (source := game.source):
        raise Refusal(Code.INVALID, "This game comes with Tableside, so it has no source to fetch.")
    return source


def store_fetched(
    draft: Draft, source: str, version: Version, files: dict[str, bytes], *also: Channel
) -> Version:
    """Store what was fetched, and move `latest` to it. The same files are the same version."""
    if source_of(draft, version.game) != source:
        raise Refusal(Code.INVALID, "The game's source has just been replaced. Fetch it again.")
    publishing.add_version(draft, replace(version, added_at=draft.now), files, "latest", *also)
    return draft.get(Version, version.id)
