"""Seeded random matches, and what they find."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, msgpack

from games.checks.child import STEP_SECONDS, Child
from games.checks.examiner import Examiner
from games.checks.problems import Kind, Problem
from games.kit import Chance
from protocol.steps import Position, StepOutcome, StepRequest

MATCHES = 10
MAX_MOVES = 2000
SURVEY_MATCHES = 10
SURVEY_MOVES = 60
SECONDS_A_MOVE = 5


class Played(NamedTuple):
    seat: int
    move: bytes | None
    """None if the bot was asked, and failed."""
    time: float


@dataclass
class Trial:
    """One match. It follows from the game, the number of seats and the seed alone."""

    seats: int
    seed: int
    moves: list[Played] = field(default_factory=list)
    problem: Problem | None = None
    told: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Plan:
    folder: Path
    counts: Sequence[int]
    seeds: Sequence[int]
    max_moves: int = MAX_MOVES
    step_seconds: float = STEP_SECONDS


def match_seed(seed: int) -> bytes:
    return str(seed).encode()


def run(plan: Plan) -> Iterator[Trial]:
    """Ends early after a problem that would make every other match as slow."""
    with (
        Child(plan.folder, plan.step_seconds) as child,
        # As another worker would be: with other globals, and its sets in another order.
        Child(plan.folder, plan.step_seconds, hash_seed=2) as twin,
    ):
        for seats, seed in product(plan.counts, plan.seeds):
            if seed == plan.seeds[0]:
                _survey(child, seats)
            trial = Trial(seats, seed)
            try:
                _examine(trial, child, twin, plan.max_moves)
            except Problem as problem:
                trial.problem = problem
            yield trial
            if trial.problem and trial.problem.kind in (Kind.FOLDER, Kind.STUCK, Kind.ENDLESS):
                return


def _survey(child: Child, seats: int) -> None:
    """The same matches whichever seeds are to be examined, so that one seed can be run alone."""
    for seed in range(1, SURVEY_MATCHES + 1):
        try:
            _play(Trial(seats, seed), lambda step: child.call(Examiner.survey, step), SURVEY_MOVES)
        except Problem as problem:
            if problem.kind == Kind.STUCK:
                return


def _examine(trial: Trial, child: Child, twin: Child, max_moves: int) -> None:
    def take(request: StepRequest) -> StepOutcome:
        outcome = child.call(Examiner.step, request)
        if request.number:
            trial.moves[-1] = trial.moves[-1]._replace(move=outcome.move)
        twin.call(Examiner.replay, request, outcome)
        trial.told |= child.call(Examiner.examine, request, outcome)
        return outcome

    if not _play(trial, take, max_moves).result:
        cause = f"There is no result after {max_moves} moves. If that can be so, raise the limit."
        raise Problem(Kind.ENDLESS, cause)


def _play(trial: Trial, take: Callable[[StepRequest], StepOutcome], max_moves: int) -> Position:
    seed = match_seed(trial.seed)
    chance = Chance(b"players" + seed)
    position = take(StepRequest(trial.seats, seed, 0, 0)).position
    while position.acting and len(trial.moves) < max_moves:
        seat = chance.choice(position.acting)
        # Chance finds the odd corners, and a bot the late game. Bots alone might never stop.
        by_bot = trial.seed % 2 == 0 and chance.below(4) > 0
        legal = msgpack.decode(position.moves[seat], type=list[Raw])
        move = None if by_bot else bytes(chance.choice(legal))
        number = len(trial.moves) + 1
        time = float(number * SECONDS_A_MOVE)
        trial.moves.append(Played(seat, move, time))
        request = StepRequest(trial.seats, seed, number, time, position.state, seat, move)
        position = take(request).position
    return position
