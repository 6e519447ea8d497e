"""What the page and its frames are sent of the match."""

from string import ascii_uppercase
from typing import Any

from msgspec import Raw, Struct, msgpack

from games.checks.problems import Problem
from games.checks.tracing.trees import unpacked
from games.runtime.folder import Files
from protocol.snapshots import GroupState, SeatState
from protocol.steps import NIL
from rooms.play import announcements
from server.dev import pictures
from server.dev.dev_match import DevMatch
from server.i18n.languages import Language, Messages, read_messages

LINES_AROUND = 3


class FaultView(Struct):
    kind: str
    place: str
    cause: str
    line: int | None
    source: list[tuple[int, str]]


class ScriptEntry(Struct):
    seat: int | None
    move: str | None


class DevState(Struct):
    title: str
    counts: list[int]
    names: list[str]
    bots: list[int]
    acting: tuple[int, ...]
    legal: list[list[str]]
    """For each seat its moves, as Python writes them."""
    script: list[ScriptEntry]
    played: int
    running: bool
    dead_end: bool
    fields: str
    fault: FaultView | None
    loads: int


class SeatFrame(Struct):
    group: GroupState
    catalogue: Messages
    pictures: str


def dev_state(match: DevMatch, language: Language) -> DevState:
    position, manifest = match.position, match.manifest
    problem = match.problem or match.picture_problem
    return DevState(
        title=manifest.title if manifest else match.folder.name,
        counts=sorted(set(manifest.players)) if manifest else [],
        names=_names(match, language),
        bots=sorted(match.bots),
        acting=position.acting if position else (),
        legal=[[*map(repr, msgpack.decode(each))] for each in position.moves] if position else [],
        script=[
            ScriptEntry(seat, repr(msgpack.decode(move)) if move else None)
            for seat, move, _ in match.script
        ],
        played=match.played,
        running=position is not None,
        dead_end=position is not None and not (position.acting or position.result),
        fields=_fields(position.state) if position else "",
        fault=_fault(problem, match.contents.files) if problem else None,
        loads=match.loads,
    )


def seat_frame(match: DevMatch, seat: int | None, language: Language) -> SeatFrame | None:
    """What the real server would send this seat, or a spectator. None while nothing runs."""
    position = match.position
    if not position or seat not in (None, *range(match.seats)):
        return None
    log = [each for outcome in match.outcomes for each in outcome.announcements]
    group = GroupState(
        phase="finished" if position.result else "playing",
        seats=[
            SeatState(name, named=seat is not None, bot=index in match.bots)
            for index, name in enumerate(_names(match, language))
        ],
        you=seat,
        view=position.public_view if seat is None else position.views[seat],
        acting=position.acting,
        log=tuple(log[-announcements.KEPT :]),
        result=position.result,
        alert=Raw(next((each.alert for each in reversed(match.outcomes) if each.alert), NIL)),
    )
    if seat is not None and seat in position.acting:
        group.moves = position.moves[seat]
        own = [n for n, each in enumerate(match.script[: match.played], 1) if each.seat == seat]
        group.turn = max(own, default=0)
    po = match.contents.files.get(f"locale/{language.code}.po", b"")
    return SeatFrame(group, read_messages(language.code, po), pictures.address(match))


def _names(match: DevMatch, language: Language) -> list[str]:
    # Letters, since the code counts seats from 0 and spectators count them from 1.
    letters = ascii_uppercase[: match.seats]
    return [language.gettext("Player {letter}", letter=letter) for letter in letters]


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


def _fault(problem: Problem, files: Files) -> FaultView:
    lines = files.get(problem.file, b"").decode("utf-8-sig", "replace").splitlines()
    source = [
        (number, text)
        for number, text in enumerate(lines, 1)
        if problem.line and abs(number - problem.line) <= LINES_AROUND
    ]
    return FaultView(problem.kind, problem.place, problem.cause, problem.line, source)
