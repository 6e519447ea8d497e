"""The child's program on bare pipes, with no server to watch over it."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from msgspec import msgpack

from games.runtime import host
from games.runtime.engine import take_step
from games.runtime.folder import load_rules
from games.runtime.host import ProcessLimits, Reply
from protocol.steps import StepRequest
from tests.support.game_repos import GAME, write_game
from tests.support.servers import CHECKOUT, TIMEOUT_SECONDS, environment

SETUP = StepRequest(seats=2, seed=b"seed", number=0, time=0)
PATIENT = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=TIMEOUT_SECONDS)


@contextmanager
def hosting(folder, statement="pass"):
    """A host whose game runs this statement as it sets up."""
    game = GAME.replace("return cls(seats)", f"{statement}\n        return cls(seats)")
    with subprocess.Popen(
        [sys.executable, "-m", "games.runtime.host"],
        cwd=write_game(folder, {"game.py": game}),
        env=environment(PYTHONPATH=str(CHECKOUT)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, message):
    host.send(process.stdin, message)
    return msgpack.decode(process.stdout.read(host.next_size(process.stdout)), type=Reply)


def test_a_step_is_what_the_engine_gives_and_a_closed_pipe_ends_the_host(tmp_path):
    linger = "import threading; threading.Thread(target=threading.Event().wait).start()"
    with hosting(tmp_path / "hosted", linger) as process:
        assert ask(process, PATIENT) == Reply()
        expected = take_step(load_rules(write_game(tmp_path / "plain")), SETUP)
        assert ask(process, [SETUP]).outcome == expected
        process.stdin.close()
        assert process.wait(TIMEOUT_SECONDS) == 0


def test_what_a_game_prints_goes_nowhere(tmp_path):
    noise = "import os; print('ace' * 10**6, flush=True); os.write(2, b'ace'); os.write(1, b'ace')"
    with hosting(tmp_path, noise) as process:
        ask(process, PATIENT)
        assert ask(process, [SETUP]).outcome
        assert process.communicate(timeout=TIMEOUT_SECONDS) == (b"", b"")


def test_only_the_cause_of_a_failure_quotes_the_error(tmp_path):
    with hosting(tmp_path, "raise KeyError('ace of spades')") as process:
        ask(process, PATIENT)
        failure = ask(process, [SETUP]).failure
    assert "KeyError" in failure.summary
    assert "ace" not in failure.summary
    assert (failure.file, failure.line) == ("game.py", 15)
    assert failure.cause == "KeyError: 'ace of spades'"


@pytest.mark.parametrize("loop", ["while True: pass", "sum(range(10**18))"])
def test_a_loop_ends_the_host_though_nobody_is_left_to_kill_it(tmp_path, loop):
    with hosting(tmp_path, loop) as process:
        ask(process, ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=0.1))
        host.send(process.stdin, [SETUP])
        for pipe in (process.stdin, process.stdout, process.stderr):
            pipe.close()
        assert process.wait(TIMEOUT_SECONDS) != 0
