"""A game as files: `game.toml`, `game.py`, and whatever else lies beside them."""

import sys
import tomllib
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.kit import Game
from protocol.codec import encode

Files = dict[str, bytes]

_loads = count()


class Manifest(Struct, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1, max_length=60)]
    players: Annotated[list[Annotated[int, Meta(ge=1, le=16)]], Meta(min_length=1)]
    summary: Annotated[str, Meta(max_length=200)] = ""


def bundled() -> dict[str, Path]:
    """The folder of each game that ships with Tableside, by the game's id."""
    folders = sorted(path.parent for path in Path(__file__).parent.glob("*/game.toml"))
    return {folder.name.replace("_", "-"): folder for folder in folders}


def read_files(folder: Path) -> Files:
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def version_id(game: str, files: Files) -> str:
    return sha256(encode([game, sorted(files.items())])).hexdigest()[:16]


def read_manifest(files: Files) -> Manifest:
    return msgspec.convert(tomllib.loads(files["game.toml"].decode("utf-8-sig")), Manifest)


def load_rules(folder: Path) -> type[Game]:
    """Import `game.py` as a package of its own, so that versions of one game can run together."""
    name = f"tableside_game_{next(_loads)}"
    spec = spec_from_file_location(
        name, folder / "game.py", submodule_search_locations=[str(folder)]
    )
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    (rules,) = (
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and value.__module__ == name
    )
    return rules
