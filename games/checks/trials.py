"""Seeded random matches, and what they find."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from pathlib import Path

from msgspec import Raw, msgpack

from games.autoplay.director import Cue, Director
from games.autoplay.random_moves import any_move
from games.checks import pictures
from games.checks.examiner import Examiner
from games.checks.examiner_process import STEP_SECONDS, ExaminerProcess
from games.checks.problems import BEFORE_ANY_MATCH, Finding, Kind, Problem
from games.checks.tracing.lines import Stack
from games.checks.tracing.secrets import secrets_in
from games.checks.views.offers import any_typed_move, asks_first, drawn_moves, picks_on_offer
from games.kit import Chance, Input
from games.runtime import manifest
from games.runtime.varied_options import varied
from protocol.codec import encode_move
from protocol.options import Options
from protocol.steps import CROWD, WAKES, Position, StepOutcome, StepRequest

MATCHES = 10
MAX_MOVES = 2000
SURVEY_MATCHES = 10
SURVEY_MOVES = 60
SMALL_TABLE = 6
LARGE_TABLE_MATCHES = 2
CLOSE_LOOKS = 2
"""In a skimmed match, how many moves are examined of as many as there are seats."""
CONFIRMED_ONE_IN = 20
IGNORED_COUNTDOWNS = 8
"""In some matches, so that a round in which nobody answers is sure to be played."""
RANDOM_MOVES = 300
"""After these the bot joins in, or a match that ends on a confirmed choice would be endless."""

_LAST_KINDS = *BEFORE_ANY_MATCH, Kind.STUCK, Kind.ENDLESS


@dataclass
class Trial:
    """One match. It follows from the game, the number of seats and the seed alone."""

    seats: int
    seed: int
    options: Options = field(default_factory=dict)
    bots: tuple[int, ...] = ()
    counters: dict[str, int] = field(default_factory=dict)
    leaves_at: int | None = None
    """The number of the step at which a player leaves."""
    counts: Sequence[int] = ()
    """The numbers of seats that latecomers can bring it to."""
    skimmed: bool = False
    """Only some of its steps are examined, and none is searched for warnings."""
    moves: list[Cue] = field(default_factory=list)
    problem: Problem | None = None
    revealing: set[str] = field(default_factory=set)
    findings: dict[tuple[Kind, Stack], tuple[Finding, int]] = field(default_factory=dict)
    """Each cause of a warning, and the number of the step at which it first showed."""
    has_secrets: bool = False
    has_secret_turns: bool = False
    unseen_chance: set[str] = field(default_factory=set)
    """The fields outside any `Hidden` that chance filled, and that nobody was shown at once."""
    watched: bool = True
    """Whether its steps are searched for warnings. That ends for good if a search never returns."""
    hurried_steps: int = 0
    """Those that were searched for warnings only in part, or not at all."""
    legal: set[bytes] = field(default_factory=set)
    """Every move that some seat could make at some time, or that names a hidden card."""
    drawn: dict[bytes, tuple[StepRequest, int]] = field(default_factory=dict)
    """Every move that a part was drawn with, and a step and a seat whose view has it."""


@dataclass(frozen=True)
class CheckPlan:
    folder: Path
    counts: Sequence[int]
    seeds: Sequence[int]
    max_moves: int = MAX_MOVES
    step_seconds: float = STEP_SECONDS
    options: Options = field(default_factory=dict)
    """Those that every match has. The others vary with the seed."""

    def seeds_at(self, seats: int) -> Sequence[int]:
        """A large table's matches are long, so it gets fewer if there are smaller ones too."""
        share = max(LARGE_TABLE_MATCHES, len(self.seeds) * LARGE_TABLE_MATCHES // MATCHES)
        if seats <= max(SMALL_TABLE, min(self.counts)) or share >= len(self.seeds):
            return self.seeds
        # Other seeds at each count, since a seed decides how its match is played.
        return [self.seeds[(seats * share + n) % len(self.seeds)] for n in range(share)]


def match_seed(seed: int) -> bytes:
    return str(seed).encode()


def run(plan: CheckPlan) -> Iterator[Trial]:
    """Play and examine each match. Stops after a problem that would make every other as slow."""
    game = manifest.parse((plan.folder / manifest.FILE).read_bytes())

    def new_trial(seats: int, seed: int) -> Trial:
        return Trial(
            seats,
            seed,
            varied(game.options, seed) | plan.options,
            counts=game.players if game.latecomers and seed % 3 == 1 else (),
            skimmed=seats > max(CROWD, min(game.players)),
        )

    if found := pictures.problem_in_folder(plan.folder):
        yield replace(new_trial(plan.counts[0], plan.seeds[0]), problem=found)
        return
    with (
        ExaminerProcess(plan.folder, plan.step_seconds) as child,
        # As another worker would be: with other globals, and its sets in another order.
        ExaminerProcess(plan.folder, plan.step_seconds, hash_seed=2) as twin,
    ):
        watched = True
        for seats in plan.counts:
            due = [new_trial(seats, seed) for seed in plan.seeds_at(seats)]
            for trial, counted in _surveyed(child, due):
                seed = trial.seed
                trial.watched = watched
                if seed % 5 == 3:
                    trial.bots, trial.counters = tuple(range(seats // 2 or 1, seats)), counted
                if seed % 5 == 0 and seats > 1 and not game.stand_in:
                    trial.leaves_at = Chance(b"leaver" + match_seed(seed)).roll(2 * seats)
                try:
                    _examine(trial, child, twin, plan.max_moves)
                except Problem as problem:
                    trial.problem = problem
                watched = trial.watched
                yield trial
                if trial.problem and trial.problem.kind in _LAST_KINDS:
                    return


def _surveyed(
    child: ExaminerProcess, trials: list[Trial]
) -> Iterator[tuple[Trial, dict[str, int]]]:
    """Each trial, once matches with its options have been surveyed, and what they counted.

    Options are public, so a secret that only other options allow is no fair substitute.
    """
    while trials:
        seats, options = trials[0].seats, trials[0].options
        counted = _survey(child, [Trial(seats, n + 1, options) for n in range(SURVEY_MATCHES)])
        yield from ((each, counted) for each in trials if each.options == options)
        if trials := [each for each in trials if each.options != options]:
            child.call(Examiner.forget_samples)


def _survey(child: ExaminerProcess, trials: list[Trial]) -> dict[str, int]:
    """Play a few matches to sample the game's secrets, and return what they counted.

    They are the same whichever seeds are to be examined, so that one seed can be run alone.
    """
    counted: Counter[str] = Counter()

    def take(request: StepRequest) -> StepOutcome:
        outcome = child.call(Examiner.survey, request)
        counted.update(outcome.counted)
        return outcome

    for trial in trials:
        try:
            _play(trial, take, SURVEY_MOVES // ceil(trial.seats / CROWD) ** 2 or 1)
        except Problem as problem:
            if problem.kind == Kind.STUCK:
                break
    return dict(counted)


def _examine(trial: Trial, child: ExaminerProcess, twin: ExaminerProcess, max_moves: int) -> None:
    last: Position | None = None
    if trial.watched:
        twin.call(Examiner.begin_watching, child.call(Examiner.samples, trial.seats))

    def take(request: StepRequest) -> StepOutcome:
        nonlocal last
        if trial.skimmed and last and not _stands_out(request, last):
            outcome = child.call(Examiner.glance, request)
        else:
            outcome = _examine_step(trial, child, twin, request)
        last = outcome.position
        return outcome

    if not _play(trial, take, max_moves):
        wakes = sum(cue.move == WAKES for cue in trial.moves)
        child.call(Examiner.blame_endless, len(trial.moves), wakes)


def _stands_out(request: StepRequest, before: Position) -> bool:
    """Whether a step in a crowd is more than one answer among many, or is the sample of those."""
    is_answer = request.seat in before.acting and len(before.acting) > 1
    return not is_answer or not request.number % (request.seats // CLOSE_LOOKS)


def _examine_step(
    trial: Trial, child: ExaminerProcess, twin: ExaminerProcess, request: StepRequest
) -> StepOutcome:
    outcome = child.call(Examiner.step, request)
    if outcome.objection:
        return outcome
    if request.number:
        trial.moves[-1] = trial.moves[-1]._replace(move=outcome.move)
    twin.call(Examiner.replay, request, outcome)
    trial.revealing |= child.call(Examiner.examine, request, outcome)
    trial.has_secrets = trial.has_secrets or bool(secrets_in(outcome.position.state))
    trial.has_secret_turns = trial.has_secret_turns or outcome.position.concealed
    if not trial.skimmed:
        _watch(trial, twin, request, outcome)
    _note_moves(trial, request, outcome.position)
    return outcome


def _watch(trial: Trial, twin: ExaminerProcess, request: StepRequest, outcome: StepOutcome) -> None:
    """In the twin, which can be lost at no cost if a made-up state sends the game into a loop."""
    try:
        watched = twin.call(Examiner.watch, request, outcome) if trial.watched else None
    except Problem as problem:
        watched, trial.watched = None, problem.kind != Kind.STUCK
    if not watched:
        trial.hurried_steps += 1
        return
    for finding in watched.findings:
        trial.findings.setdefault((finding.kind, finding.stack), (finding, request.number))
    trial.unseen_chance |= watched.unseen_chance
    trial.hurried_steps += watched.hurried


def _note_moves(trial: Trial, request: StepRequest, position: Position) -> None:
    # A card that nobody could play while they held it is no slip of the pen.
    values = (each.hidden.value for each in secrets_in(position.state))
    trial.legal.update(encode_move(value) for value in values if isinstance(value, str))
    for seat in range(0 if position.result else request.seats):
        trial.legal.update(map(bytes, msgpack.decode(position.moves[seat], type=list[Raw])))
        inputs = msgpack.decode(position.inputs_of(seat), type=list[Input])
        trial.legal.update(any_typed_move(each.key) for each in inputs)
        trial.legal.update(picks_on_offer(inputs))
        for move in drawn_moves(position.views[seat]):
            trial.drawn.setdefault(move, (request, seat))


def _play(trial: Trial, take: Callable[[StepRequest], StepOutcome], max_moves: int) -> bool:
    """Play a match, and return whether it came to an end."""
    seed = match_seed(trial.seed)
    setup = StepRequest(
        trial.seats, seed, 0, 0, bots=trial.bots, counters=trial.counters, options=trial.options
    )
    director = Director(
        setup,
        Chance(b"players" + seed),
        counts=trial.counts,
        leaves_at=trial.leaves_at,
        ignored=IGNORED_COUNTDOWNS if trial.seed % 5 == 4 else 0,
    )
    trial.moves = director.cues

    def choose(position: Position, seat: int, chance: Chance) -> bytes | None:
        # Chance finds the odd corners, and a bot the late game. Bots alone might never stop.
        by_bot = (trial.seed % 2 == 0 or len(trial.moves) > RANDOM_MOVES) and chance.below(4) > 0
        return None if by_bot else _random_move(position, seat, chance)

    for _ in director.play(take, choose, max_moves):
        pass
    return director.ended


def _random_move(position: Position, seat: int, chance: Chance) -> bytes:
    while True:
        move = any_move(position, seat, chance)
        # A match in which people kept starting again would never end.
        if not asks_first(position.views[seat], move) or chance.below(CONFIRMED_ONE_IN) == 0:
            return move
