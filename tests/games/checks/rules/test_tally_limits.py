import pytest

from games.checks import trials
from games.checks.report import CheckReport
from tests.games.toys import marked_place, write_toy


@pytest.mark.parametrize(
    ("row", "seat", "says"),
    [
        ("f'{self.made}-{n}'", "seat", "1,000 rows"),
        ("n", "seat + 1", "The seats are 0 to 1"),
        ("n", "seat", None),
    ],
)
def test_a_tally_that_the_report_cannot_hold_is_a_warning_at_its_line(tmp_path, row, seat, says):
    change = f"""
        def then(self, seat, move, step):
            for n in range(300):
                step.tally("Cards", 0, "Offered")
                step.tally("Cards", {row}, "Picked", seat={seat})  # here
    """
    plan = trials.CheckPlan(write_toy(tmp_path / "toy", change), [2], [1])
    report = CheckReport(plan, trials.run(plan))

    assert (report.failures, len(report.warnings)) == ([], bool(says))
    for warning in report.warnings:
        assert f"{marked_place(plan.folder)}: Warning: Tally that is left out" in warning
        assert says in " ".join(warning.split())
