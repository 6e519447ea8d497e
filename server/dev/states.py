"""What the page and its frames are sent of the match."""

from itertools import islice
from string import ascii_uppercase
from typing import Any

from msgspec import UNSET, Raw, Struct, msgpack

from games.autoplay.director import Cue
from games.checks.problems import Problem
from games.checks.tracing.trees import unpacked
from games.runtime.folder import Files
from protocol.snapshots import ClockState, GroupState, SeatState
from protocol.steps import JOINS, LEAVES, NIL, WAKES
from rooms.play import announcements
from server.dev import pictures
from server.dev.dev_match import FEW_PHONES, MOST_PHONES, DevMatch
from server.i18n.languages import Language, Messages, read_messages

LINES_AROUND = 3

_HAPPENINGS: dict[bytes | None, str] = {WAKES: "woke", JOINS: "joined", LEAVES: "left"}


class FaultView(Struct):
    kind: str
    place: str
    cause: str
    line: int | None
    source: list[tuple[int, str]]


class ScriptEntry(Struct):
    seat: int | None
    move: str | None
    happening: str | None = None
    """In the place of a move."""


class DevState(Struct):
    title: str
    counts: list[int]
    names: list[str]
    phones: int
    """How many of the seats are shown at once."""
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
    has_screen: bool
    concealed: bool
    counts_down: bool
    held: bool | None
    """None until the game has asked to be woken."""
    admits_latecomer: bool | None
    """None if the game never does."""


class Reply(Struct, tag="reply"):
    """To each command, after the state that it led to."""

    objection: Raw = Raw(NIL)
    """The game's words, if it will not take what was typed."""


class SeatFrame(Struct):
    group: GroupState
    """Its `ends_at` counts from now, so a frame need not know the server's time."""
    catalogue: Messages
    pictures: str


def dev_state(match: DevMatch, language: Language) -> DevState:
    position, manifest = match.position, match.manifest
    problem = match.problem or match.picture_problem
    has_clock = any(each.position.wakes_at is not None for each in match.outcomes)
    counts_down = position is not None and position.wakes_at is not None
    return DevState(
        title=match.title,
        counts=sorted(set(manifest.players)) if manifest else [],
        names=_names(match, language),
        phones=match.size if match.size <= MOST_PHONES else FEW_PHONES,
        bots=sorted(match.bots),
        acting=position.acting if position else (),
        legal=[[*map(repr, msgpack.decode(each))] for each in position.moves] if position else [],
        script=[*map(_entry, match.script)],
        played=match.played,
        running=position is not None,
        dead_end=position is not None and not (position.acting or position.result or counts_down),
        fields=_fields(position.state) if position else "",
        fault=_fault(problem, match.contents.files) if problem else None,
        loads=match.loads,
        has_screen=any(each.position.screen for each in match.outcomes),
        concealed=position is not None and position.concealed,
        counts_down=counts_down,
        held=match.clock.held if has_clock else None,
        admits_latecomer=match.admits_latecomer if manifest and manifest.latecomers else None,
    )


def seat_frame(match: DevMatch, seat: int | None, language: Language) -> SeatFrame | None:
    """What the real server would send this seat, or a spectator. None while nothing runs."""
    position = match.position
    if not position or seat not in (None, *range(match.size)):
        return None
    log = [line for outcome in match.outcomes for line in outcome.heard_by(seat)]
    group = GroupState(
        phase="finished" if position.result else "playing",
        seats=[
            SeatState(name, named=seat is not None, bot=index in match.bots)
            for index, name in enumerate(_names(match, language))
        ],
        you=seat,
        view=position.public_view if seat is None else position.views[seat],
        acting=() if position.concealed else position.acting,
        concealed=position.concealed,
        out=position.out,
        teams=Raw(position.teams) if position.teams else UNSET,
        log=tuple(log[-announcements.KEPT :]),
        result=position.result,
        alert=Raw(next((each.alert for each in reversed(match.outcomes) if each.alert), NIL)),
    )
    if seat is not None and seat in position.may_act:
        group.moves, group.inputs = position.moves[seat], position.inputs_of(seat)
        cues = enumerate(match.script[: match.played], 1)
        group.turn = max((step for step, cue in cues if cue.seat in (seat, None)), default=0)
    if (left := match.clock.left) is not None:
        group.clock = ClockState(_whole_countdown(match), left if match.clock.held else None)
        group.ends_at = None if match.clock.held else left
    po = match.contents.files.get(f"locale/{language.code}.po", b"")
    return SeatFrame(group, read_messages(language.code, po), pictures.address(match))


def screen_frame(match: DevMatch, language: Language) -> SeatFrame | None:
    """The same for a big screen, which shows names."""
    frame = seat_frame(match, None, language)
    if frame and match.position:
        for seat in frame.group.seats:
            seat.named = True
        if screen := match.position.screen:
            frame.group.view, frame.group.own_screen = Raw(screen), True
    return frame


def _whole_countdown(match: DevMatch) -> float:
    wakes = [each.position.wakes_at for each in match.outcomes]
    return (wakes[-1] or 0) - match.time_of(wakes.index(wakes[-1]))


def _entry(cue: Cue) -> ScriptEntry:
    if cue.move in _HAPPENINGS:
        return ScriptEntry(cue.seat, None, _HAPPENINGS[cue.move])
    return ScriptEntry(cue.seat, repr(msgpack.decode(cue.move)) if cue.move else None)


def _names(match: DevMatch, language: Language) -> list[str]:
    # Letters, since the code counts seats from 0 and spectators count them from 1.
    labels = (first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase)
    return [language.gettext("Player {letter}", letter=each) for each in islice(labels, match.size)]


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
