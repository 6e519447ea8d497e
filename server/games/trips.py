"""The steps that wait for a version's children, which go to one of them many at a time."""

import asyncio
from collections import deque

from msgspec import Struct

from protocol.steps import StepOutcome, StepRequest

MAX_STEPS = 256
MAX_STATE_BYTES = 2**20
"""A trip takes no further step once its states come to this much."""


class WaitingStep(Struct, eq=False):
    request: StepRequest
    answer: asyncio.Future[StepOutcome]
    trip: "Trip | None" = None


class Backlog:
    """Steps in the order in which they came."""

    def __init__(self) -> None:
        self.steps: deque[WaitingStep] = deque()
        self.trip_size = MAX_STEPS
        """It shrinks for a slow game, whose steps are better shared among several children."""

    def take(self) -> list[WaitingStep]:
        """Those for the next trip."""
        taken: list[WaitingStep] = []
        size = 0
        while self.steps and len(taken) < self.trip_size and size < MAX_STATE_BYTES:
            if not (step := self.steps.popleft()).answer.cancelled():
                taken.append(step)
                size += len(step.request.state)
        return taken

    def put_back(self, steps: list[WaitingStep]) -> None:
        for step in steps:
            step.trip = None
        self.steps.extendleft(reversed(steps))


class Trip:
    """Steps that one child takes in order. Whatever befalls it falls on the step that it is at."""

    def __init__(self, backlog: Backlog) -> None:
        """Make it in the task that carries it out."""
        self._backlog = backlog
        self._task = asyncio.current_task()
        self._steps = backlog.take()
        self.requests = [step.request for step in self._steps]
        self.outcomes: list[StepOutcome] = []
        """The child's thread adds each as it comes."""
        for step in self._steps:
            step.trip = self

    def leave_behind(self) -> None:
        """Hand out what a slow child has done, and leave it only the step that it is at."""
        self._hand_out(keep=1)

    def finish(self, fault: Exception | None = None) -> None:
        """Hand out the outcomes and any fault. Steps that were not reached go with a later trip."""
        for step in self._hand_out(keep=1 if fault else 0):
            assert fault
            _fail(step, fault)

    def fail_all(self, error: Exception) -> None:
        for step in self._steps:
            _fail(step, error)

    def cancel_if_unwanted(self) -> None:
        if self._task and all(step.answer.done() for step in self._steps):
            self._task.cancel()

    def _hand_out(self, keep: int) -> list[WaitingStep]:
        """Give all but `keep` of the unanswered steps back to the backlog, and return the kept."""
        outcomes, backlog = self.outcomes[:], self._backlog
        for step, outcome in zip(self._steps, outcomes, strict=False):
            if not step.answer.done():
                step.answer.set_result(outcome)
        reached = len(outcomes) + keep
        if rest := self._steps[reached:]:
            del self._steps[reached:]
            backlog.put_back(rest)
            backlog.trip_size = reached
        elif not keep:
            backlog.trip_size = min(backlog.trip_size + reached, MAX_STEPS)
        return self._steps[len(outcomes) :]


def _fail(step: WaitingStep, error: Exception) -> None:
    if not step.answer.done():
        step.answer.set_exception(error)
