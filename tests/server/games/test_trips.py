"""Many steps go to a child at once, and each fares as it would have alone."""

import asyncio

import pytest
from msgspec import msgpack

from games.runtime.host import TRIP_SECONDS, ProcessLimits
from protocol.codec import encode_move
from protocol.steps import GameFault, StepRequest
from server.games import trips
from server.games.game_process import GameProcess
from tests.support.sandboxes import PATIENT, needs_sandbox, pool_of
from tests.support.servers import TIMEOUT_SECONDS, wait_until

pytestmark = pytest.mark.anyio

COUNTING = f"""
import os, time
from games.kit import Game, Text

DEEDS = {{
    "pass": lambda: None,
    "think": lambda: time.sleep({2 * TRIP_SECONDS}),
    "raise": lambda: 1 / 0,
    "eat": lambda: bytearray(2**30),
    "die": lambda: os._exit(0),
    "loop": lambda: sum(range(10**18)),
    "sleep": lambda: time.sleep(3600),
}}

class Counting(Game):
    count: int

    def moves(self, seat):
        return list(DEEDS)

    def play(self, seat, move, step):
        self.count += 1
        DEEDS[move]()

    def view(self, seat):
        return [Text("Counted")]

    def result(self):
        return None
"""
FILES = {"game.py": COUNTING.encode()}
HASTY = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=0.2)
SANDBOXED = pytest.param("uploaded", marks=needs_sandbox)


@pytest.fixture
def sizes(monkeypatch):
    """How many steps each trip has set out with."""
    sizes, take_steps = [], GameProcess.take_steps

    def counted(child, requests, outcomes):
        sizes.append(len(requests))
        return take_steps(child, requests, outcomes)

    monkeypatch.setattr(GameProcess, "take_steps", counted)
    return sizes


def play_at_once(pool, moves, version="bare", padding=b""):
    """A task for each move, which adds one to a count that begins at its own place in the list."""

    async def play(count, move):
        state = msgpack.encode({"count": count, "padding": padding})
        outcome = await pool.step(
            version, StepRequest(2, b"seed", 1, 0, state, 0, encode_move(move))
        )
        return msgpack.decode(outcome.position.state)["count"]

    return [asyncio.create_task(play(*each)) for each in enumerate(moves)]


async def test_a_burst_goes_in_one_trip_and_each_step_gets_its_own_outcome(sizes):
    async with pool_of(FILES) as pool:
        assert await asyncio.gather(*play_at_once(pool, ["pass"] * 50)) == [*range(1, 51)]
    assert sizes[0] == 50


async def test_a_trip_holds_only_so_much_state(sizes):
    async with pool_of(FILES) as pool:
        steps = play_at_once(pool, ["pass"] * 3, padding=bytes(trips.MAX_STATE_BYTES // 2))
        assert await asyncio.gather(*steps) == [1, 2, 3]
    assert max(sizes) == 2


async def test_a_slow_games_steps_go_one_at_a_time_until_it_is_quick_again(sizes):
    async with pool_of(FILES) as pool:
        assert await asyncio.gather(*play_at_once(pool, ["think"] * 3)) == [1, 2, 3]
        assert sizes == [3, 1, 1]
        await asyncio.gather(*play_at_once(pool, ["pass"] * 50))
    assert max(sizes) > 3


@pytest.mark.parametrize(
    ("version", "move", "cause"),
    [
        ("bare", "raise", "ZeroDivisionError"),
        ("bare", "die", "ended its process"),
        pytest.param("uploaded", "eat", "MemoryError", marks=needs_sandbox),
        pytest.param("uploaded", "loop", "still running after 0.2 s", marks=needs_sandbox),
    ],
)
async def test_a_fault_falls_on_its_own_step_alone(version, move, cause):
    async with pool_of(FILES, HASTY if move == "loop" else PATIENT) as pool:
        before, faulty, after = play_at_once(pool, ["pass", move, "pass"], version)
        with pytest.raises(GameFault, match=cause):
            await faulty
        assert (await before, await after) == (1, 3)


@pytest.mark.parametrize("version", ["bare", SANDBOXED])
async def test_no_step_waits_for_one_of_its_trip_that_hangs(version):
    async with pool_of(FILES) as pool:
        before, hung, after = play_at_once(pool, ["pass", "sleep", "pass"], version)
        assert (await before, await after) == (1, 3)
        assert hung.cancel()


async def test_a_step_that_is_cancelled_leaves_the_rest_of_its_trip_alone():
    async with pool_of(FILES) as pool:
        unwanted, wanted = play_at_once(pool, ["pass", "pass"])
        await asyncio.to_thread(wait_until, lambda: pool._all)
        unwanted.cancel()
        assert await wanted == 2


async def test_a_game_that_does_not_load_fails_every_step():
    async with pool_of({"game.py": b"1 / 0"}) as pool:
        errors = await asyncio.gather(*play_at_once(pool, ["pass"] * 3), return_exceptions=True)
    assert ["ZeroDivisionError" in str(error) for error in errors] == [True] * 3
