import pytest

from games.runtime import engine, folder
from protocol.options import defaults
from protocol.steps import StepRequest
from server.games import bundled
from server.games.engines import Engines
from tests.support.sandboxes import trusted

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("game", bundled.games(), ids=lambda game: game.id)
async def test_a_bundled_game_from_before_an_upgrade_steps_the_same_in_a_child(game):
    asked = []

    async def files_of(version):
        asked.append(version)
        return game.files

    engines = Engines(files_of, trusted)
    manifest = folder.read_manifest(game.files)
    seats, options = min(manifest.players), defaults(manifest.options)
    request = StepRequest(seats, seed=b"seed", number=0, time=0.0, options=options)
    outcomes = [await engines.step(version, request) for version in (game.version, "older")]
    await engines.close()
    assert outcomes == [engine.take_step(folder.load_rules(game.folder), request)] * 2
    assert asked == ["older"]
