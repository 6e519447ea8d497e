"""Games that ask to be woken, played against a fake clock."""

import pytest

from games.checks.problems import Kind

TIMED = """
    until: float = 20
    def wakes_at(self): return self.until
    def wake(self, step): self.made, self.until = self.made + 1, step.time + 20
"""


@pytest.mark.parametrize(
    ("faulty", "sound", "kind", "says"),
    [
        ("def wake(self, step): pass  # here", "", Kind.CLOCK, "wakes_at() is still 20"),
        (
            "def wake(self, step): self.until = step.time + 0.01  # here",
            "def wake(self, step): self.until = step.time + 5",
            Kind.CLOCK,
            "at least 0.05 s later",
        ),
        (
            "def wakes_at(self): return '20'  # here",
            "def wakes_at(self): return None",
            Kind.CLOCK,
            "wakes_at returned '20'",
        ),
        (
            "def wake(self): pass  # here",
            "",
            Kind.METHOD,
            "`def wake(self, step)`",
        ),
        (
            "def wakes_at(self): return self.until if self.made < 2 else 1  # here\n"
            "def wake(self, step): self.made = 4",
            "def wakes_at(self): return self.until\ndef wake(self, step): self.made = 4",
            Kind.OVERDUE,
            "a moment and not a duration",
        ),
        (
            "def wake(self, step):\n    self.until = step.time + 20 / self.made  # here",
            "def wake(self, step):\n    self.until = step.time + 20 / (self.made + 1)",
            Kind.EXCEPTION,
            "ZeroDivisionError",
        ),
        (
            "def wake(self, step): self.until += 20; step.announce('{who} is late')  # here",
            "def wake(self, step): self.until += 20; step.announce('Late')",
            Kind.MESSAGE,
            "leaves a slot empty",
        ),
    ],
)
def test_a_fault_of_the_clock_is_found_at_its_line(tell_apart, faulty, sound, kind, says):
    tell_apart([TIMED], faulty, sound, kind, says)


def test_a_clock_that_never_ends_the_match_is_laid_at_result(tell_apart):
    idle = "def moves(self, seat): return []"
    faulty = "def result(self): return ended() if self.made < 0 else None  # here"
    says = "30 moves, of which 30 were the clock running out"
    tell_apart([TIMED, idle], faulty, "", Kind.ENDLESS, says, max_moves=30)


def test_a_countdown_is_sure_to_run_out_so_that_a_missing_wake_is_found(found_in):
    brief = "def wakes_at(self): return 1 if self.made < 1 else None"
    [(kind, _, cause)] = found_in(brief)
    assert (kind, cause) == (Kind.METHOD, "The game needs a wake method: `def wake(self, step)`.")
    assert found_in(brief, "def wake(self, step): self.made = 1") == []
