"""The match that a designer is trying, played by the code as last saved."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from games.checks import pictures
from games.checks.examiner import Examiner
from games.checks.examiner_process import ExaminerProcess
from games.checks.problems import Problem, problem_from
from games.runtime.contents import Contents
from games.runtime.folder import BadFolder, Files, read_contents, read_manifest
from protocol.steps import StepOutcome, StepRequest
from server.workspace.scripted_match import GameOutline, ScriptedMatch


class DevMatch(ScriptedMatch):
    def __init__(
        self, folder: Path, step_seconds: float, now: Callable[[], float] = monotonic
    ) -> None:
        super().__init__(now)
        self.folder = folder.resolve()
        self.title = self.folder.name
        self.contents = Contents({}, {}, whole=True)
        self.picture_problem: Problem | None = None
        """One in the game's files, despite which the match goes on."""
        self.loads = 0
        self._child = ExaminerProcess(folder, step_seconds, quiet=False)
        self._last_read: Files | str | None = None

    def close(self) -> None:
        self._child.stop()

    async def reload(self) -> bool:
        """If the folder has changed, play the script again with the new code."""
        if not await asyncio.to_thread(self._read_folder):
            return False
        if self.game and self.seats in self.game.counts:
            await self._replay()
        elif self.game:
            await self.deal(min(self.game.counts))
        return True

    async def _step(self, request: StepRequest) -> StepOutcome:
        return await asyncio.to_thread(self._child.call, Examiner.step, request)

    def _read_folder(self) -> bool:
        """Returns whether it has changed."""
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
            game = read_manifest(files)
        except BadFolder as error:
            self._refuse(error)
        else:
            self.title = game.title
            self.game = GameOutline(game.players, game.options, game.latecomers, game.in_person)
        return True

    def _refuse(self, error: BadFolder) -> None:
        self.game, self.outcomes = None, []
        self.problem = problem_from(error, self.folder)
