"""Games, their versions, and the channels that point to them."""

from typing import get_args

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.settings import Channel
from rooms.core.changes import emit_for_event
from rooms.core.draft import Draft, Records
from rooms.lobby import starting
from rooms.records import Event, Game, GameEvents, Player, Version, VersionFiles

CHANNELS: tuple[Channel, ...] = get_args(Channel)


def is_member(game: Game, account: Player | None) -> bool:
    return account is not None and account.id in game.members


def channels_for(game: Game, account: Player | None) -> dict[Channel, str]:
    """The channels that someone may use.

    `playtest` takes an account. `latest` takes a member, or an admin if the game was added.
    """
    if game.archived or game.taken_down:
        return {}
    admin_of_added = account is not None and account.admin and not game.bundled
    allowed = {
        "published": True,
        "playtest": account is not None,
        "latest": is_member(game, account) or admin_of_added,
    }
    return {
        name: game.channels[name] for name in CHANNELS if name in game.channels and allowed[name]
    }


def is_listed(game: Game, account: Player | None) -> bool:
    """Whether someone finds the game in the catalog. An upload is there only by consent."""
    public = not game.uploaded or "published" in game.channels
    concerned = account is not None and (account.admin or is_member(game, account))
    return (public or concerned) and bool(channels_for(game, account))


def version_for(records: Records, game: Game, channel: Channel, account: Player) -> Version:
    """The version that a channel points to, if this account may use that channel."""
    version = channels_for(game, account).get(channel)
    if not version:
        raise Refusal(Code.FORBIDDEN, "That channel of the game is not open to you.")
    return records.get(Version, version)


def events_of(records: Records, game: str) -> GameEvents:
    return records.find(GameEvents, game) or GameEvents(id=game)


def list_event(draft: Draft, before: Event | None, event: Event) -> None:
    """Keep an event listed under each game that it plays, and under no other."""
    was, now = _games_of(before), _games_of(event)
    for game in sorted(was ^ now):
        listed = events_of(draft, game)
        others = tuple(id for id in listed.events if id != event.id)
        draft.put(replace(listed, events=(*others, event.id) if game in now else others))


def _games_of(event: Event | None) -> set[str]:
    return {each.game for each in event.all_played} if event and not event.deleted else set()


def add_version(draft: Draft, version: Version, files: dict[str, bytes], *to: Channel) -> None:
    """Store a version unless it is there already, and point the channels in `to` at it."""
    game = draft.find(Game, version.game) or Game(id=version.game, channels={})
    if not draft.find(Version, version.id):
        game = draft.put(replace(game, versions=game.versions + 1))
        draft.put(replace(version, number=game.versions))
        draft.put(VersionFiles(id=version.id, files=files))
    for channel in to:
        game = move_channel(draft, game, channel, version.id)


def move_channel(draft: Draft, game: Game, channel: Channel, version: str) -> Game:
    """Point a channel at a version, and tell the events that play that channel."""
    if game.channels.get(channel) == version:
        return game
    game = draft.put(replace(game, channels={**game.channels, channel: version}))
    for event in draft.get_all(Event, events_of(draft, game.id).events):
        if any((each.game, each.channel) == (game.id, channel) for each in event.all_played):
            emit_for_event(draft, event, "channel_moved")
            # Its tables may have stopped being outgrown.
            starting.start_full_groups(draft, event)
    return game
