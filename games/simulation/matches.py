"""The matches of a simulation, and how one is played. No view is drawn, since nobody looks."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from games.autoplay.director import Director, move_limit
from games.checks.rules import clock, playing, turns
from games.kit import Chance, Game
from games.runtime import engine, positions, results
from protocol.codec import encode, encode_move
from protocol.options import Options
from protocol.steps import WAKES, Result, StepRequest
from protocol.tallies import TallyMark


class Fixture(NamedTuple):
    """One match. With the game and the plan's seed, this decides all that happens in it."""

    seats: int
    options: Options
    number: int


class SimulationPlan(NamedTuple):
    folder: Path
    counts: Sequence[int]
    variants: Sequence[Options]
    matches: int
    """At each player count, in each variant."""
    seed: int
    max_moves: int
    step_seconds: float

    @property
    def size(self) -> int:
        return len(self.counts) * len(self.variants) * self.matches

    def fixtures(self) -> Iterator[Fixture]:
        for seats in self.counts:
            for options in self.variants:
                for number in range(1, self.matches + 1):
                    yield Fixture(seats, options, number)


class SimulatedMatch(NamedTuple):
    result: Result
    moves: int
    marks: list[TallyMark]


def play(
    rules: type[Game], plan: SimulationPlan, fixture: Fixture, before_step: Callable[[], None]
) -> SimulatedMatch:
    """Bots play every seat, as stand-ins do. Raises `Flaw`, or whatever the game raises."""
    seats, seed = fixture.seats, encode_move([plan.seed, fixture])
    setup = StepRequest(seats, seed, 0, 0, options=fixture.options)
    director = Director(setup, Chance(b"order" + seed), punctual=True)
    limit = move_limit(plan.max_moves, seats)
    before_step()
    step = engine.step_for(setup)
    game = rules.setup(seats, step)
    marks = step.marks
    for number in range(1, limit + 2):
        # Stored and read back as on a server, or a move could change one of the game's constants.
        game = msgpack.decode(encode(game), type=rules)
        if (result := game.result()) is not None:
            turns.check_result(game, seats)
            return SimulatedMatch(results.checked(result, seats), number - 1, marks)
        acting = [seat for seat in range(seats) if positions.may_act(game, seat)]
        wakes_at = clock.wakes_at(game)
        if not acting and wakes_at is None:
            raise turns.dead_end(rules)
        before_step()
        request = director.next(acting, wakes_at)
        playing.play(game, request, step := engine.step_for(request))
        marks += step.marks
    raise turns.endless(rules, limit, sum(cue.move == WAKES for cue in director.cues[:limit]))
