"""`tableside game new` and `check`, and the tutorial that uses them."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from games.kit.testing import check_game
from games.runtime.folder import bundled, read_files, read_manifest
from server.cli import main
from server.cli.game.tools import STARTER
from tests.games import tutorial
from tests.games.toys import marked_place, write_toy


@pytest.fixture(autouse=True)
def _in_an_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tableside(line):
    return CliRunner().invoke(
        main, shlex.split(line), prog_name="tableside", catch_exceptions=False
    )


def test_a_new_game_has_its_title_a_next_step_and_a_test_that_passes():
    made = tableside("game new my-first_game")
    assert "tableside game dev my-first_game" in made.stdout
    assert read_manifest(read_files(Path("my-first_game"))).title == "My First Game"
    runpy.run_path("my-first_game/test_my_first_game.py")["test_the_game_passes_its_checks"]()
    assert STARTER not in bundled().values()


def test_new_overwrites_nothing():
    Path("mine").mkdir()
    Path("mine/game.py").write_text("precious")
    refused = tableside("game new mine")
    assert (refused.exit_code, "already exists" in refused.stderr) == (1, True)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["precious"]


@pytest.mark.parametrize("name", ["a b", "a" * 41, 'quo"te'])
def test_new_refuses_a_name_that_no_address_could_hold(name):
    assert "NAME must be" in tableside(f"game new '{name}'").stderr
    assert list(Path().iterdir()) == []


def test_check_prints_a_command_that_finds_the_same_problem_in_one_match():
    rare = """
        x: Hidden[int] | None = None
        def then(self, seat, move, step): self.x = Hidden(step.roll()) if move == "b" else None
        def view(self, seat):
            shown = [Text(self.x.value)] if self.x and self.made == 3 == self.seats else []  # here
            return [*shown, Choices([Choice(move, move) for move in "ab"])]
    """
    folder = write_toy(Path("my toy"), rare, players=(2, 3))
    found = tableside("game check 'my toy'")
    assert found.exit_code == 1
    assert found.stdout.strip().startswith(f"{folder / marked_place(folder)}: Leak")
    assert "3. seat 2: 'b'" in found.stdout
    again = tableside(re.search(r"Run it again: +tableside (.+)", found.stdout)[1])
    assert again.stdout.splitlines()[:-2] == found.stdout.splitlines()[:-2]
    assert again.stdout.splitlines()[-2] == "1 problem in 1 match and 3 moves."


@pytest.mark.parametrize(
    ("block", "move"),
    [
        ("Row([Cards([Card(1, move='a'), Card(2, move='z')])])", "'z'"),
        ("Dice([Die(1, move=0)])", "0"),
        ("Grid([[Cell(move=(1, 2))]])", "[1, 2]"),
        ("Choices([Choice('Pass', {'pas': True})])", "{'pas': True}"),
    ],
)
def test_check_warns_at_a_part_whose_move_is_never_legal(block, move):
    view = f"""
        def view(self, seat):
            sound = Choices([Choice(move, move) for move in "ab"])
            return [sound, {block}]  # here
    """
    folder = write_toy(Path("toy"), view)
    checked = tableside("game check toy --matches 1")
    assert checked.exit_code == 0
    assert "No problems in 1 match and 4 moves, but 1 warning.\n" in checked.stdout
    assert checked.stderr.count("Warning") == 1
    assert f"{folder / marked_place(folder)}: Warning: Move that is never legal" in checked.stderr
    assert f"to tap for {move}, which" in checked.stderr


def test_check_does_not_warn_about_a_move_that_is_legal_only_late_for_one_seat():
    late = "def moves(self, seat): return [['a', 'b'], ['c']][self.made == 3] * (seat == 1)"
    write_toy(Path("toy"), late)
    checked = tableside("game check toy --matches 1")
    assert (checked.exit_code, "Warning" in checked.stderr) == (0, False)


def test_a_warning_fails_only_a_strict_check_and_a_mark_excuses_it():
    told = """
        x: Hidden[int] | None = None
        def then(self, seat, move, step):
            self.x = Hidden(step.roll())
            step.announce(self.x.value)  # here
    """
    folder = write_toy(Path("toy"), told)
    lenient = tableside("game check toy --seed 1")
    assert lenient.exit_code == 0
    assert f"{folder / marked_place(folder)}: Warning: Secret that is told" in lenient.stderr
    assert "Seen at move 1 of:  tableside game dev toy --players 2 --seed 1" in lenient.stderr
    assert "# meant: REASON" in lenient.stderr
    assert tableside("game check toy --seed 1 --strict").exit_code == 1
    write_toy(folder, told.replace("# here", "# meant: all see the roll"))
    marked = tableside("game check toy --seed 1 --strict")
    assert (marked.exit_code, "Warning" in marked.stderr) == (0, False)


def test_check_names_what_is_wrong_with_its_input():
    folder = write_toy(Path("toy"))
    assert "players = [2]" in tableside("game check toy --players 3").stderr
    (folder / "game.toml").write_text('title = "Toy"\nplayers = 2')
    assert "game.toml:2: players must be" in tableside("game check toy").stderr


@pytest.fixture
def tall_hats():
    assert tableside("game new tall-hats").exit_code == 0
    tutorial.write_into(Path("tall-hats"))
    return Path("tall-hats")


def test_the_tutorial_is_short_and_check_prints_what_it_says(tall_hats):
    assert len((tall_hats / "game.py").read_text("utf-8").splitlines()) < 80
    (session,) = (each for each in tutorial.blocks("console") if "game check" in each)
    command, printed = session.removeprefix("$ scripts/tableside ").split("\n", 1)
    checked = tableside(f"{command} --strict")
    assert (checked.exit_code, checked.stdout.strip()) == (0, printed.strip())
    assert "Warning" not in checked.stderr


def test_the_mistake_in_the_tutorial_is_caught(tall_hats):
    source = (tall_hats / "game.py").read_text("utf-8")
    assert check_game(tall_hats, matches=1) == {"Hats off!"}
    (diff,) = tutorial.blocks("diff")
    before, after = (line[1:] for line in diff.splitlines())
    (tall_hats / "game.py").write_text(source.replace(before, after), "utf-8")
    with pytest.raises(AssertionError, match=r"Leak\s+The view of .+ depends on self\.hats"):
        check_game(tall_hats, matches=1)
