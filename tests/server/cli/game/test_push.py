import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.support.clients import Phone
from tests.support.game_repos import GAME, write_game
from tests.support.pictures import heavy, plain
from tests.support.sandboxes import needs_sandbox
from tests.support.servers import Server, free_port

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("push"), "--code-from", "accounts") as server:
        yield server


@pytest.fixture
def designer(server, request):
    phone = Phone(server).sign_up(request.node.name[5:20])
    phone.token = phone.api("POST", "/token")["token"]
    return phone


def push(folder, url, *options, token=None, succeeds=True, typed=None):
    arguments = ["game", "push", str(folder), url, *options]
    result = CliRunner().invoke(main, arguments, typed, {"TABLESIDE_TOKEN": token}, False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result.output


def own_games(designer):
    """The number of the version that each channel of each game is at."""
    return {
        game["id"]: {name: version["number"] for name, version in game["channels"].items()}
        for game in designer.api("GET", "/games")
        if game.get("member")
    }


def test_the_first_push_makes_the_game_and_the_next_adds_a_version(server, designer, tmp_path):
    said = push(write_game(tmp_path), server.url, "--token", designer.token)
    [game] = own_games(designer)
    assert f"Made {game}." in said
    assert designer.http.get(said.split()[-1]).status_code == 200
    assert "Nothing changed" in push(tmp_path, server.url, token=designer.token)

    write_game(tmp_path, {"game.py": GAME.replace("First", "Second")})
    said = push(tmp_path, server.url, "--note", "Żwawiej", typed=designer.token)
    assert "now at version 2" in said
    assert designer.token not in said
    assert own_games(designer) == {game: {"latest": 2, "playtest": 1}}
    assert "Żwawiej" in designer.http.get(f"/games/{game}").text


def test_a_game_is_named_when_its_title_does_not_tell(server, designer, tmp_path):
    push(write_game(tmp_path), server.url, token=designer.token)
    [first] = own_games(designer)
    write_game(tmp_path, {"game.toml": 'title = "Baton"\nplayers = [2]'})
    assert "Made baton-" in push(tmp_path, server.url, token=designer.token)
    assert f"Pushed {first}" in push(tmp_path, server.url, "--game", first, token=designer.token)
    said = push(tmp_path, server.url, token=designer.token, succeeds=False)
    assert set(re.search("--game: (.*)", said)[1].split(", ")) == set(own_games(designer))


def test_pictures_are_sent_and_hidden_files_are_not(server, designer, tmp_path):
    write_game(tmp_path, {"art/pear.png": heavy(plain()), ".env": "KEY=private"})
    push(tmp_path, server.url, token=designer.token)
    [game] = [each for each in designer.api("GET", "/games") if each.get("member")]
    path = f"/api/games/{game['id']}/versions/{game['channels']['latest']['version']}/files.zip"
    names = ZipFile(BytesIO(designer.http.get(path).content)).namelist()
    assert {name.partition(".")[0] for name in names} == {"game", "rules", "art/pear"}


def test_each_refusal_names_its_cause(server, designer, tmp_path):
    def refused(files=None, url=server.url, *options, token=designer.token):
        return push(write_game(tmp_path, files), url, *options, token=token, succeeds=False)

    assert "game.toml: this file is missing" in refused({"game.toml": None})
    assert "game.py:2: ZeroDivisionError" in refused({"game.py": "\n1 / 0"})
    assert "does not know that token" in refused({"large.png": heavy(plain())}, token="stale")
    assert "one line of ASCII" in refused(token="two\nlines")
    assert "must look like https://" in refused(url="games.example.org")
    assert "Cannot reach" in refused(url=f"http://127.0.0.1:{free_port()}")
    assert "and not as Tableside" in refused(url=f"{server.url}/games/relay")
    assert "no such game" in refused(None, server.url, "--game", "nobody's")
    assert not own_games(designer)
