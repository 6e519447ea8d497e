import re
import shutil
import sys

import pytest

from games.kit.testing import check_game
from tests.bench.launcher import GAME

TINY = ["--alone", "--rounds=1", "--seconds=0.2", "--turns=2", "--warm-up=0.1", "--rooms=2"]

needs_tools = pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("node") and shutil.which("redis-server")),
    reason="the benchmark needs Linux, node and redis-server",
)


def measure(*arguments):
    from tests.bench import run

    options = run.read_options([*TINY, *arguments])
    report = run.measure(options)
    return report.rows, report.markdown(options)


def test_the_game_keeps_its_hands_hidden():
    assert check_game(GAME, matches=3) == set()


@needs_tools
def test_a_sample_belongs_to_its_innermost_part():
    from tests.bench.profiles import LOOP, REDIS, shares

    loop = "asyncio.runners:run:1"
    runner = f"server.commands.runner:Runner.serve:1 {loop}"
    feed = f"server.realtime.feed:Feed._send:1 {runner}"
    write = f"server.realtime.connections:Connection.write:1 {feed}"
    stacks = "\n".join([loop, write, write, f"server.commands.cache:Cache.update:1 {runner}"])
    expected = {REDIS: 0.2, LOOP: 0.2, "Writing to sockets": 0.4, "The runner": 0.2}
    assert shares(stacks, redis_share=0.2) == expected


@needs_tools
def test_the_profile_finds_the_game_in_a_running_worker():
    _, markdown = measure("profile", "--sampling=1", "--rooms=20")
    assert re.search(r"\n\| The game: [^|]+\| [1-9]\d*% ", markdown)


@needs_tools
def test_moves_are_measured_without_the_peers():
    rows, markdown = measure("full", "paced")
    assert [row.verdict for row in rows] == ["not compared"] * 5
    assert markdown.count("\n| Tableside | ") == 2


@needs_tools
def test_seats_idle_sockets_late_turns_and_a_variant_are_measured():
    sizes = ["--turn=12", "--sockets=8", "--idle=0.1"]
    rows, markdown = measure("seat", "memory", "turn", "embedded", *sizes)
    against = [row.against.split(":")[0] for row in rows]
    assert against == ["Colyseus", "Colyseus", "", "from turn 10"]
    assert "\n| The embedded store | " in markdown


@needs_tools
def test_two_workers_are_measured_on_one_redis():
    [bystander], markdown = measure("notices", "--sockets=12", "--idle=0.1")
    assert bystander.against.startswith("the one that does: ")
    assert "\n| Each room on both | " in markdown


@needs_tools
def test_a_store_is_filled_with_matches_that_the_server_can_read():
    [row, _], markdown = measure("stored", "--matches=5")
    assert row.against.startswith("none: ")
    assert "### Rewriting" in markdown


@needs_tools
def test_a_move_adds_little_to_redis_s_file():
    [row], _ = measure("file", "--turn=100")
    assert 0 < float(row.ours.removesuffix(" kB")) < 1


@needs_tools
def test_the_public_view_is_made_and_encoded_once_for_all_spectators():
    [row], _ = measure("spectators", "--spectators=5")
    assert row.ours == "public views made: 1, snapshots encoded: 1, frames encoded: 1"


@needs_tools
def test_the_games_page_and_what_disturbs_a_move_are_measured():
    rows, markdown = measure("aged", "--history=100")
    assert [row.against.split(":")[0] for row in rows] == ["1"] * 2 + ["usual p99"] * 5
    assert "### Moves meanwhile" in markdown


@needs_tools
def test_moves_are_measured_beside_a_flood():
    [row], markdown = measure("greedy", "--floods", "watch")
    assert row.against.startswith("without: ")
    assert "\n| watches | " in markdown


@needs_tools
def test_moves_are_measured_while_a_round_is_made():
    rows, markdown = measure("pairing", "--entrants=4")
    assert [row.against.split(":")[0] for row in rows] == ["usual", "usual p99"]
    assert "\n| 4 players | " in markdown


@needs_tools
def test_both_versions_of_the_socket_are_measured(monkeypatch):
    # A question takes seconds of real time, and the quiz has a scenario of its own.
    monkeypatch.setattr("tests.bench.patches._at_a_quiz", lambda *_: {})
    monkeypatch.setattr("tests.bench.patches.MOST_MOVES", 4)
    monkeypatch.setattr("tests.bench.patches.GUESTS", 1)
    [row], markdown = measure("patches")
    assert row.verdict == "met"
    assert "\n| A guest, on the projector " in markdown
