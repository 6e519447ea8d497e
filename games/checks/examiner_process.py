"""An `Examiner` in a process of its own, so that a step which never returns can be ended."""

import pickle
import sys
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar, cast

from games.checks import children
from games.checks.examiner import Examiner
from games.checks.problems import Flaw, Problem, problem_from
from games.checks.tracing.lines import TRACED_FRAMES
from games.runtime.folder import load_rules
from games.runtime.host import ProcessLimits

P = ParamSpec("P")
T = TypeVar("T")

STEP_SECONDS = ProcessLimits().step_seconds
EXAMINE_STEPS = 20
"""Examining a step takes it many times over, so it gets the time of this many."""


class ExaminerProcess:
    """A child process that starts with the first call, and again after it has died."""

    def __init__(
        self, folder: Path, seconds: float = STEP_SECONDS, hash_seed: int = 1, quiet: bool = True
    ) -> None:
        self._folder = folder.resolve()
        self._seconds = seconds
        self._hash_seed = hash_seed
        self._quiet = quiet
        self._process: children.Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def call(
        self, method: Callable[Concatenate[Examiner, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call a method of the child's `Examiner`. Raises `Problem`."""
        process = self._process = self._process or self._start()
        children.send(process, (method, args, kwargs))
        try:
            return cast(T, children.receive(process, self._folder, self._seconds))
        finally:
            if process.returncode is not None:
                self._process = None

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            children.stop(process)

    def _start(self) -> children.Child:
        arguments = self._folder, str(self._seconds)
        return children.start(__name__, *arguments, hash_seed=self._hash_seed, quiet=self._quiet)


def _serve(folder: Path, seconds: float) -> None:
    calls, replies, end_after = children.take_streams()
    examiner = None
    while calls.peek(1):
        method, args, kwargs = pickle.load(calls)
        try:
            if not examiner:
                end_after(ProcessLimits().load_seconds)
                examiner = Examiner(load_rules(folder))
            is_long = method in (Examiner.examine, Examiner.watch)
            end_after(seconds * (EXAMINE_STEPS if is_long else 1))
            reply = method(examiner, *args, **kwargs)
        except (Exception, SystemExit) as error:
            reply = problem_from(error, folder)
            if isinstance(error, Flaw) and error.parts:
                end_after(ProcessLimits().load_seconds + seconds * EXAMINE_STEPS)
                reply = _traced(folder, method, *args, **kwargs) or reply
        children.reply(replies, reply)


def _traced(
    folder: Path, method: Callable[Concatenate[Examiner, P], T], *args: P.args, **kwargs: P.kwargs
) -> Problem | None:
    """Make a failed call again, to learn which line made the faulty part.

    Tracing is too slow to leave on. The game is loaded anew, since the part may be a constant.
    """
    tracemalloc.start(TRACED_FRAMES)
    try:
        with suppress(Exception, SystemExit), redirect_stdout(StringIO()):
            try:
                method(Examiner(load_rules(folder)), *args, **kwargs)
            except Flaw as flaw:
                return problem_from(flaw, folder)
        return None
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), float(sys.argv[2]))
