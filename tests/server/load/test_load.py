import asyncio
import os
import re
import shutil
import signal
import subprocess
from collections import Counter

import pytest
from click.testing import CliRunner

from rooms.records import Counters, Event, Group, Writings
from server.cli import main
from server.load.results import LoadPlan, LoadResults
from server.settings import ServerSettings
from server.storage import formats
from tests.support.room_games import Riddle, write_room_game
from tests.support.servers import ADMIN_TOKEN, Server, environment, free_port, wait_until

ENDLESS = ["--game=four-in-a-row", "--players=4", "--rate=80", "--seconds=120"]
BRIEF = ["--players=3", "--seats=2", "--rate=20", "--seconds=1"]

TLS_PROXY = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location /play/ {{
      proxy_pass {upstream}; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
    }}
  }}
}}
"""


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def load(*arguments, token=ADMIN_TOKEN, typed=None, **env):
    env["TABLESIDE_ADMIN_TOKEN"] = token
    return CliRunner().invoke(main, ["load", *arguments], input=typed, env=env)


def start_load(server):
    return subprocess.Popen(
        [*server.command, "load", server.url, *ENDLESS],
        cwd=server.cwd,
        env=environment(TABLESIDE_ADMIN_TOKEN=ADMIN_TOKEN),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def stored(server, kind):
    async def read():
        store = ServerSettings(data=str(server.data)).open_store()
        try:
            return (await store.read_all()).records
        finally:
            await store.close()

    records = asyncio.run(read()).items()
    return [formats.load_record(k, v) for k, v in records if k.startswith(f"{kind.kind}:")]


def assert_cleared_away(server):
    [event] = stored(server, Event)
    matches = [group for group in stored(server, Group) if group.started_at]
    assert event.deleted
    assert {(match.phase, match.with_bots) for match in matches} == {("finished", True)}


@pytest.mark.parametrize("game", ["crazy-eights", "open-table"])
def test_it_plays_reports_and_leaves_nothing_that_counts(own_server, game):
    output = load(own_server.url, f"--game={game}", *BRIEF).output
    assert re.search(r"Seats: 4, at .* p99 ", output)
    assert "Errors: 0" in output
    assert "4 players making 20 moves a second" in output
    assert ADMIN_TOKEN not in output
    assert_cleared_away(own_server)
    assert stored(own_server, Counters) == []


def test_a_crowd_types_and_its_texts_go_with_the_event(own_server, tmp_path):
    folder = write_room_game(tmp_path / "riddle", Riddle)
    own_server.run("game", "add", folder, "--channel", "published")
    crowd = ["--players=20", "--seats=20", "--rate=100", "--seconds=1"]
    output = load(own_server.url, "--game=riddle", *crowd).output
    assert "Errors: 0" in output
    assert "whenever the game's clock lets them" in output
    wait_until(lambda: not stored(own_server, Event)[0].has_texts_to_delete)
    wait_until(lambda: not stored(own_server, Writings))


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_it_starts_new_matches_and_clears_away_on_ctrl_c(own_server):
    with start_load(own_server) as process:
        try:
            wait_until(lambda: sum(bool(group.result) for group in stored(own_server, Group)) > 2)
        finally:
            process.send_signal(signal.SIGINT)
        output = process.stdout.read()
    assert re.search(r"Moves: [\d,]+, at .* p99 ", output)
    assert output.endswith("Errors: 0\n\nNo verdict: it was stopped early.\n")
    assert_cleared_away(own_server)


def test_a_server_that_dies_did_not_hold(own_server):
    with start_load(own_server) as process:
        wait_until(lambda: any(group.result for group in stored(own_server, Group)))
        own_server.kill()
        output = process.stdout.read()
    assert process.returncode == 1
    assert "The event is still open. Delete it at" in output
    assert output.endswith("did not hold 4 players making 80 moves a second: there were errors.\n")


@pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl"
)
def test_over_https_and_under_a_prefix(tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}/play"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=x"
    certify += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with Server(tmp_path, "--public-url", url) as server:
        (tmp_path / "nginx.conf").write_text(TLS_PROXY.format(port=port, upstream=server.url))
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "errors"]) as tls:
            try:
                wait_until((tmp_path / "nginx.pid").exists)
                assert "CERTIFICATE_VERIFY_FAILED" in load(url, *BRIEF).output
                output = load(url, *BRIEF, SSL_CERT_FILE=str(tmp_path / "cert.pem")).output
            finally:
                tls.terminate()
        assert "Seats: 4," in output
        assert "Errors: 0" in output
        assert_cleared_away(server)


def test_a_wrong_token_is_asked_for_unseen_and_named_as_the_cause(server):
    result = load(server.url, token=None, typed="not-the-token\n")
    assert result.exit_code == 1
    assert "does not know that admin token" in result.output
    assert "not-the-token" not in result.output


@pytest.mark.parametrize(
    ("path", "option", "cause"),
    [
        ("", "--game=chess", "no such game"),
        ("", "--seats=9", "Choose seats that the game takes"),
        ("", "--rate=9000", "at most 20 for each player"),
        ("/elsewhere", "--seats=2", "404 Not Found, and not as Tableside"),
        ("?a=b", "--seats=2", "must look like https://"),
    ],
)
def test_bad_input_is_explained(server, path, option, cause):
    result = load(server.url + path, option)
    assert result.exit_code
    assert cause in result.output


def test_nothing_listening():
    url = f"http://127.0.0.1:{free_port()}"
    assert f"Error: Cannot reach {url}: " in load(url).output


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        ({}, "The server holds 8 players making 10 moves a second."),
        ({"moves": [0.01] * 99 + [3]}, "The server holds"),
        ({"moves": [0.01] * 98 + [3] * 2}, "more than 1 move in 100 took over 500 ms"),
        ({"moves": [0.01] * 89}, "too few moves"),
        ({"moves": []}, "too few moves"),
        ({"errors": Counter(["No answer"])}, "there were errors"),
        ({"moves": [3] * 100, "own_cpu_seconds": 9.5}, "No verdict"),
    ],
)
def test_the_verdict(found, verdict):
    results = LoadResults(**{"moves": [0.01] * 100, "playing_seconds": 10} | found)
    assert verdict in results.verdict(LoadPlan(players=8, seats=4, seconds=10, rate=10))
