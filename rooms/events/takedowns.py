"""An admin's way to stop an uploaded game from being played."""

from msgspec.structs import replace

from rooms.catalog import membership, publishing, uploads
from rooms.core.draft import Draft
from rooms.events import lifecycle
from rooms.records import Event, Game


def take_down(draft: Draft, game: Game) -> None:
    """Unpublish it, delete its events, and let it open no more. Running matches go on."""
    uploads.require_uploaded(game)
    for id in publishing.events_of(draft, game.id).events:
        lifecycle.delete_event(draft, draft.get(Event, id))
    membership.unpublish(draft, replace(game, taken_down=True))


def allow_again(draft: Draft, game: Game) -> None:
    draft.put(replace(game, taken_down=False))
