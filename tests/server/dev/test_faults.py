"""The window of `game dev` names a mistake for what it is, and marks its line."""

from contextlib import closing

import pytest

from games.checks.problems import Kind
from server.dev.dev_match import DevMatch
from tests.games import tutorial

pytestmark = pytest.mark.anyio


async def problem_after(folder, file, right, wrong):
    """The problem in the tutorial's game with one slip, and the line that it points to."""
    tutorial.write_into(folder)
    text = (folder / file).read_text("utf-8")
    assert text.count(right) == 1
    (folder / file).write_text(text.replace(right, wrong), "utf-8")
    with closing(DevMatch(folder, 30)) as match:
        await match.reload()
        while match.position and match.position.acting and not match.problem:
            await match.move(match.position.acting[0], None)
    problem = match.problem
    return problem, (folder / problem.file).read_text("utf-8").splitlines()[problem.line - 1]


@pytest.mark.parametrize(
    ("right", "wrong", "kind", "cause"),
    [
        ("Card(number, ", "Card(number, 'cups', ", Kind.VIEW, "'cups'"),
        ("Cards([card]", "Cards(card", Kind.VIEW, "Expected `array`"),
        ("Cards([card]", "Cards(iter([card])", Kind.VIEW, "cannot go to a browser"),
        ("Counter(kit.Name(s), score)", "Counter(score, kit.Name(s))", Kind.VIEW, "`int`"),
        ("Name(wearer)", "Name(wearer + 1)", Kind.VIEW, "names seat 3"),
        ("label=kit", "lable=kit", Kind.EXCEPTION, "'lable'"),
        ("{rounds}", "{ruonds}", Kind.MESSAGE, "No slot takes rounds"),
        ("{bet}", "{bett}", Kind.MESSAGE, "No slot takes bet"),
        ('"Hats off!"', '"Hats off, {name}!"', Kind.MESSAGE, "name=..."),
        ("def view", "def veiw", Kind.METHOD, "Is veiw misspelt?"),
        ("def play", "def Play", Kind.METHOD, "Is Play misspelt?"),
        ("def setup", "def set_up", Kind.METHOD, "Is set_up misspelt?"),
        ("def view(self, seat)", "def view(self)", Kind.METHOD, "`def view(self, seat)`"),
        ("@classmethod\n    def setup", "def setup", Kind.METHOD, "under `@classmethod`"),
        ("step.shuffled", "step.shufled", Kind.EXCEPTION, "Did you mean 'shuffled'?"),
        ("def turn(self):", "def turn(self, ):)", Kind.SYNTAX, "unmatched ')'"),
        ("        return game", "          return game", Kind.SYNTAX, "unexpected indent"),
        ("(kit.Game)", "(kit.Gaem)", Kind.LOADING, "Did you mean 'Game'?"),
    ],
)
async def test_a_slip_is_shown_at_its_line(tmp_path, right, wrong, kind, cause):
    problem, line = await problem_after(tmp_path, "game.py", right, wrong)
    assert (problem.kind, wrong in line) == (kind, True), line
    assert cause in problem.cause


async def test_a_method_that_is_not_there_at_all_is_shown_at_the_class(tmp_path):
    problem, line = await problem_after(tmp_path, "game.py", "def view", "def draw")
    assert line.startswith("class TallHats")
    assert problem.cause == "The game needs a view method: `def view(self, seat)`."


async def test_a_bad_block_in_a_constant_is_shown_where_it_is_made(tmp_path):
    constant = "TITLE = kit.Text('Hats', 'huge')"
    view = "    def view(self, seat):\n"
    returning = (
        f"    def view(self, seat):\n        return [TITLE]\n{constant}\nclass Rest:\n{view}"
    )
    assert (await problem_after(tmp_path, "game.py", view, returning))[1] == constant


@pytest.mark.parametrize(("wrong", "kind"), [("[3, 4 5]", Kind.SYNTAX), ("3", Kind.FOLDER)])
async def test_only_invalid_toml_is_a_syntax_error(tmp_path, wrong, kind):
    problem, line = await problem_after(tmp_path, "game.toml", "[3, 4, 5, 6]", wrong)
    assert (problem.kind, line) == (kind, f"players = {wrong}")
