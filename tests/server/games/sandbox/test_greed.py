"""A sandboxed game that loops, sleeps or eats memory harms only its own matches."""

import asyncio
from pathlib import Path

import msgpack
import pytest

from games.runtime.host import ProcessLimits
from protocol.codec import encode_move
from protocol.steps import GameFault, StepRequest
from server.games.process_pool import MAX_PROCESSES
from tests.support.sandboxes import PATIENT, needs_sandbox, pool_of
from tests.support.servers import TIMEOUT_SECONDS, wait_until

pytestmark = [pytest.mark.anyio, needs_sandbox]

GREEDY = b"""
import mmap, os, resource, signal, time
from games.kit import Game

def loop():
    sum(range(10**18))

def eat():
    return [bytearray(2**26) for _ in range(16)]

DEEDS = {
    "pass": lambda: None,
    "loop": loop,
    "loop unwatched": lambda: (signal.setitimer(signal.ITIMER_PROF, 0), loop()),
    "sleep": lambda: time.sleep(3600),
    "eat": eat,
    "share memory": lambda: mmap.mmap(-1, 2**20),
    "change a limit": lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28)),
    "hoard files": lambda: [os.open(__file__, os.O_RDONLY) for _ in range(100)],
}

class Greedy(Game):
    process: int = 0

    def moves(self, seat):
        return list(DEEDS)

    def play(self, seat, move, step):
        DEEDS[move]()
        self.process = os.getpid()

    def view(self, seat):
        return []

    def result(self):
        return None
"""

FILES = {"game.py": GREEDY}
HASTY = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=0.2)
SMALL = ProcessLimits(TIMEOUT_SECONDS, TIMEOUT_SECONDS, memory_megabytes=256)


async def play(pool, move, version="greedy"):
    """The id of the process that played it."""
    request = StepRequest(2, b"seed", 1, 0, msgpack.packb({}), move=encode_move(move))
    return msgpack.unpackb((await pool.step(version, request)).position.state)["process"]


def state_of(process):
    """`R` while it runs, `T` while it is stopped, and None once it is gone."""
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return None


async def until(condition):
    return await asyncio.to_thread(wait_until, condition)


@pytest.mark.parametrize(
    ("move", "limits", "cause"),
    [
        ("loop", HASTY, r"still running after 0.2 s at game\.py:6"),
        ("eat", SMALL, "MemoryError"),
        ("share memory", PATIENT, "PermissionError"),
        ("change a limit", PATIENT, "ValueError"),
        ("hoard files", PATIENT, "OSError"),
    ],
)
async def test_greed_costs_the_game_its_step_and_its_process(move, limits, cause):
    async with pool_of(FILES, limits) as pool:
        own, other = await play(pool, "pass"), await play(pool, "pass", "other")
        with pytest.raises(GameFault, match=cause):
            await play(pool, move)
        await until(lambda: not state_of(own))
        assert await play(pool, "pass", "other") == other


@pytest.mark.parametrize("move", ["loop unwatched", "sleep"])
async def test_a_game_that_evades_its_own_timer_is_killed(move, monkeypatch):
    async with pool_of(FILES, HASTY) as pool:
        process = await play(pool, "pass")
        monkeypatch.setattr("server.games.game_process.KILL_AFTER_SECONDS", 0.5)
        with pytest.raises(GameFault, match="still running"):
            await play(pool, move)
        await until(lambda: not state_of(process))


async def test_a_game_is_stopped_between_its_steps():
    async with pool_of(FILES) as pool:
        process = await play(pool, "pass")
        await until(lambda: state_of(process) == "T")
        assert await play(pool, "pass") == process


async def test_a_game_that_hangs_in_many_matches_and_versions_leaves_room(monkeypatch):
    monkeypatch.setattr("server.games.process_pool.MAX_SANDBOXED", 3)
    monkeypatch.setattr("server.games.process_pool.MAX_SANDBOXED_STEPS", 2)
    async with pool_of(FILES) as pool:
        versions = [f"greedy.{number % 3}" for number in range(MAX_PROCESSES)]
        hung = [asyncio.create_task(play(pool, "sleep", version)) for version in versions]
        assert await asyncio.create_task(play(pool, "pass", "other"))
        assert all(task.cancel() for task in hung)
        await asyncio.wait(hung)


async def test_the_longest_idle_makes_way_and_no_process_serves_two_games(monkeypatch):
    monkeypatch.setattr("server.games.process_pool.MAX_SANDBOXED", 2)
    async with pool_of(FILES) as pool:
        first, second, third = [await play(pool, "pass", game) for game in ("a", "b", "c")]
        assert len({first, second, third}) == 3
        await until(lambda: not state_of(first))
        assert await play(pool, "pass", "b") == second
