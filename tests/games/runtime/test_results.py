"""A result's scores and roles."""

from enum import StrEnum

import pytest

from games.checks.problems import Flaw, Kind
from games.checks.rules.turns import check_result
from games.kit import Game, Name, Result, drawn, ended, highest, translated, won, words
from games.runtime.engine import take_step
from protocol.steps import GameFault, StepRequest


class Role(StrEnum):
    SEER = "Seer"


def ending_in(result):
    class Over(Game):
        @classmethod
        def setup(cls, seats, step):
            return cls()

        def view(self, seat):
            return []

        def result(self):
            return result

    return Over


def set_up(result):
    return take_step(ending_in(result), StepRequest(3, b"seed", 0, 0)).position.result


def test_the_top_scorers_win():
    assert set_up(highest(n for n in (4, -1.5, 4))) == Result("won", (0, 2), (4, -1.5, 4))


def test_a_role_is_any_text_that_can_be_translated():
    roles = [words("Wolf"), Role.SEER, translated(pl="Wilk")]
    assert set_up(ended(roles=roles)).roles == ("Wolf", "Seer", translated(pl="Wilk"))


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (won(0, scores=[1, 2]), "one for each of 3 seats, but has 2"),
        (won(0, scores=5), "must be a list"),
        (highest({0: 5, 1: 2, 2: 3}), "must be a list"),
        (drawn(scores={1, 2, 3}), "must be a list"),
        (drawn(scores=[1, "2", 3]), "score of seat 1 is '2'"),
        (drawn(scores=[1, 2, True]), "score of seat 2"),
        (drawn(scores=[1, 2, float("nan")]), "score of seat 2"),
        (drawn(scores=[2**53, 2, 3]), "score of seat 0"),
        (ended(roles="abc"), "must be a list"),
        (ended(roles=["Wolf", None, "Seer"]), "role of seat 1"),
        (ended(roles=["Wolf", "Wolf", words("{who}", who=Name(9))]), "without slots"),
        (won(3), "seats are 0 to 2"),
    ],
)
def test_a_bad_result_is_a_problem_at_check_and_a_fault_at_the_table(result, cause):
    with pytest.raises(Flaw) as caught:
        check_result(ending_in(result)(), 3)
    assert (caught.value.kind, cause in caught.value.cause) == (Kind.RESULT, True)
    with pytest.raises(GameFault, match="BadResult"):
        set_up(result)
