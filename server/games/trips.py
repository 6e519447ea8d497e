"""The steps that wait for a version's children, which go to one of them many at a time."""

import asyncio
from collections import deque

from protocol.steps import GameFault, StepOutcome, StepRequest

MAX_STEPS = 256
MAX_STATE_BYTES = 2**20
"""A trip takes no further step once its states come to this much."""


Answer = asyncio.Future[StepOutcome | GameFault]


class WaitingStep(Answer):
    """A request, and its answer to come."""

    def __init__(self, request: StepRequest) -> None:
        super().__init__()
        self.request = request
        self.trip: Trip | None = None

    def settle(self, answer: StepOutcome | Exception) -> None:
        self.trip = None
        if self.done():
            return
        if isinstance(answer, (StepOutcome, GameFault)):
            self.set_result(answer)
        else:
            self.set_exception(answer)

    def cancel(self, msg: object = None) -> bool:
        cancelled = super().cancel(msg)
        if cancelled and self.trip:
            self.trip.cancel_if_unwanted()
        return cancelled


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
            if not (step := self.steps.popleft()).cancelled():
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
        self._hand_out(keep=1 if fault else 0)
        if fault:
            self.fail(fault)

    def fail(self, error: Exception) -> None:
        """Give this to each of its steps that has no answer."""
        for step in self._steps:
            step.settle(error)

    def cancel_if_unwanted(self) -> None:
        if self._task and all(step.done() for step in self._steps):
            self._task.cancel()

    def _hand_out(self, keep: int) -> None:
        """Settle the steps that are taken, and put all but `keep` of the others back."""
        outcomes, backlog = self.outcomes[:], self._backlog
        for step, outcome in zip(self._steps, outcomes, strict=False):
            step.settle(outcome)
        reached = len(outcomes) + keep
        if rest := self._steps[reached:]:
            del self._steps[reached:]
            backlog.put_back(rest)
            backlog.trip_size = reached
        elif not keep:
            backlog.trip_size = min(backlog.trip_size + reached, MAX_STEPS)
