"""Moves at other tables, while a large Swiss round is paired, started and sent to its phones."""

import socket
from contextlib import ExitStack
from functools import partial
from time import perf_counter

from tests.bench import floods
from tests.bench.aged import ROOMS, moves_during
from tests.bench.rounds import in_rounds
from tests.bench.stage import Stage
from tests.support.clients import Organizer
from tests.support.servers import TIMEOUT_SECONDS


def pairing(options, report):
    with Stage("tableside", options) as stage:
        stage.push(stage.server.clients)
        organizer = Organizer(stage.server)
        tables = options.entrants // 2
        room = organizer.open_event(tables=tables, rounds="swiss")["room"]["code"]
        tokens = [_join(stage.server, room, number) for number in range(options.entrants)]
        stage.ask("seat", rooms=min(options.rooms, ROOMS))
        stage.ask("play", seconds=options.warm_up)
        got = in_rounds(options, partial(_one_round, stage, organizer, room, tokens))
    during, usual, players = got["during"], got["usual"], f"{options.entrants} players"
    measure = f"move while a round of {players} is made"
    report.compare(f"Median {measure}", "ms", during["p50"], "usual", usual["p50"], "at most", 2)
    report.compare(
        f"Slowest {measure}", "ms", during["slowest"], "usual p99", usual["p99"], "at most", 3
    )
    row = [players, during["seconds"], during["p99"], usual["p99"]]
    report.detail("Next round", ["For", "Seconds", "p99 ms meanwhile", "Usual p99 ms"], [row])


def _join(server, room, number):
    seat = {"name": f"Player {number}", "someone_else": True}
    return Organizer(server).api("POST", f"/tables/{room}/seat", **seat)["token"]


def _one_round(stage, organizer, room, tokens):
    made = {}

    def next_round():
        began = perf_counter()
        made.update(organizer.steer("POST", "/rounds"), seconds=perf_counter() - began)

    with ExitStack() as phones:
        for phone in [
            _watch(phones, stage.server.port, each, f"entrant:{room}") for each in tokens
        ]:
            _await_snapshot(phone)
        got = moves_during(stage, next_round)
    path = f"/rounds/{made['round']}"
    organizer.steer("POST", f"{path}/end")
    for group in made["groups"]:
        result = f"{path}/groups/{group['group']}/result"
        organizer.steer("PUT", result, kind="won", winners=group["players"][:1])
    got["during"]["seconds"] = made["seconds"]
    return got


def _watch(phones, port, token, topic):
    """A socket that reads only its first snapshot, and so takes nothing from the load."""
    phone = phones.enter_context(socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS))
    phone.sendall(floods.upgrade(token))
    assert b" 101 " in phone.recv(4096)
    phone.sendall(floods.frame("watch", topic=topic))
    return phone


def _await_snapshot(phone):
    received = b""
    while b"standings" not in received:
        received += (more := phone.recv(4096))
        assert more, received
