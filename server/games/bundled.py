"""The games that ship with Tableside, and their way into the catalog."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.runtime import folder
from games.runtime.contents import Contents, Files
from rooms.catalog import publishing
from rooms.core.draft import Draft
from rooms.records import Game, Version
from server.games import picture_store


class BundledGame(NamedTuple):
    id: str
    version: str
    folder: Path
    contents: Contents

    @property
    def files(self) -> Files:
        return self.contents.files


@cache
def games() -> list[BundledGame]:
    found = [(id, path, folder.read_contents(path)) for id, path in folder.bundled().items()]
    return [
        BundledGame(id, folder.version_id(id, contents.files), path, contents)
        for id, path, contents in found
    ]


def describe(game: str, files: folder.Files, now: float) -> Version:
    """The version that these files are, from their manifest."""
    manifest = folder.read_manifest(files)
    return Version(
        id=folder.version_id(game, files),
        game=game,
        title=manifest.title,
        summary=manifest.summary,
        counts=tuple(sorted(set(manifest.players))),
        added_at=now,
        replay=manifest.replay,
        stand_in=manifest.stand_in,
        in_person=manifest.in_person,
        latecomers=manifest.latecomers,
        minutes=manifest.minutes,
        options=manifest.options,
        questions=manifest.questions,
    )


def publish(draft: Draft) -> None:
    """Add and publish each bundled version that is new. Open events keep the ones they have."""
    for game in games():
        known = draft.find(Game, game.id)
        # An outside game keeps its name, and a restart does not undo what members have chosen.
        if known and (not known.bundled or known.channels.get("latest") == game.version):
            continue
        version = describe(game.id, game.files, draft.now)
        pictures = picture_store.add_at_once(draft, version.id, game.contents)
        files = picture_store.attach(draft, pictures, game.files)
        publishing.add_version(draft, version, files, "published", "latest")
