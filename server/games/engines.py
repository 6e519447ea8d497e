"""Runs games' code: the bundled versions in this process, and every other in a child."""

from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from games.runtime import engine, folder
from protocol.codec import encode
from protocol.steps import GameFault, StepOutcome, StepRequest
from rooms.core.draft import GameStepper
from rooms.records import Version
from server.commands.batches import Deferred
from server.games import bundled
from server.games.process_pool import ProcessPool
from server.games.trips import Answer

_Answers = dict[tuple[str, bytes], Answer]

log = structlog.get_logger()


class Engines:
    def __init__(
        self,
        files_of: Callable[[str], Awaitable[folder.Files]],
        version_of: Callable[[str], Awaitable[Version]],
    ) -> None:
        self.pool = ProcessPool(files_of, version_of)
        self._bundled = {game.version: folder.load_rules(game.folder) for game in bundled.games()}

    async def step(self, version: str, request: StepRequest) -> StepOutcome:
        """Take a step outside any command, as for a replay. Raises `GameFault`."""
        if version in self._bundled:
            return self._step_here(version, request)
        try:
            return await self.pool.step(version, request)
        except GameFault as fault:
            _log_fault(fault, version, request)
            raise

    def stepper(self) -> GameStepper:
        """Make the `GameStepper` for one command.

        A command cannot wait. So for a game in a child process this raises `Deferred`, and has the
        answer ready when the command is run again.
        """
        return partial(self._step_game, {})

    async def close(self) -> None:
        await self.pool.close()

    def _step_game(
        self, answers: _Answers, group: str, version: str, request: StepRequest
    ) -> StepOutcome:
        if version in self._bundled:
            return self._step_here(version, request)
        asked = answers.get((version, encode(request)))
        if asked is None:
            raise Deferred(partial(self._ask, answers, version, request), line=group)
        if isinstance(answer := asked.result(), GameFault):
            _log_fault(answer, version, request)
            raise answer
        return answer

    def _ask(self, answers: _Answers, version: str, request: StepRequest) -> Answer:
        asked = answers[version, encode(request)] = self.pool.ask(version, request)
        return asked

    def _step_here(self, version: str, request: StepRequest) -> StepOutcome:
        try:
            return engine.take_step(self._bundled[version], request)
        except GameFault as fault:
            _log_fault(fault, version, request)
            raise


def _log_fault(fault: GameFault, version: str, request: StepRequest) -> None:
    log.error("game fault", version=version, step=request.number, cause=str(fault))
