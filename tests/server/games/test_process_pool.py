import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
from msgspec import msgpack

from games.runtime import folder
from games.runtime.host import ProcessLimits
from protocol.codec import encode_move
from protocol.steps import GameFault, StepRequest
from server.games.process_pool import FAST_SLOTS, ProcessPool
from tests.support.clients import Organizer, Phone, refusal
from tests.support.game_repos import GAME, write_game
from tests.support.sandboxes import trusted
from tests.support.servers import ADMIN_TOKEN, TIMEOUT_SECONDS, Server, wait_until

pytestmark = pytest.mark.anyio
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")

UNRULY = """
import faulthandler, os, signal, sys
from pathlib import Path
from games.kit import Game, Text, won

def loop():
    if mark := Path(__file__).with_name("mark").read_text():
        Path(mark).write_text(str(os.getpid()))
    sum(range(10**18))

def stop_the_watchdog():
    faulthandler.cancel_dump_traceback_later()
    if sys.platform != "win32":
        signal.alarm(0)

def shout():
    while True:
        print("ace of spades")

DEEDS = {
    "pass": lambda game: print("ace of spades", flush=True),
    "raise": lambda game: {}["ace of spades"],
    "loop": lambda game: loop(),
    "loop unwatched": lambda game: (stop_the_watchdog(), loop()),
    "shout": lambda game: shout(),
    "eat": lambda game: bytearray(2**30),
    "exit": lambda game: sys.exit("ace of spades"),
    "die": lambda game: os._exit(0),
    "ask": lambda game: input(),
    "swell": lambda game: setattr(game, "size", 2**20),
    "crown": lambda game: setattr(game, "winner", "ace of spades"),
    "tell": lambda game: setattr(game, "told", [*os.environ.values(), *set("abcdefghij")]),
}

class Unruly(Game):
    played: int = 0
    process: int = 0
    size: int = 1
    winner: str = ""
    told: list[str] = []

    @classmethod
    def setup(cls, seats, step):
        return cls()

    def moves(self, seat):
        return list(DEEDS)

    def play(self, seat, move, step):
        DEEDS[move](self)
        self.played += 1
        self.process = os.getpid()

    def view(self, seat):
        return [Text(f"{self.played} played"), Text("." * self.size)]

    def result(self):
        return won(self.winner) if self.winner else None
"""

PATIENT = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=TIMEOUT_SECONDS)
HASTY = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=1)


@asynccontextmanager
async def unruly(limits=PATIENT, mark="", **options):
    """A pool whose every version is the game above. A loop writes its process's id to `mark`."""

    async def files_of(version):
        return {"game.py": UNRULY.encode(), "mark": str(mark).encode()}

    pool = ProcessPool(files_of, trusted, limits, **options)
    try:
        yield pool
    finally:
        await pool.close()


async def play(pool, move):
    """The state after this move."""
    request = StepRequest(2, b"seed", 1, 0, state=msgpack.encode({}), move=encode_move(move))
    return msgpack.decode((await pool.step("unruly", request)).position.state)


async def until(condition):
    return await asyncio.to_thread(wait_until, condition)


def is_running(process):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def marked(mark):
    return mark.exists() and mark.read_text()


@pytest.mark.parametrize(
    ("move", "limits", "cause"),
    [
        ("raise", PATIENT, r"KeyError at game.py:\d+"),
        ("loop", HASTY, "still running after 1 s at game.py:9"),
        ("loop unwatched", HASTY, "still running after 1 s"),
        ("shout", HASTY, "still running after 1 s"),
        pytest.param("eat", PATIENT, "MemoryError", marks=on_linux),
        ("exit", PATIENT, "SystemExit"),
        ("die", PATIENT, "ended its process"),
        ("ask", PATIENT, "EOFError"),
        ("swell", PATIENT, "more than 1 MiB"),
        ("crown", PATIENT, "BadResult"),
    ],
)
async def test_a_fault_costs_one_step_and_one_child(move, limits, cause, monkeypatch, capfd):
    monkeypatch.setattr("server.games.game_process.KILL_AFTER_SECONDS", 1)
    async with unruly(limits) as pool:
        first = await play(pool, "pass")
        assert await play(pool, "pass") == first
        with pytest.raises(GameFault, match=cause) as caught:
            await play(pool, move)
        assert (await play(pool, "pass"))["process"] != first["process"]
    assert "spades" not in f"{caught.value} {capfd.readouterr()}"


@on_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_that_is_meant_for_the_server_is_no_fault(stop):
    async with unruly() as pool:
        first = await play(pool, "pass")
        os.kill(first["process"], stop)
        assert await play(pool, "pass") == first


@on_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_nor_is_one_that_comes_while_the_child_is_starting(monkeypatch, stop):
    def start_and_signal(*arguments, **options):
        child = subprocess.Popen(*arguments, **options)
        child.send_signal(stop)
        return child

    monkeypatch.setattr("server.games.game_process.Popen", start_and_signal)
    async with unruly() as pool:
        assert (await play(pool, "pass"))["played"] == 1


async def test_loops_in_every_fast_slot_hold_up_no_other_table():
    async with unruly() as pool:
        loops = [asyncio.create_task(play(pool, "loop")) for _ in range(FAST_SLOTS)]
        assert (await asyncio.create_task(play(pool, "pass")))["played"] == 1
        assert all(loop.cancel() for loop in loops)
        await asyncio.wait(loops)


