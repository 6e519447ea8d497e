"""A few seconds of play by bots, to find the faults of a game that has just been uploaded."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import count

from msgspec.structs import replace

from games.runtime.faults import BadFolder
from protocol.options import Options
from protocol.steps import CROWD, WAKES, StepOutcome, StepRequest

PART_SECONDS = 1
"""For setting up, and again for each match. What is not reached by then goes untried."""
MAX_STEPS = 500
"""Of a match. Bots need not finish one, since some games end only when their players say so."""

TakeStep = Callable[[StepRequest], Awaitable[StepOutcome]]


def setup_request(seats: int, options: Options, seed: int = 0) -> StepRequest:
    return StepRequest(seats, seed.to_bytes(32), 0, 0, options=options)


async def play(
    step: TakeStep, counts: Sequence[int], options: Options, clock: Callable[[], float]
) -> None:
    """Set up for each count, and play with the fewest, a middling number and the most."""
    until = clock() + PART_SECONDS
    for seats in counts:
        if clock() < until:
            await step(setup_request(seats, options))
    for seed, seats in enumerate([min(counts), counts[len(counts) // 2], max(counts)], 1):
        await _play_match(step, setup_request(seats, options, seed), clock)


async def _play_match(step: TakeStep, setup: StepRequest, clock: Callable[[], float]) -> None:
    until, request = clock() + PART_SECONDS, setup
    for number in count(1):
        position = (await step(request)).position
        if position.result or number > MAX_STEPS or clock() >= until:
            return
        request = StepRequest(setup.seats, setup.seed, number, request.time, position.state)
        if position.acting:
            seat = position.acting[number % len(position.acting)]
            only_views = (seat,) if setup.seats > CROWD else None
            request = replace(request, seat=seat, only_views=only_views)
        elif position.wakes_at is not None:
            time = max(request.time, position.wakes_at)
            request = replace(request, seat=None, move=WAKES, time=time)
        else:
            cause = f"no seat has a move, and result() is None (players: {setup.seats})"
            raise BadFolder("game.py", None, cause)
