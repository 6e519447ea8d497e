"""One fault at a time, at the worst moment for it."""

import asyncio
import os
import signal
import socket
import sys
import time

import pytest

from games.runtime.host import ProcessLimits
from protocol.steps import StepRequest
from server.games.game_process import GameProcess
from tests.faults.checker import rules
from tests.faults.cluster import LEDGER, Cluster, entries
from tests.support.clients import Organizer, Phone, refusal
from tests.support.servers import TIMEOUT_SECONDS, Server

DOOMED = """
import os, signal
from server.cli import main
from state.redis_store import RedisStore

honest = RedisStore.commit
before, after = [{before}], [{after}]

async def commit(store, batch):
    moves = [n for n, each in enumerate(batch) if each.appends]
    if moves and before:
        os.kill(os.getpid(), before.pop())
    outcome = await honest(store, batch)
    if after and any(outcome.accepted[n] for n in moves):
        os.kill(os.getpid(), after.pop())
    return outcome

RedisStore.commit = commit
main()
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster
    assert "Traceback" not in cluster.log


def doomed(cluster, directory, before="", after=""):
    """A third worker, which signals itself just before or just after it commits its first move."""
    worker = Server(directory, redis_url=cluster.redis.url)
    worker.command = (sys.executable, "-c", DOOMED.format(before=before, after=after))
    return worker


def seated(*workers):
    table = Organizer(workers[0]).open_table("ledger")
    phones = [Phone(worker).sit(table, f"Player {n}") for n, worker in enumerate(workers)]
    for phone in phones:
        phone.wait_for(lambda state: state["moves"])
    return phones


def a_move(phone, move):
    return {"id": "the move", "group": phone.group, "turn": phone.wait_for()["turn"], "move": move}


def elsewhere(phone, worker):
    again = Phone(worker, phone.token)
    again.group = phone.group
    again.watch(f"group:{phone.group}")
    return again


@pytest.mark.parametrize(("moment", "made"), [("before", []), ("after", ["0:7"])])
def test_a_move_whose_worker_is_killed_at_the_commit_is_made_once(cluster, tmp_path, moment, made):
    with doomed(cluster, tmp_path, **{moment: "signal.SIGKILL"}) as worker:
        ada, ben = seated(worker, cluster.workers[0])
        move = a_move(ada, 7)
        ada.send(type="move", **move)
        assert worker.process.wait(TIMEOUT_SECONDS) == -signal.SIGKILL
    ada = elsewhere(ada, cluster.workers[1])
    assert entries(ada.wait_for()) == made
    ada.command("move", **move)
    assert entries(ben.move(1)) == ["0:7", "1:1"]


def test_a_worker_frozen_with_a_write_in_hand_cannot_undo_what_came_after(cluster, tmp_path):
    with doomed(cluster, tmp_path, before="signal.SIGSTOP") as worker:
        sleeper, ben = seated(worker, cluster.workers[0])
        sleeper.send(type="move", **a_move(sleeper, 7))
        os.waitpid(worker.process.pid, os.WUNTRACED)
        try:
            elsewhere(sleeper, cluster.workers[1]).move("done")
            finished = ben.move("done")
        finally:
            worker.process.send_signal(signal.SIGCONT)
        reply = sleeper.receive_until(lambda frame: frame.get("id") == "the move")
        assert reply["code"] == "illegal_move"
        for state in sleeper.wait_for(lambda s: s["result"]), ben.watch(f"group:{ben.group}"):
            assert (state["result"], entries(state)) == (finished["result"], ["0:done", "1:done"])


@pytest.mark.anyio
async def test_a_game_is_not_blamed_for_the_time_that_its_worker_was_frozen(monkeypatch):
    class Freezing(GameProcess):
        def _receive(self, *arguments):
            # Holds up the event loop, as a freeze would, for longer than the step may take.
            loop.call_soon_threadsafe(time.sleep, frozen_for)
            return super()._receive(*arguments)

    loop, frozen_for = asyncio.get_running_loop(), 0
    child = Freezing(ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=1))
    try:
        await child.load({"game.py": (LEDGER / "game.py").read_bytes()})
        monkeypatch.setattr("server.games.game_process.KILL_AFTER_SECONDS", 1)
        frozen_for = 2.5
        assert (await child.step(StepRequest(2, b"seed", 0, 0))).position.acting == (0, 1)
    finally:
        await child.end()


def test_everyone_catches_up_with_a_move_made_while_pubsub_was_cut(cluster):
    ada, ben = seated(*cluster.workers)
    with cluster.pubsub_cut():
        assert cluster.tell_redis("CLIENT LIST TYPE pubsub") == b""
        ada.move(1)
    ben.wait_for(lambda state: entries(state) == ["0:1"])


def test_everyone_catches_up_even_if_pubsub_stays_cut(cluster):
    ada, ben = seated(*cluster.workers)
    with cluster.pubsub_cut():
        ada.move(1)
        ben.wait_for(lambda state: entries(state) == ["0:1"])


def test_a_full_redis_refuses_for_now_and_leaves_nothing_half_done(cluster):
    ada, ben = seated(*cluster.workers)
    move, table, late = a_move(ada, 7), ada.wait_for()["table"], Phone(cluster.workers[0])
    with cluster.redis_full():
        assert refusal(ada.command, "move", **move).code == "unavailable"
        refused = refusal(late.sit, table, "Cy")
        assert (refused.status, refused.code) == (503, "unavailable")
        assert entries(late.watch(f"group:{ada.group}")) == []
    ada.command("move", **move)
    assert entries(ben.move(1)) == ["0:7", "1:1"]
    assert len(late.sit(table, "Cy").wait_for()["seats"]) == 1


def test_a_snapshot_is_of_one_moment_even_if_pubsub_is_cut(tmp_path):
    with Cluster(tmp_path) as cluster:
        here, there = cluster.workers
        organizer = Organizer(here)
        one, two = (each["code"] for each in organizer.open_event("ledger", 3, 2)["tables"])
        ada = Phone(here).api("POST", f"/tables/{one}/seat", name="Ada")["token"]
        organizer.watch(topic := f"event:{organizer.code}")
        with cluster.pubsub_cut():
            Phone(there, ada).api("POST", f"/tables/{two}/seat")
            Phone(here).api("POST", f"/tables/{two}/seat", name="Ben")
            organizer.wait_for(lambda state: "Ben" in str(state), topic)
        assert [f for frame in organizer.snapshots(topic) for f in rules.check_frame(frame)] == []


def test_a_socket_that_is_closed_before_its_handshake_is_answered_is_no_error(tmp_path):
    upgrade = (
        b"GET /ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Sec-WebSocket-Protocol: tableside.v1\r\n\r\n"
    )
    with Server(tmp_path) as server:
        server.process.send_signal(signal.SIGSTOP)
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", server.port)) as impatient:
                impatient.sendall(upgrade)
        server.process.send_signal(signal.SIGCONT)
        Phone(server).watch(f"table:{Organizer(server).open_table()}")
    assert '"level": "error"' not in server.log
