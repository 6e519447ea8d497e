"""Games, their versions, and the channels that point to them."""

from typing import get_args

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.settings import Channel
from rooms import starting
from rooms.changes import tell_event
from rooms.draft import Draft, Records
from rooms.records import Event, Folder, Game, Player, Version

CHANNELS: tuple[Channel, ...] = get_args(Channel)


def find_game(records: Records, id: str) -> Game:
    game = records.find(Game, id)
    if not game:
        raise Refusal(Code.NOT_FOUND, "There is no such game.")
    return game


def channels_for(game: Game, player: Player | None) -> dict[Channel, str]:
    """The channels that someone may play. Only a game's members get `latest`."""
    is_member = player is not None and player.id in game.members
    return {
        channel: game.channels[channel]
        for channel in CHANNELS
        if channel in game.channels and (is_member or channel != "latest")
    }


def add_version(draft: Draft, version: Version, files: dict[str, bytes], *to: Channel) -> None:
    game = draft.find(Game, version.game) or Game(id=version.game, channels={})
    if not draft.find(Version, version.id):
        game = draft.put(replace(game, versions=game.versions + 1))
        draft.put(replace(version, number=game.versions))
        draft.put(Folder(id=version.id, files=files))
    for channel in to:
        game = move_channel(draft, game, channel, version.id)


def move_channel(draft: Draft, game: Game, channel: Channel, version: str) -> Game:
    if game.channels.get(channel) == version:
        return game
    game = draft.put(replace(game, channels={**game.channels, channel: version}))
    for event in draft.get_all(Event, game.events):
        if event.channel == channel:
            tell_event(draft, event, "channel_moved")
            # Its tables may have stopped being outgrown.
            starting.start_full_groups(draft, event)
    return game
