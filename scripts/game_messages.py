"""Finds every message that a game can say.

Babel finds only the literal arguments of named calls. A game's keys are also in blocks' fields, or
are worked out as it plays.
"""

import ast
import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgpack
from msgspec import Raw

from games.autoplay.director import Director, by_bot
from games.autoplay.random_moves import any_move
from games.kit import Chance
from games.runtime.engine import take_step
from games.runtime.folder import load_rules, read_files, read_manifest
from games.runtime.varied_options import varied
from protocol import blocks
from protocol.codec import encode
from protocol.steps import CROWD, StepOutcome, StepRequest
from protocol.words import ICONS
from scripts.product_messages import Key

PLAYOUTS = 6
MOST_MOVES = 148

_ICON = re.compile(rf"\[({'|'.join(ICONS)})\]", re.IGNORECASE)
_PARTS = {name: part for name, part in vars(blocks).items() if hasattr(part, "__struct_fields__")}
_WORDED_FIELDS = {
    field
    for part in _PARTS.values()
    for field, annotation in part.__annotations__.items()
    if "Words" in str(annotation)
}


def game_keys(folder: Path) -> Iterator[Key]:
    """The source has what play seldom reaches, and play has the keys that the source computes."""
    manifest = read_manifest(read_files(folder))
    found: list[Key] = [manifest.title, manifest.summary]
    for option in manifest.options.values():
        found += [option.label, *option.values.values()]
    for question in manifest.questions:
        found += [question.prompt, *question.options, *question.ends]
    for tree in _trees(folder):
        found += _written(tree)
    least = min(manifest.players)
    # The smallest crowd says all that a larger one does.
    most = min(
        (count for count in manifest.players if count > CROWD), default=max(manifest.players)
    )
    for seats in {least, most}:
        for shown in _playouts(folder, seats):
            found += _said(msgpack.unpackb(shown))
    # A card's rank of "10" or corner of "2 [coin]" is a key too, but no language changes it.
    return (key for key in found if any(map(str.isalpha, _ICON.sub("", "".join(key)))))


def game_literals(folder: Path) -> set[str]:
    return {key for tree in _trees(folder) for node in ast.walk(tree) for key in _literals(node)}


def _trees(folder: Path) -> list[ast.Module]:
    paths = sorted(path for path in folder.rglob("*.py") if not path.name.startswith("test_"))
    return [ast.parse(path.read_bytes()) for path in paths]


def _written(tree: ast.Module) -> Iterator[Key]:
    # A game may have a `Card` of its own.
    from_kit = {
        alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == "games.kit"
        for alias in node.names
    }
    yield from _returned(tree)
    for name, call in _calls(tree):
        if name == "words":
            yield from _message(call)
        elif name in ("announce", "alert") and call.args:
            yield from _literals(call.args[0])
        elif name == "Icon":
            labels = [
                *call.args[1:],
                *(each.value for each in call.keywords if each.arg == "label"),
            ]
            yield from (key for label in labels for key in _literals(label))
        elif name == "tally":
            yield from (key for argument in call.args[:3] for key in _literals(argument))
        elif name in _PARTS and name in from_kit:
            placed = takewhile(lambda argument: not isinstance(argument, ast.Starred), call.args)
            given = dict(zip(_PARTS[name].__struct_fields__, placed, strict=False))
            given |= {keyword.arg: keyword.value for keyword in call.keywords}
            for field in sorted(_WORDED_FIELDS & given.keys()):
                yield from _literals(given[field])


def _returned(tree: ast.Module) -> Iterator[Key]:
    """What `refuse` and `team` give as plain strings."""
    for method in ast.walk(tree):
        if isinstance(method, ast.FunctionDef) and method.name in ("refuse", "team"):
            for node in ast.walk(method):
                if isinstance(node, ast.Return) and node.value:
                    yield from _literals(node.value)


def _playouts(folder: Path, seats: int) -> set[bytes]:
    """All that is shown in a few matches, played by bots and at random by turns."""
    take, manifest = partial(take_step, load_rules(folder)), read_manifest(read_files(folder))
    shown: set[bytes] = set()
    for match in range(PLAYOUTS):
        seed = bytes([match]) * 32
        setup = StepRequest(seats, seed, 0, 0, options=varied(manifest.options, match + 1))
        director = Director(
            setup, Chance(seed), counts=manifest.players if manifest.latecomers else ()
        )
        for _, outcome in director.play(take, any_move if match % 2 else by_bot, MOST_MOVES):
            shown.update(_shown(outcome))
    return shown


def _shown(outcome: StepOutcome) -> Iterator[bytes]:
    position = outcome.position
    yield from map(bytes, [position.public_view, *position.views, *outcome.announcements])
    yield from (bytes(whisper.line) for whisper in outcome.whispers)
    if position.screen:
        yield position.screen
    roles = position.result.roles if position.result else None
    teams = position.teams and Raw(position.teams)
    yield encode({"text": [roles, teams, outcome.objection and outcome.objection.words]})


def _said(value: Any, worded: bool = False) -> Iterator[Key]:
    match value:
        case str() if worded:
            yield value
        case list():
            for item in value:
                yield from _said(item, worded)
        case {"kind": "message", "key": key, "values": slots}:
            yield (key, value["plural"]) if "plural" in value else key
            yield from _said(list(slots.values()))
        case {"kind": "typed" | "translated"}:
            return
        case {"key": _, "label": label, "values": options}:  # A picker's field.
            yield from _said([label, *options], worded=True)
        case dict():
            for field in value.keys() - {"move", "chosen"}:
                yield from _said(value[field], field in _WORDED_FIELDS)


def _calls(tree: ast.Module) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield ast.unparse(node.func).rpartition(".")[2], node


def _message(call: ast.Call) -> Iterator[Key]:
    forms = [list(_literals(argument)) for argument in call.args[:2]]
    if len(forms) == 2:
        yield from zip(*forms, strict=False)
    elif forms:
        yield from forms[0]


def _literals(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp(body=body, orelse=otherwise):
            yield from _literals(body)
            yield from _literals(otherwise)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            yield from (text for item in items for text in _literals(item))
