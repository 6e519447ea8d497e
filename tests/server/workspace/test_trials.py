"""What keeps the trials of one worker within bounds."""

import asyncio
from contextlib import ExitStack

import pytest
from msgspec import Raw
from msgspec.structs import replace

from protocol.codec import encode
from protocol.errors import Refusal
from protocol.steps import Position, StepOutcome
from rooms.records import Version
from server.workspace import trials
from server.workspace.trials import Trials

pytestmark = pytest.mark.anyio

VERSION = Version(id="1", game="toy", title="Toy", summary="", counts=(1, 2, 200), added_at=0)


def endless(state=b""):
    async def step(_, request):
        views, moves = [(Raw(encode(each)),) * request.seats for each in ([], ["a"])]
        return StepOutcome(Position(state, views[0], views, moves, (0,), None), encode("a"), ())

    return step


def test_an_account_and_a_worker_have_so_many_trials_and_a_closed_one_makes_room():
    worker = Trials(endless())
    with ExitStack() as stack:
        for _ in range(trials.MAX_TRIALS_OF_ACCOUNT):
            stack.enter_context(worker.open("ada", VERSION))
        with pytest.raises(Refusal, match="You have too many"):
            stack.enter_context(worker.open("ada", VERSION))
        for other in range(trials.MAX_TRIALS - trials.MAX_TRIALS_OF_ACCOUNT):
            stack.enter_context(worker.open(str(other), VERSION))
        with pytest.raises(Refusal, match="Too many games"):
            stack.enter_context(worker.open("ben", VERSION))
    with worker.open("ada", VERSION) as match:
        assert match.game.counts == [1, 2]


@pytest.mark.parametrize(("size", "steps"), [(0, trials.MAX_STEPS), (trials.MAX_BYTES // 4, 5)])
async def test_a_match_ends_at_so_many_steps_or_bytes_and_a_new_one_counts_anew(size, steps):
    with Trials(endless(bytes(size))).open("ada", VERSION) as match:
        for _ in range(2):
            await match.begin()
            for _ in range(steps - 1):
                await match.move(0, None)
            with pytest.raises(Refusal, match="too long"):
                await match.move(0, None)


@pytest.mark.parametrize(("games", "at_once"), [(1, 1), (8, trials.STEPS_AT_ONCE)])
async def test_trials_leave_most_children_to_the_tables(games, at_once):
    running, seen = set(), []

    async def step(version, request):
        running.add(version)
        await asyncio.sleep(0)
        seen.append(len(running))
        running.remove(version)
        return await endless()(version, request)

    worker = Trials(step)

    async def begin(number):
        version = replace(VERSION, id=str(number), game=str(number % games))
        with worker.open(str(number), version) as match:
            await match.begin()

    await asyncio.gather(*map(begin, range(8)))
    assert max(seen) == at_once
