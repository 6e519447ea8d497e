"""What `game dev` adds to a workspace: the state and the moves, as Python writes them."""

from typing import Any

from msgspec import Struct, msgpack

from games.autoplay.director import Cue
from games.checks.tracing.trees import unpacked
from protocol.steps import JOINS, LEAVES, WAKES
from server.dev import pictures
from server.dev.dev_match import DevMatch
from server.i18n.languages import Language, read_messages
from server.workspace import states

_HAPPENINGS: dict[bytes | None, str] = {WAKES: "woke", JOINS: "joined", LEAVES: "left"}


class ScriptEntry(Struct):
    seat: int | None
    move: str | None
    happening: str | None = None
    """In the place of a move."""


class CodeView(Struct):
    legal: list[list[str]]
    """For each seat its moves."""
    script: list[ScriptEntry]
    fields: str
    loads: int


def update(match: DevMatch, language: Language) -> states.Update:
    position, files = match.position, match.contents.files
    problem = match.problem or match.picture_problem
    return states.Update(
        title=match.title,
        match=states.match_state(match, language),
        frames=states.frames(match, language),
        catalogue=read_messages(language.code, files.get(f"locale/{language.code}.po", b"")),
        pictures=pictures.address(match),
        fault=states.fault_view(problem, files) if problem else None,
        code=CodeView(
            [[*map(repr, msgpack.decode(each))] for each in position.moves] if position else [],
            [*map(_entry, match.script)],
            _fields(position.state) if position else "",
            match.loads,
        ),
    )


def _entry(cue: Cue) -> ScriptEntry:
    if cue.move in _HAPPENINGS:
        return ScriptEntry(cue.seat, None, _HAPPENINGS[cue.move])
    return ScriptEntry(cue.seat, repr(msgpack.decode(cue.move)) if cue.move else None)


def _fields(state: bytes) -> str:
    fields = unpacked(state).items()
    return "\n".join(f"{name} = {_written(value)}" for name, value in fields)


def _written(value: Any) -> str:
    """Stored state, much as the game's code would write it."""
    match value:
        case {"$": "hidden", "value": secret, **rest}:
            known = [f"{name}={each}" for name, each in rest.items()]
            return f"Hidden({', '.join([_written(secret), *known])})"
        case dict():
            return f"{{{', '.join(f'{key!r}: {_written(each)}' for key, each in value.items())}}}"
        case list():
            return f"[{', '.join(map(_written, value))}]"
    return repr(value)
