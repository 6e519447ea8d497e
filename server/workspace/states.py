"""What the page is sent of the match, for itself and for each of its frames."""

from itertools import islice
from string import ascii_uppercase

from msgspec import UNSET, Raw, Struct

from games.checks.problems import Problem
from games.runtime.folder import Files
from protocol.snapshots import ClockState, GroupState, SeatState
from protocol.steps import NIL
from rooms.play import announcements
from server.i18n.languages import Language, Messages
from server.workspace.scripted_match import ScriptedMatch

LINES_AROUND = 3


class FaultView(Struct):
    kind: str
    place: str
    cause: str
    line: int | None
    source: list[tuple[int, str]]


class MatchState(Struct):
    counts: list[int]
    names: list[str]
    phones: list[int]
    """The seat on each."""
    bots: list[int]
    acting: tuple[int, ...]
    scripted: int
    played: int
    """How many of the scripted moves could be played."""
    running: bool
    dead_end: bool
    in_person: bool
    has_screen: bool
    """The game draws a view of its own for the big screen."""
    concealed: bool
    counts_down: bool
    held: bool | None
    """None until the game has asked to be woken."""
    admits_latecomer: bool | None
    """None if the game never does."""


class Update(Struct, tag="update"):
    title: str
    match: MatchState
    frames: dict[str, GroupState]
    """By the frame's path. Each `ends_at` counts from now, so none need know the server's time."""
    catalogue: Messages
    pictures: str
    fault: FaultView | None
    code: Struct | None = None
    """For whoever is writing the game's code."""


def match_state(match: ScriptedMatch, language: Language) -> MatchState:
    position, game = match.position, match.game
    has_clock = any(each.position.wakes_at is not None for each in match.outcomes)
    counts_down = position is not None and position.wakes_at is not None
    return MatchState(
        counts=sorted(set(game.counts)) if game else [],
        names=_names(match, language),
        phones=match.phones,
        bots=sorted(match.bots),
        acting=position.acting if position else (),
        scripted=len(match.script),
        played=match.played,
        running=position is not None,
        dead_end=position is not None and not (position.acting or position.result or counts_down),
        in_person=game is not None and game.in_person,
        has_screen=match.has_screen,
        concealed=position is not None and position.concealed,
        counts_down=counts_down,
        held=match.clock.held if has_clock else None,
        admits_latecomer=match.admits_latecomer if game and game.latecomers else None,
    )


def frames(match: ScriptedMatch, language: Language) -> dict[str, GroupState]:
    """What each frame shows. There are none while nothing runs."""
    if not match.position:
        return {}
    shown = {f"/seats/{seat}": seat_state(match, seat, language) for seat in match.phones}
    return shown | {
        "/public": seat_state(match, None, language),
        "/screen": screen_state(match, language),
    }


def seat_state(match: ScriptedMatch, seat: int | None, language: Language) -> GroupState:
    """What a real match would send this seat, or a spectator."""
    position = match.position
    assert position
    heard = (line for each in reversed(match.outcomes) for line in reversed(each.heard_by(seat)))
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
        log=tuple(islice(heard, announcements.KEPT))[::-1],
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
    return group


def screen_state(match: ScriptedMatch, language: Language) -> GroupState:
    """The same for a big screen, which shows names."""
    group = seat_state(match, None, language)
    for seat in group.seats:
        seat.named = True
    if match.position and match.position.screen:
        group.view, group.own_screen = Raw(match.position.screen), True
    return group


def fault_view(problem: Problem, files: Files) -> FaultView:
    lines = files.get(problem.file, b"").decode("utf-8-sig", "replace").splitlines()
    source = [
        (number, text)
        for number, text in enumerate(lines, 1)
        if problem.line and abs(number - problem.line) <= LINES_AROUND
    ]
    return FaultView(problem.kind, problem.place, problem.cause, problem.line, source)


def _whole_countdown(match: ScriptedMatch) -> float:
    wakes = [each.position.wakes_at for each in match.outcomes]
    return (wakes[-1] or 0) - match.time_of(wakes.index(wakes[-1]))


def _names(match: ScriptedMatch, language: Language) -> list[str]:
    # Letters, since the code counts seats from 0 and spectators count them from 1.
    labels = (first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase)
    return [language.gettext("Player {letter}", letter=each) for each in islice(labels, match.size)]
