"""Pictures that a view or an announcement names, and that no page could show."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgpack
from msgspec import Struct

from games.checks.pictures.faults import fault_of
from games.checks.problems import Flaw, Kind, viewer_name
from games.checks.tracing.trees import keyed_parts, structs_along
from games.kit import Card, Game, Icon, RoomGame, Step
from games.runtime.contents import SourceFile, is_small
from games.runtime.folder import list_files
from games.runtime.picture_names import is_picture
from protocol.steps import Position

Method = Callable[..., object]


def check_step(game: Game, position: Position, step: Step, author: Method) -> None:
    """Raise `Flaw` at the part that names such a picture. `author` made the announcements."""
    rules = type(game)
    for seat, view in (None, position.public_view), *enumerate(position.views):
        # Walking through a view is slow, and seldom finds anything.
        if any(_fault(name, rules) for name in _likely_names(bytes(view))):
            _check(game.view(seat), rules, game.view, f"The view of {viewer_name(seat)}")
    if isinstance(game, RoomGame) and position.screen:
        _check(game.screen(), rules, game.screen, "The big screen")
    whispers = (aside.line for aside in step.asides)
    _check([*step.announcements, *whispers, *step.alerts], rules, author, "An announcement")


def _check(shown: object, rules: type[Game], author: Method, what: str) -> None:
    for keys, part in keyed_parts(shown):
        for name in _names_on(part):
            if fault := _fault(name, rules):
                raise Flaw(Kind.VIEW, author, f"{what} {fault}", structs_along(shown, keys))


def _names_on(part: object) -> Iterator[str]:
    if isinstance(part, Struct) and (image := getattr(part, "image", None)) is not None:
        yield image
    # Without a dot, these are a colour and a built-in icon.
    if isinstance(part, Card) and part.back and "." in part.back:
        yield part.back
    if isinstance(part, Icon) and "." in part.name:
        yield part.name


def _likely_names(view: bytes) -> set[str]:
    """Every name of a picture in a view, and whatever in a move or a slot looks like one."""
    names = set()

    def note(pairs: list[tuple[Any, Any]]) -> None:
        for key, value in pairs:
            if type(value) is str and (
                key == "image" or (key in ("back", "name") and "." in value)
            ):
                names.add(value)

    if re.search(b"image|back|icon", view):
        msgpack.unpackb(view, strict_map_key=False, object_pairs_hook=note)
    return names


@cache
def _fault(name: str, rules: type[Game]) -> str | None:
    files = _files_beside(rules)
    pictures = {file: files[file] for file in filter(is_picture, files)}
    # A large game's pictures have all been looked at before it is played.
    return fault_of(name, pictures, look_inside=is_small(files))


@cache
def _files_beside(rules: type[Game]) -> dict[str, SourceFile]:
    return list_files(Path(inspect.getfile(rules)).parent)
