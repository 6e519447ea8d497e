import csv
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from server.cli import main
from tests.games.toys import marked_place, write_toy
from tests.support.servers import wait_until
from tests.support.stalls import write_stalls


def simulate(*arguments):
    return CliRunner().invoke(
        main, ["game", "simulate", *map(str, arguments)], prog_name="tableside"
    )


@pytest.fixture
def stalls(tmp_path):
    return write_stalls(tmp_path / "stalls")


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(stalls):
    one, three, other = (
        simulate(stalls, "--matches", 70, "--json", "--cores", cores, "--seed", seed).stdout
        for cores, seed in [(1, 5), (3, 5), (1, 6)]
    )
    assert one == three
    assert json.loads(one)["tallies"] != json.loads(other)["tallies"]


def test_the_text_and_the_files_agree_and_find_the_strong_card(stalls, tmp_path):
    out = tmp_path / "new" / "folder"
    result = simulate(stalls, "--matches", 60, "--players", 3, "--option", "length", "--csv", out)

    def rows(name):
        with (out / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    assert len(list(out.iterdir())) == 4
    assert [row["option_length"] for row in rows("matches")] == ["short"] * 60 + ["full"] * 60
    assert len(rows("seats")) == 3 * 120
    picked = {r["row"]: r for r in rows("tallies") if (r["column"], r["option"]) == ("Picked", "")}
    assert sum(int(row["total"]) for row in picked.values()) == 60 * 3 + 60 * 6
    assert (picked["Pear"]["verdict"], picked["Leek"]["verdict"]) == ("higher", "lower")
    figures = {(row["figure"], row["option_value"]): row["value"] for row in rows("figures")}
    assert (figures["median_moves", "short"], figures["median_moves", "full"]) == ("3", "6")
    assert ("median_seconds", "") not in figures

    lines = {line.split()[0]: line for line in result.stdout.splitlines() if line}
    assert "120 matches" in lines["Stalls:"]
    assert f"{float(picked['Pear']['win_share']):.0%}" in lines["Pear"]
    assert lines["Pear"].endswith("favoured")
    assert "3 (3 to 3) down" in lines["short"]


def test_each_workbook_has_the_rows_of_its_csv_file(stalls, tmp_path):
    out = tmp_path / "out"
    simulate(stalls, "--matches", 60, "--players", 2, "--csv", out, "--xlsx", out)

    assert len(list(out.iterdir())) == 8
    for name in "matches", "seats", "figures", "tallies":
        with (out / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            heading, *lines = csv.reader(file)
        columns, *rows = load_workbook(out / f"{name}.xlsx").active.values
        assert list(columns) == heading
        assert [str(row[0]) for row in rows] == [line[0].removeprefix("'") for line in lines] != []


def test_more_rows_than_a_workbook_holds_are_refused_before_any_match(stalls, tmp_path):
    result = simulate(stalls, "--matches", 2**19, "--players", 2, "--xlsx", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert "1,048,576 rows, which is too many for Excel" in result.stderr


def test_a_bundled_game_goes_by_its_name():
    result = simulate("four-in-a-row", "--matches", 1)
    assert (result.exit_code, "too few" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("fault", "limit", "says"),
    [
        (
            "assert step.below(20), 'No luck'",
            [],
            "game.py:19: Exception\n  AssertionError: No luck",
        ),
        ("while True: pass", ["--step-seconds", 1], "game.py:19: Step"),
        ("self.left += len(self.scores)", ["--max-moves", 50], "no result after 50 moves"),
        ("import os; os._exit(3)", [], "ended the process"),
        ("self.scores[0] = 2**60", [], "Bad result"),
    ],
)
def test_a_fault_is_named_with_a_command_that_finds_it_again(tmp_path, fault, limit, says):
    folder = write_stalls(tmp_path / "my game", fault)
    (tmp_path / "matches.csv").write_text("From an earlier run")

    result = simulate(folder, "--seed", 7, "--csv", tmp_path, "--xlsx", tmp_path, *limit)

    assert (result.exit_code, result.stdout) == (1, "")
    assert says in result.stderr
    assert "with 2 players and seed 7" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["matches.csv", "my game"]
    assert (tmp_path / "matches.csv").read_text() == "From an earlier run"
    if "assert" in fault:
        again = shlex.split(result.stderr.partition("tableside game simulate")[2])
        assert simulate(*again).stderr == result.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--players", 4], "players = [2, 3]"),
        (["--option", "length=long"], "one of: short, full"),
        (["--option", "speed"], "It has: length"),
    ],
)
def test_a_bad_argument_is_told_the_choices(stalls, arguments, says):
    result = simulate(stalls, *arguments)
    assert (result.exit_code, says in result.stderr) == (2, True)


def test_a_crowds_counts_are_told_as_a_range():
    assert "players = [1 to 200]" in simulate("quiz-show", "--players", 201).stderr


def test_an_unknown_game_is_told_the_bundled_ones():
    assert "liars-dice" in simulate("no-such-game").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a process group")
def test_ctrl_c_leaves_no_process(tmp_path):
    fault = (
        f"import os, time; open({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w'); time.sleep(60)"
    )
    folder = write_stalls(tmp_path / "slow", fault)
    command = [sys.executable, "-m", "server", "game", "simulate", folder, "--cores", "2"]
    command += ["--step-seconds", "90"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_until(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
            os.killpg(process.pid, signal.SIGINT)
            assert process.communicate()[1].strip() == b"Aborted!"
            with pytest.raises(ProcessLookupError):
                os.killpg(process.pid, 0)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


TIMED = """
    until: float = 20
    def moves(self, seat): return []
    def inputs(self, seat): return [TextInput("line")] if seat == self.made else []
    def wakes_at(self): return self.until
    def wake(self, step): self.made, self.until = self.made + 1, step.time + 20
"""


def test_bots_type_and_a_fake_clock_runs_out(tmp_path):
    folder = write_toy(tmp_path, TIMED, base="RoomGame")
    assert "2 players: 3 matches of 4 moves" in simulate(folder, "--matches", 3).stdout


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("def wake(self, step): pass  # here", "Bad clock"),
        ("def refuse(self, seat, move): return 'No.'  # here", "Illegal move by the bot"),
    ],
)
def test_a_fault_of_a_room_game_is_named_at_its_line(tmp_path, fault, says):
    result = simulate(write_toy(tmp_path, TIMED, fault, base="RoomGame"), "--cores", 1)
    assert result.exit_code == 1
    assert f"{marked_place(tmp_path)}: {says}" in result.stderr
