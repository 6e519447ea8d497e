from contextlib import closing

import pytest
from starlette.testclient import TestClient

from server.dev import pictures, states
from server.dev.app import create_app
from server.dev.dev_match import DevMatch
from server.i18n import languages
from tests.support.game_repos import write_game
from tests.support.pictures import BLUE, GREEN, heavy, looks, opened, plain

pytestmark = pytest.mark.anyio


async def test_a_saved_picture_gets_a_new_address_and_saved_code_does_not(tmp_path):
    with closing(DevMatch(write_game(tmp_path, {"Fig.png": heavy(plain(GREEN))}), 30)) as match:
        get = TestClient(create_app(match), "http://localhost").get

        def shown():
            return opened(get(f"{pictures.address(match)}/small/fig.png").content).getpixel((0, 0))

        await match.reload()
        first = pictures.address(match)
        assert looks(shown(), GREEN)
        assert get(f"{first}/small/game.py").status_code == 404
        assert not await match.reload()

        (tmp_path / "rules.md").write_text("Other rules.")
        assert await match.reload()
        assert pictures.address(match) == first

        (tmp_path / "Fig.png").write_bytes(heavy(plain(BLUE)))
        assert await match.reload()
        assert pictures.address(match) != first
        assert looks(shown(), BLUE)


async def test_a_picture_missing_from_the_rules_is_shown_while_the_match_goes_on(tmp_path):
    english = languages.available()[languages.ENGLISH]
    with closing(DevMatch(write_game(tmp_path, {"rules.md": "![](fig.png)"}), 30)) as match:
        await match.reload()
        state = states.update(match, english)
        assert (state.fault.place, state.match.running) == ("rules.md:1", True)
        (tmp_path / "fig.png").write_bytes(plain())
        await match.reload()
        assert states.update(match, english).fault is None
