"""Runs games' code for commands."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from games import engine, folder
from games.kit import Game
from protocol.steps import GameFault, StepOutcome, StepRequest
from rooms.draft import Referee
from server import bundled
from server.runner import Deferred

log = structlog.get_logger()


class Referees:
    def __init__(self, files_of: Callable[[str], Awaitable[folder.Files]]) -> None:
        self._files_of = files_of
        self._rules: dict[str, type[Game]] = {
            game.version: folder.load_rules(game.folder) for game in bundled.games()
        }
        self._unpacked = TemporaryDirectory(prefix="tableside-")

    def for_command(self) -> Referee:
        return self._step

    def close(self) -> None:
        self._unpacked.cleanup()

    def _step(self, version: str, request: StepRequest) -> StepOutcome:
        if version not in self._rules:
            raise Deferred(partial(self._load, version))
        try:
            return engine.take_step(self._rules[version], request)
        except GameFault as fault:
            log.error("game fault", version=version, step=request.number, cause=str(fault))
            raise

    async def _load(self, version: str) -> None:
        """A version from before an upgrade, which an event still plays."""
        path = Path(self._unpacked.name, version)
        folder.write_files(await self._files_of(version), path)
        self._rules[version] = folder.load_rules(path)
