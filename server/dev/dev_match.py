"""The match that a designer is trying: a seed and some moves, played by the code as last saved."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from time import monotonic

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import Cue
from games.checks import pictures
from games.checks.examiner import Examiner
from games.checks.examiner_process import ExaminerProcess
from games.checks.problems import Problem, problem_from
from games.checks.trials import match_seed
from games.runtime.contents import Contents
from games.runtime.folder import BadFolder, Files, Manifest, read_contents, read_manifest
from protocol.errors import Refusal
from protocol.options import Options, fitted
from protocol.steps import CROWD, JOINS, LEAVES, LOOKS, WAKES, Position, StepOutcome, StepRequest
from rooms.play import legality
from server.dev.game_clock import GameClock, between

MOST_PHONES = 8
FEW_PHONES = 4
"""A match with more seats than the window has room for gets so many, and bots in the others."""

BOT_MOVES_IN_A_CROWD = 25
"""At once, so that a room has answered within a few seconds."""


class DevMatch:
    """The match. Its methods block while the game's code runs, and take one caller at a time."""

    def __init__(
        self, folder: Path, step_seconds: float, now: Callable[[], float] = monotonic
    ) -> None:
        self.folder = folder.resolve()
        self.contents = Contents({}, {}, whole=True)
        self.manifest: Manifest | None = None
        self.seats = 0
        """Those that it begins with."""
        self.seed = _new_seed()
        self.options: Options = {}
        """Those that were asked for. The others have their defaults."""
        self.script: list[Cue] = []
        """The moves that were asked for. Those that fail are kept, since a save may mend them."""
        self.outcomes: list[StepOutcome] = []
        """Of the set-up, and of the script as far as it could be played."""
        self.bots: set[int] = set()
        self.clock = GameClock(now)
        self.problem: Problem | None = None
        self.picture_problem: Problem | None = None
        """One in the game's files, despite which the match goes on."""
        self.loads = 0
        self._child = ExaminerProcess(folder, step_seconds, quiet=False)
        self._last_read: Files | str | None = None

    @property
    def title(self) -> str:
        return self.manifest.title if self.manifest else self.folder.name

    @property
    def position(self) -> Position | None:
        return self.outcomes[-1].position if self.outcomes else None

    @property
    def played(self) -> int:
        return max(0, len(self.outcomes) - 1)

    @property
    def size(self) -> int:
        """The seats, with those of latecomers."""
        return len(self.position.moves) if self.position else self.seats

    @property
    def admits_latecomer(self) -> bool:
        game, position = self.manifest, self.position
        if not game or not position or position.result:
            return False
        return game.latecomers and self.size + 1 in game.players

    def time_of(self, step: int) -> float:
        return self.script[step - 1].time if step else 0

    def close(self) -> None:
        self._child.stop()

    def reload(self) -> bool:
        """If the folder has changed, play the script again with the new code."""
        try:
            self.contents = read_contents(self.folder, self.contents)
        except BadFolder as error:
            changed, self._last_read = self._last_read != str(error), str(error)
            self._refuse(error)
            return changed
        files = self.contents.files
        if files == self._last_read:
            return False
        self._last_read = files
        self.picture_problem = pictures.problem_in(self.contents)
        self.loads += 1
        self._child.stop()
        try:
            self.manifest = read_manifest(files)
        except BadFolder as error:
            self._refuse(error)
            return True
        if self.seats in self.manifest.players:
            self._replay()
        else:
            self.deal(min(self.manifest.players))
        return True

    def set_seats(self, seats: int) -> None:
        if seats > MOST_PHONES and seats != self.seats:
            self.bots.update(range(FEW_PHONES, seats))
        self.seats = seats
        self.bots &= set(range(seats))

    def deal(self, seats: int) -> None:
        if self.manifest and seats in self.manifest.players:
            self.set_seats(seats)
            self.seed, self.script = _new_seed(), []
            self._replay()

    def move(self, seat: int | None, move: bytes | None) -> None:
        """Play a move, or with None the bot's choice, or what stands in the place of a move.

        One that is no longer legal is ignored. Raises a `Refusal` if the game objects to a value.
        """
        if self.manifest and self._is_legal(seat, move):
            with self._stepping():
                self._extend(Cue(seat, move, self.clock.time))

    def tick(self) -> bool:
        """Wake the game if its time is up, or else let bots move. Returns whether anything did."""
        # After a replay that stopped short, a step would throw away the rest of the script.
        if not self.position or self.problem or self.played < len(self.script):
            return False
        only_bots_to_wait_for = self.bots.issuperset(range(self.size)) and not self.position.acting
        if self.clock.left == 0 or (self.clock.left and only_bots_to_wait_for):
            self.move(None, WAKES)
            return True
        if not self._due_bots():
            return False
        with self._stepping():
            for _ in range(BOT_MOVES_IN_A_CROWD if self.size > CROWD else 1):
                if due := self._due_bots():
                    self._extend(Cue(min(due), None, self.clock.time))
        return True

    def rewind(self, moves: int) -> None:
        if self.manifest and self.outcomes:
            del self.script[moves:], self.outcomes[moves + 1 :]
            self._wind_clock()
            self._catch_up()

    def _due_bots(self) -> set[int]:
        return self.bots.intersection(self.position.acting if self.position else ())

    def _replay(self) -> None:
        self.outcomes = []
        self._catch_up()

    def _catch_up(self) -> None:
        with self._stepping():
            if not self.outcomes:
                options = fitted(self.manifest.options if self.manifest else {}, self.options)
                setup = StepRequest(self.seats, match_seed(self.seed), 0, 0, options=options)
                self._keep(self._child.call(Examiner.step, setup), None)
            for cue in self.script[self.played :]:
                if not self._is_legal(cue.seat, cue.move):
                    break
                outcome, cue = self._take(cue)
                if outcome.objection:
                    break
                self._keep(outcome, cue)

    def _extend(self, cue: Cue) -> None:
        """Take a new step, in the place of any that could not be played again."""
        rest, self.script = self.script[self.played :], [*self.script[: self.played], cue]
        outcome, cue = self._take(cue)
        if outcome.objection:
            self.script[-1:] = rest
        legality.require_accepted(outcome)
        self._keep(outcome, cue)

    @contextmanager
    def _stepping(self) -> Iterator[None]:
        """Note what goes wrong in some steps. A crowd's views are drawn only after the last."""
        self.problem = None
        try:
            yield
        except Problem as problem:
            self.problem = problem
        if self.position and self.size > CROWD:
            try:
                looked, _ = self._take(Cue(None, LOOKS, 0))
                self.outcomes[-1] = replace(self.outcomes[-1], position=looked.position)
            except Problem as problem:
                self.problem = self.problem or problem

    def _take(self, cue: Cue) -> tuple[StepOutcome, Cue]:
        """The next step, and its cue as it was played: a save may have changed the countdown."""
        assert self.position
        seat, move, time = cue
        wakes_at = self.position.wakes_at
        time = between(inf if move == WAKES else time, self.time_of(self.played), wakes_at)
        seats, seed = self.size + (move == JOINS), match_seed(self.seed)
        request = StepRequest(seats, seed, self.played + 1, time, self.position.state, seat, move)
        if seats > CROWD and move != LOOKS:
            request = replace(request, only_views=())
        outcome = self._child.call(Examiner.step, request)
        return outcome, Cue(seat, outcome.move, time)

    def _keep(self, outcome: StepOutcome, cue: Cue | None) -> None:
        self.outcomes.append(outcome)
        if cue:
            self.script[self.played - 1] = cue
        self._wind_clock()

    def _wind_clock(self) -> None:
        self.clock.reset(self.time_of(self.played), self.outcomes[-1].position.wakes_at)

    def _is_legal(self, seat: int | None, move: bytes | None) -> bool:
        position = self.position
        if not position or position.result:
            return False
        if move == WAKES:
            return position.wakes_at is not None
        if move == JOINS:
            return self.admits_latecomer and seat == self.size
        if move == LEAVES:
            return seat in range(self.size)
        if seat is None or seat not in position.may_act:
            return False
        try:
            return not move or bool(legality.legal_move(position, seat, msgpack.decode(move)))
        except Refusal:
            return False

    def _refuse(self, error: BadFolder) -> None:
        self.manifest, self.outcomes = None, []
        self.problem = problem_from(error, self.folder)


def _new_seed() -> int:
    return secrets.randbelow(10**6)