async def test_a_burst_shares_a_few_children(monkeypatch):
    monkeypatch.setattr("server.games.process_pool.SLOT_SECONDS", TIMEOUT_SECONDS)
    async with unruly() as pool:
        states = await asyncio.gather(*(play(pool, "pass") for _ in range(200)))
    assert len({state["process"] for state in states}) <= FAST_SLOTS


async def test_children_get_no_secrets_and_agree_on_the_order_of_a_set(monkeypatch):
    monkeypatch.setenv("TABLESIDE_ADMIN_TOKEN", "private")
    monkeypatch.setenv("ANY_OTHER_KEY", "private")
    async with unruly() as one, unruly() as other:
        told = (await play(one, "tell"))["told"]
        assert told == (await play(other, "tell"))["told"]
    assert os.environ["PATH"] in told
    assert "private" not in told


@on_linux
async def test_an_idle_child_is_ended_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    async with unruly(idle_seconds=0) as pool:
        process = (await play(pool, "pass"))["process"]
        await until(lambda: not is_running(process) and not any(tmp_path.iterdir()))
        assert (await play(pool, "pass"))["process"] != process


@on_linux
async def test_a_child_that_died_while_idle_costs_no_step():
    async with unruly() as pool:
        process = (await play(pool, "pass"))["process"]
        os.kill(process, signal.SIGKILL)
        await until(lambda: not is_running(process))
        assert (await play(pool, "pass"))["process"] != process


@on_linux
async def test_a_step_that_nobody_waits_for_is_killed(tmp_path):
    async with unruly(mark=tmp_path / "mark") as pool:
        loop = asyncio.create_task(play(pool, "loop"))
        process = await until(lambda: marked(tmp_path / "mark"))
        assert is_running(process)
        loop.cancel()
        await until(lambda: not is_running(process))


async def test_the_smoke_test_names_the_line_of_a_loop_on_import():
    async with unruly(ProcessLimits(load_seconds=1)) as pool:
        with pytest.raises(folder.BadFolder, match=r"game\.py:2: the game was still running"):
            await pool.smoke_test({"game.py": b"\nsum(range(10**18))"}, [2])


async def test_the_smoke_test_sets_up_every_count():
    files = {"game.py": GAME.replace("cls(seats)", "cls(12 // (4 - seats))").encode()}
    async with unruly() as pool:
        await pool.smoke_test(files, [2, 3])
        with pytest.raises(folder.BadFolder, match=r"game\.py:15: ZeroDivision.*\(players: 4\)"):
            await pool.smoke_test(files, [2, 3, 4])


@pytest.fixture
def unruly_server(tmp_path):
    files = {"game.py": UNRULY, "mark": str(tmp_path / "mark")}
    with Server(tmp_path, env={"TMPDIR": str(tmp_path)}) as server:
        source = write_game(tmp_path / "unruly", files)
        server.run("game", "add", source, "--channel", "published")
        yield server


def seated(server, seats=2, organizer=None):
    table = (organizer or Organizer(server)).open_table("unruly", seats)
    phones = [Phone(server).sit(table, f"Player {seat}") for seat in range(seats)]
    for phone in phones:
        phone.wait_for(lambda state: state["phase"] == "playing")
    return phones


def send_move(phone, move, id):
    phone.send(type="move", id=id, group=phone.group, turn=phone.wait_for()["turn"], move=move)


def test_a_fault_is_told_and_keeps_the_last_good_state_while_others_play(unruly_server, tmp_path):
    organizer = Organizer(unruly_server)
    (unlucky, partner), (other, _) = seated(unruly_server, 2, organizer), seated(unruly_server)
    before = partner.wait_for()
    assert refusal(unlucky.move, "raise").code == "game_fault"
    assert partner.wait_for(lambda state: state["faulted"]) == before | {"faulted": True}
    assert organizer.event()["tables"][0]["playing"][0]["faulted"]
    assert not unlucky.move("pass")["faulted"]

    send_move(unlucky, "loop", id="looping")
    wait_until(lambda: marked(tmp_path / "mark"))
    assert "1 played" in str(other.move("pass"))
    assert unlucky.receive_until(lambda frame: frame.get("id") == "looping")["code"] == "game_fault"
    for move in ("exit", "die", "swell"):
        assert refusal(unlucky.move, move).code == "game_fault"
    assert "2 played" in str(unlucky.move("pass"))
    assert unruly_server.log.count("game fault") == 5
    assert "spades" not in unruly_server.log + unruly_server.output


def test_moves_made_at_once_are_each_played_once(unruly_server):
    phones = seated(unruly_server, seats=4)
    for phone in phones:
        send_move(phone, "pass", id="together")
    for phone in phones:
        assert phone.receive_until(lambda frame: frame.get("id") == "together")["type"] == "ok"
    assert "4 played" in str(phones[0].watch(f"group:{phones[0].group}"))


@on_linux
def test_no_child_outlives_a_killed_server(unruly_server, tmp_path):
    (looping, _), (other, _) = seated(unruly_server), seated(unruly_server)
    send_move(looping, "loop", id="looping")
    looper = wait_until(lambda: marked(tmp_path / "mark"))
    other.move("pass")
    assert ADMIN_TOKEN not in Path(f"/proc/{looper}/environ").read_text()
    server = unruly_server.process
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    assert {looper} < set(children)

    # Not `Server.kill`, which would kill the children for it.
    server.kill()
    wait_until(lambda: not any(map(is_running, children)))
