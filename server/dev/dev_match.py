"""The match that a designer is trying: a seed and some moves, played by the code as last saved."""

import secrets
from pathlib import Path
from time import monotonic

from msgspec import Raw, msgpack

from games.checks import pictures
from games.checks.examiner import Examiner
from games.checks.examiner_process import ExaminerProcess
from games.checks.problems import Problem, problem_from
from games.checks.trials import TrialMove, match_seed
from games.runtime.contents import Contents
from games.runtime.folder import BadFolder, Files, Manifest, read_contents, read_manifest
from protocol.options import Options, fitted
from protocol.steps import Position, StepOutcome, StepRequest


class DevMatch:
    """The match. Its methods block while the game's code runs, and take one caller at a time."""

    def __init__(self, folder: Path, step_seconds: float) -> None:
        self.folder = folder.resolve()
        self.contents = Contents({}, {}, whole=True)
        self.manifest: Manifest | None = None
        self.seats = 0
        self.seed = _new_seed()
        self.options: Options = {}
        """Those that were asked for. The others have their defaults."""
        self.script: list[TrialMove] = []
        """The moves that were asked for. Those that fail are kept, since a save may mend them."""
        self.outcomes: list[StepOutcome] = []
        """Of the set-up, and of the script as far as it could be played."""
        self.bots: set[int] = set()
        self.problem: Problem | None = None
        self.picture_problem: Problem | None = None
        """One in the game's files, despite which the match goes on."""
        self.loads = 0
        self._child = ExaminerProcess(folder, step_seconds, quiet=False)
        self._last_read: Files | str | None = None
        self._last_move_at = monotonic()

    @property
    def position(self) -> Position | None:
        return self.outcomes[-1].position if self.outcomes else None

    @property
    def played(self) -> int:
        return max(0, len(self.outcomes) - 1)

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

    def deal(self, seats: int) -> None:
        if self.manifest and seats in self.manifest.players:
            self.seats, self.seed, self.script = seats, _new_seed(), []
            self.bots &= set(range(seats))
            self._replay()

    def move(self, seat: int, move: bytes | None) -> None:
        """Play a move, or with None the bot's choice. One that is no longer legal is ignored."""
        if self.manifest and self._is_legal(seat, move):
            del self.script[self.played :]
            time = self.script[-1].time if self.script else 0
            self.script.append(TrialMove(seat, move, time + monotonic() - self._last_move_at))
            self._catch_up()

    def move_bot(self) -> bool:
        """Let a bot move, if a seat that was given to one is to act."""
        acting = self.position.acting if self.position and not self.problem else ()
        # After a replay that stopped short, a bot's move would throw away the rest of the script.
        if (due := self.bots.intersection(acting)) and self.played == len(self.script):
            self.move(min(due), None)
            return True
        return False

    def rewind(self, moves: int) -> None:
        if self.manifest and self.outcomes:
            del self.script[moves:], self.outcomes[moves + 1 :]
            self._catch_up()

    def _replay(self) -> None:
        self.outcomes = []
        self._catch_up()

    def _catch_up(self) -> None:
        self.problem = None
        try:
            if not self.outcomes:
                options = fitted(self.manifest.options if self.manifest else {}, self.options)
                self._take(StepRequest(self.seats, match_seed(self.seed), 0, 0, options=options))
            for seat, move, time in self.script[self.played :]:
                if not self._is_legal(seat, move):
                    break
                number, state = len(self.outcomes), self.outcomes[-1].position.state
                seed = match_seed(self.seed)
                outcome = self._take(StepRequest(self.seats, seed, number, time, state, seat, move))
                self.script[number - 1] = TrialMove(seat, outcome.move, time)
        except Problem as problem:
            self.problem = problem
        self._last_move_at = monotonic()

    def _take(self, request: StepRequest) -> StepOutcome:
        self.outcomes.append(self._child.call(Examiner.step, request))
        return self.outcomes[-1]

    def _is_legal(self, seat: int | None, move: bytes | None) -> bool:
        if not self.position or seat is None or seat not in self.position.acting:
            return False
        return not move or Raw(move) in msgpack.decode(self.position.moves[seat], type=list[Raw])

    def _refuse(self, error: BadFolder) -> None:
        self.manifest, self.outcomes = None, []
        self.problem = problem_from(error, self.folder)


def _new_seed() -> int:
    return secrets.randbelow(10**6)
