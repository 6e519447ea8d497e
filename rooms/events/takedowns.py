"""An admin's way to stop an uploaded game from being played."""

from msgspec.structs import replace

from rooms.catalog import membership, publishing, uploads
from rooms.core.draft import Draft
from rooms.events import lifecycle, table_games
from rooms.records import Event, Game


def take_down(draft: Draft, game: Game) -> None:
    """Unpublish it, take it off every table, and let it open no event. Running matches go on."""
    uploads.require_uploaded(game)
    for id in publishing.events_of(draft, game.id).events:
        _take_off_tables(draft, draft.get(Event, id), game.id)
    membership.unpublish(draft, replace(game, taken_down=True))


def allow_again(draft: Draft, game: Game) -> None:
    draft.put(replace(game, taken_down=False))


def _take_off_tables(draft: Draft, event: Event, game: str) -> None:
    """Its tables turn to another of the event's games. An event that has no other is deleted."""
    own = {number: each for number, each in event.table_games.items() if each.game != game}
    if other := next((each for each in event.all_played if each.game != game), None):
        draft.make_room()
        table_games.play(draft, event, other, own)
    else:
        lifecycle.delete_event(draft, event)
