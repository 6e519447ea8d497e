"""What a run of the checks has left out, for this game."""

from collections.abc import Iterator, Sequence

from games.autoplay.counts import in_ranges
from games.checks.problems import BEFORE_ANY_MATCH
from games.checks.trials import CheckPlan, Trial
from games.runtime import manifest
from protocol.steps import JOINS


def gaps(plan: CheckPlan, trials: Sequence[Trial], marked: int) -> Iterator[str]:
    if any(trial.problem and trial.problem.kind in BEFORE_ANY_MATCH for trial in trials):
        yield "anything else, as no match could begin"
        return
    game = manifest.parse((plan.folder / manifest.FILE).read_bytes())
    if left_out := set(game.players) - {trial.seats for trial in trials}:
        yield f"player counts {in_ranges(left_out)}"
    if skimmed := {trial.seats for trial in trials if trial.skimmed}:
        yield f"warnings, and most moves and views, with {in_ranges(skimmed)} players"
    if game.latecomers and not any(cue.move == JOINS for each in trials for cue in each.moves):
        yield "latecomers, as none came to these matches"
    if plan.options:
        yield f"other values of {', '.join(plan.options)}"
    if any(trial.problem for trial in trials):
        yield "what comes after a problem in its match"
    if not any(trial.has_secrets for trial in trials):
        yield "secrets, as these matches kept nothing in a Hidden"
    else:
        yield "the sizes, keys and Nones in a Hidden, which count as public"
        yield "whether a bot peeks"
    if any(trial.has_secret_turns for trial in trials):
        yield "what the length of a secret phase tells"
    if unseen := sorted({field for trial in trials for field in trial.unseen_chance}):
        yield f"{', '.join(unseen)}, which chance fills outside a Hidden"
    if marked:
        yield f"what {'1 line' if marked == 1 else f'{marked} lines'} marked as meant may tell"
    if hurried := sum(trial.hurried_steps for trial in trials):
        yield f"some of what {'1 step' if hurried == 1 else f'{hurried:,} steps'} may tell"
    yield "positions that these matches did not reach"
