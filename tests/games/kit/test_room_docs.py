"""The code in docs/room-games.md."""

import re
from pathlib import Path

import pytest

from games.checks import trials
from games.checks.report import CheckReport

TEXT = (Path(__file__).parents[3] / "docs/room-games.md").read_text("utf-8")
FLOCK, THIEF, RULE_TEST = re.findall(r"^```python\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL)
[MANIFEST] = re.findall(r"^```toml\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    ("manifest", "code", "counts"),
    [(MANIFEST, FLOCK, [3, 30]), ('title = "Thief"\nplayers = [4]', THIEF, [4])],
    ids=["flock", "thief"],
)
def test_a_game_passes_the_checks_without_a_warning(tmp_path, manifest, code, counts):
    (tmp_path / "game.toml").write_text(manifest)
    (tmp_path / "game.py").write_text(code)
    plan = trials.CheckPlan(tmp_path, counts, range(1, 5))
    report = CheckReport(plan, trials.run(plan), rare_moves=True)
    assert report.passed(strict=True), "\n".join([*report.warnings, str(report)])


def test_the_test_of_a_rule_passes():
    names = {"__name__": __name__}
    exec(FLOCK + RULE_TEST, names)
    names["test_those_who_agree_score_when_the_time_is_up"]()
