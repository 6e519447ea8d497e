"""Whether the report can hold what a game tallies."""

from collections.abc import Callable, Iterator, Sequence
from inspect import currentframe

from games.checks.problems import Finding, Kind, brief
from games.checks.tracing import lines
from games.kit import Step
from games.runtime import engine
from protocol.steps import StepRequest
from protocol.tallies import Outline, TallyMark


class TallyWatcher:
    """It remembers all matches, since the report adds them all to the same tables."""

    def __init__(self) -> None:
        self._outline = Outline({})

    def watch(
        self, request: StepRequest, marks: Sequence[TallyMark], take_again: Callable[[Step], object]
    ) -> Iterator[Finding]:
        causes = [self._cause(mark, request.seats) for mark in marks]
        if any(causes):
            step = engine.step_for(request)
            step.marks = traced = _TracedMarks()
            take_again(step)
            for cause, stack in zip(causes, traced.stacks, strict=False):
                if cause:
                    yield Finding(Kind.TALLY, cause, stack)

    def _cause(self, mark: TallyMark, seats: int) -> str | None:
        if limit := self._outline.take(mark.table, mark.row, mark.column):
            cell = ", ".join(map(brief, (mark.table, mark.row, mark.column)))
            return f"The report has no room for {cell}, and leaves it out. {limit}"
        if mark.seat is not None and mark.seat not in range(seats):
            return f"No wins are counted for seat {mark.seat}. The seats are 0 to {seats - 1}."
        return None


class _TracedMarks(list[TallyMark]):
    """Notes the lines that make each mark."""

    def __init__(self) -> None:
        self.stacks: list[lines.Stack] = []

    def append(self, mark: TallyMark) -> None:
        self.stacks.append(lines.stack_at(currentframe()))
