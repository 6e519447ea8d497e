"""Parts with a move or a pick that no match made legal, so that a tap does nothing."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from msgspec import msgpack

from games.checks.examiner import Examiner
from games.checks.examiner_process import ExaminerProcess
from games.checks.problems import Finding, Kind, Problem, brief
from games.checks.tracing.lines import Line
from games.checks.trials import CheckPlan, Trial
from games.checks.views.picking import is_composed
from protocol.codec import encode_move

MOST_TRACED = 20
"""Finding the line of a move loads the game again."""

SHOWN_MOVES = 5


def find(plan: CheckPlan, trials: Sequence[Trial]) -> list[Finding]:
    """One warning for each line that draws such parts."""
    legal = {move for trial in trials for move in trial.legal}
    lists = filter(is_composed, map(msgpack.decode, legal))
    legal |= {encode_move(pick) for move in lists for pick in move}
    drawn = {move: seen for trial in trials for move, seen in trial.drawn.items()}
    idle = (move for move in drawn if move not in legal)
    by_line: dict[Line, list[bytes]] = defaultdict(list)
    with ExaminerProcess(plan.folder, plan.step_seconds) as child:
        for move in islice(idle, MOST_TRACED):
            try:
                child.call(Examiner.blame_move, *drawn[move], move)
            except Problem as problem:
                file = plan.folder.resolve() / problem.file
                by_line[Line(str(file), problem.line or 1)].append(move)
    return [Finding(Kind.NEVER_LEGAL, _cause(moves), (line,)) for line, moves in by_line.items()]


def _cause(moves: list[bytes]) -> str:
    match msgpack.decode(moves[0]):
        case dict(move) if [*move.values()] == [None]:
            return (
                f"This is a box for {next(iter(move))!r}, a key that `inputs` never gave in these "
                "matches, so it is not drawn."
            )
    listed = ", ".join(brief(msgpack.decode(move)) for move in moves[:SHOWN_MOVES])
    more = " and others" if len(moves) > SHOWN_MOVES else ""
    return (
        f"This draws something to tap for {listed}{more}, which `moves` never listed in these "
        "matches, so a tap does nothing. If it is only rare, try more --matches."
    )
