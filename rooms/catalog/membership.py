"""A game's members, and the channels that they move."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.requests import MoveChannel
from rooms.catalog import publishing
from rooms.core.draft import Draft, Records
from rooms.records import Game, Player, Version


def set_member(draft: Draft, game: Game, player: Player, *, member: bool) -> Game:
    others = tuple(id for id in game.members if id != player.id)
    return draft.put(replace(game, members=(*others, player.id) if member else others))


def change_members(draft: Draft, game: Game, by: Player, player: Player, *, member: bool) -> None:
    """`set_member`, but only an admin can leave a game without members."""
    if not by.admin and game.members == (player.id,) and not member:
        raise Refusal(Code.FORBIDDEN, "You are its only member. Add another, or archive the game.")
    set_member(draft, game, player, member=member)


def version_of(records: Records, game: Game, id: str) -> Version:
    version = records.find(Version, id)
    if not version or version.game != game.id:
        raise Refusal(Code.NOT_FOUND, "This game has no such version.")
    return version


def point_channel(draft: Draft, game: Game, asked: MoveChannel, *, by_admin: bool = False) -> Game:
    """Point a channel at any of the game's versions. `latest` moves only to a new one.

    An uploaded version is not published, but proposed to the admins.
    """
    version = version_of(draft, game, asked.version)
    if game.uploaded and asked.channel == "published":
        if version.id == game.channels.get("published"):
            return drop_proposal(draft, game)
        game = draft.put(replace(game, proposed=version.id))
        return consent(draft, game, version.id) if by_admin else game
    return publishing.move_channel(draft, game, asked.channel, version.id)


def consent(draft: Draft, game: Game, version: str) -> Game:
    """Publish the proposed version, if it is still the one that the admin has looked at."""
    if version == game.channels.get("published"):
        return game
    if version != game.proposed:
        raise Refusal(Code.NOT_READY, "That version is no longer proposed. Reload the page.")
    game = replace(game, proposed=None, taken_down=False)
    return publishing.move_channel(draft, game, "published", version)


def drop_proposal(draft: Draft, game: Game) -> Game:
    return draft.put(replace(game, proposed=None))


def unpublish(draft: Draft, game: Game) -> Game:
    """Take an uploaded game off the front page, and drop its proposal. Its events play on."""
    channels = {name: id for name, id in game.channels.items() if name != "published"}
    return draft.put(replace(game, channels=channels, proposed=None))
