"""The checks of `tableside game check`, for pytest."""

from os import PathLike
from pathlib import Path

from games.autoplay.counts import sampled
from games.checks import trials
from games.checks.examiner_process import STEP_SECONDS
from games.checks.report import CheckReport
from games.runtime.folder import BadFolder, read_files, read_manifest
from games.runtime.varied_options import matches_needed


def check_game(
    folder: str | PathLike[str],
    *,
    matches: int = trials.MATCHES,
    max_moves: int = trials.MAX_MOVES,
    step_seconds: float = STEP_SECONDS,
    strict: bool = False,
) -> set[str]:
    """Play `matches` matches at each player count, and raise `AssertionError` at any problem.

    Large tables get fewer matches, and a crowd's many counts are sampled.

    With `strict`, any warning raises too.
    Returns the wording of every announcement that was found to tell something hidden.
    """
    __tracebackhide__ = True
    if matches < 1:
        raise ValueError("matches must be at least 1")
    try:
        manifest = read_manifest(read_files(Path(folder)))
    except BadFolder as error:
        raise AssertionError(str(error)) from None
    counts = sampled(manifest.players)
    matches = max(matches, matches_needed(manifest.options))
    plan = trials.CheckPlan(Path(folder), counts, range(1, matches + 1), max_moves, step_seconds)
    report = CheckReport(plan, trials.run(plan), rare_moves=strict)
    if not report.passed(strict):
        raise AssertionError("\n\n".join([*report.warnings, str(report)]))
    return report.revealing
