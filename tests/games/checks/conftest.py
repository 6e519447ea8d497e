from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from games.checks import trials
from games.checks.examiner import Examiner
from games.checks.problems import problem_from
from games.checks.report import CheckReport
from games.runtime.folder import load_rules
from tests.games.toys import write_toy


@pytest.fixture
def check_toy(tmp_path, monkeypatch):
    """Checks a toy without the child processes, which are slow to start."""

    def in_this_process(folder, *_, **__):
        examiner = Examiner(load_rules(folder))

        def call(method, *args):
            try:
                return method(examiner, *args)
            except Exception as error:
                # A failed search for warnings would pass unnoticed.
                if method is Examiner.watch:
                    raise
                raise problem_from(error, folder) from error

        return nullcontext(SimpleNamespace(call=call))

    def check(*changes, seats=3, players=None, max_moves=trials.MAX_MOVES, **how):
        folder = write_toy(tmp_path, *changes, players=players or [seats], **how)
        plan = trials.CheckPlan(folder, [seats], range(1, 7), max_moves)
        return CheckReport(plan, trials.run(plan))

    monkeypatch.setattr(trials, "ExaminerProcess", in_this_process)
    return check
