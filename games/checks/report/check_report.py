"""What the trials found, in words."""

import shlex
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path
from textwrap import TextWrapper

from msgspec import msgpack

from games.autoplay.director import Cue
from games.checks.examiner_process import STEP_SECONDS
from games.checks.problems import BEFORE_ANY_MATCH, Finding, Kind
from games.checks.report import marks, never_legal, unchecked
from games.checks.tracing.lines import Line
from games.checks.trials import MAX_MOVES, CheckPlan, Trial
from protocol.options import spelled
from protocol.steps import JOINS, LEAVES, WAKES

SHOWN_MOVES = 20
SHOWN_WORDINGS = 6


class CheckReport:
    def __init__(
        self,
        plan: CheckPlan,
        trials: Iterable[Trial],
        program: str = "tableside",
        *,
        rare_moves: bool = False,
    ) -> None:
        """With `rare_moves`, it also warns about a move that none of these matches made legal."""
        self._plan = plan
        self._program = program
        self._trials = list(trials)
        self.revealing = {wording for trial in self._trials for wording in trial.revealing}
        """The announcements that depend on hidden values."""
        shortest: dict[tuple[Kind, str], Trial] = {}
        for trial in sorted(self._trials, key=lambda trial: len(trial.moves)):
            if trial.problem:
                shortest.setdefault((trial.problem.kind, trial.problem.place), trial)
        self.failures = list(shortest.values())
        """For each problem, the shortest match that has it."""
        found = _earliest_findings(self._trials)
        # Matches that a problem cut short say little about which moves are ever legal.
        if rare_moves and not self.failures:
            found += [(each, None) for each in never_legal.find(plan, self._trials)]
        every_mark = marks.read(plan.folder, (each.stack for each, _ in found))
        self._used_marks = [
            mark for mark in every_mark if any(mark.covers(each.stack) for each, _ in found)
        ]
        self.idle_marks = [mark for mark in every_mark if mark not in self._used_marks]
        by_line: dict[tuple[Line, Kind], str] = {}
        for finding, match in found:
            if not any(mark.covers(finding.stack) for mark in every_mark):
                by_line.setdefault((finding.stack[0], finding.kind), self._warning(finding, match))
        self.warnings = [by_line[key] for key in sorted(by_line)]
        """One for each line that no `# meant:` comment excuses, in words."""

    def passed(self, strict: bool) -> bool:
        return not self.failures and not (strict and self.warnings)

    def __str__(self) -> str:
        sections = [self._failure(trial) for trial in self.failures]
        if self.revealing and not self.failures:
            heading = "These announcements tell everyone something hidden. See that they should:"
            listed = sorted(self.revealing)
            if len(listed) > SHOWN_WORDINGS:
                listed[SHOWN_WORDINGS:] = [f"... and {len(listed) - SHOWN_WORDINGS:,} more"]
            sections.append("\n  ".join([heading, *listed]))
        if not self.failures:
            sections += [self._idle_mark(mark) for mark in self.idle_marks]
        gaps = unchecked.gaps(self._plan, self._trials, len(self._used_marks))
        return "\n\n".join([*sections, f"{self._summary()}\nNot checked: {'; '.join(gaps)}."])

    def _warning(self, finding: Finding, trial: Trial | None) -> str:
        line, *callers = finding.stack
        cause = finding.cause
        if callers:
            cause += f" See also {callers[0].within(self._plan.folder.resolve())}."
        lines = [f"{self._place(line)}: Warning: {finding.kind}", *_wrapped(cause)]
        if trial:
            step = trial.findings[finding.kind, finding.stack][1]
            when = f"at move {step}" if step else "at the set-up"
            lines.append(f"Seen {when} of:  {self._commands(trial)[1]}")
        return "\n  ".join([*lines, marks.ADVICE])

    def _idle_mark(self, mark: marks.Mark) -> str:
        """Not a warning, since what it excuses may only be rare."""
        return (
            f"{self._place(mark.line)}: Note: `# meant:` excuses nothing in these matches\n"
            "  Remove it, unless what it is for is rare. It would hide a later mistake."
        )

    def _place(self, line: Line) -> Path:
        return self._plan.folder / line.within(self._plan.folder.resolve())

    def _failure(self, trial: Trial) -> str:
        problem = trial.problem
        assert problem
        lines = [f"{self._plan.folder / problem.place}: {problem.kind}", *_wrapped(problem.cause)]
        if problem.kind not in BEFORE_ANY_MATCH:
            check, dev = self._commands(trial)
            commands = f"Run it again:  {check}", f"Look at it:    {dev}"
            lines += ["", *self._moves(trial), "", *commands]
        return "\n".join(lines[:1] + [line and f"  {line}" for line in lines[1:]])

    def _moves(self, trial: Trial) -> list[str]:
        match = f"With {_counted(trial.seats, 'player', 'players')} and seed {trial.seed}"
        if trial.options:
            match += f" and {', '.join(_assignments(trial))}"
        if trial.bots:
            match += f" (step.bots is {trial.bots})"
        if not trial.moves:
            return [f"{match}, at the set-up."]
        lines = [f"{n:5}. {_spoken(move)}" for n, move in enumerate(trial.moves, 1)]
        if len(lines) > SHOWN_MOVES and len(self._plan.seeds) > 1:
            lines = ["       ... (the seed alone lists them all)", *lines[-SHOWN_MOVES:]]
        return [f"{match}, after these moves:", *lines]

    def _commands(self, trial: Trial) -> tuple[str, str]:
        plan = self._plan
        match = f"{shlex.quote(plan.folder.as_posix())} --players {trial.seats} --seed {trial.seed}"
        match += "".join(f" --option {each}" for each in _assignments(trial))
        limits = ""
        if plan.max_moves != MAX_MOVES:
            limits += f" --max-moves {plan.max_moves}"
        if plan.step_seconds != STEP_SECONDS:
            limits += f" --step-seconds {plan.step_seconds:g}"
        return f"{self._program} game check {match}{limits}", f"{self._program} game dev {match}"

    def _summary(self) -> str:
        problems = _counted(len(self.failures), "problem", "problems") if self.failures else None
        matches = _counted(len(self._trials), "match", "matches")
        moves = _counted(sum(len(trial.moves) for trial in self._trials), "move", "moves")
        summary = f"{problems or 'No problems'} in {matches} and {moves}"
        if not self.warnings:
            return f"{summary}."
        warnings = _counted(len(self.warnings), "warning", "warnings")
        return f"{summary}, {'and' if problems else 'but'} {warnings}."


def _earliest_findings(trials: Iterable[Trial]) -> list[tuple[Finding, Trial | None]]:
    seen = [(step, each, trial) for trial in trials for each, step in trial.findings.values()]
    return [(finding, trial) for _, finding, trial in sorted(seen, key=itemgetter(0))]


def _assignments(trial: Trial) -> list[str]:
    return [f"{key}={spelled(value)}" for key, value in trial.options.items()]


def _wrapped(cause: str) -> list[str]:
    wrapper = TextWrapper(98, break_long_words=False, break_on_hyphens=False)
    return [line for paragraph in cause.splitlines() for line in wrapper.wrap(paragraph)]


def _spoken(played: Cue) -> str:
    if played.move == LEAVES:
        return f"seat {played.seat} leaves"
    if played.move == JOINS:
        return f"seat {played.seat} joins"
    if played.move == WAKES:
        return f"the time is up, at {played.time:g} s"
    move = repr(msgpack.decode(played.move)) if played.move else "(the bot's choice)"
    return f"seat {played.seat}: {move}"


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
