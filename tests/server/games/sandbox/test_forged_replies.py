"""A game shares its process with the engine, so it can write anything to the worker's pipe."""

import asyncio

import pytest

from protocol.steps import GameFault
from server.games.playouts import setup_request
from tests.support.game_repos import GAME
from tests.support.sandboxes import needs_sandbox, pool_of

pytestmark = [pytest.mark.anyio, needs_sandbox]

FORGER = """
import __main__ as host
from msgspec import Raw
from msgspec.structs import replace

def forge(pipe, reply):
    def send(message):
        host.send_encoded(pipe, message if isinstance(message, bytes) else host.encode(message))

    def showing(view):
        position = replace(reply.outcome.position, public_view=Raw(host.encode(view)))
        return replace(reply, outcome=replace(reply.outcome, position=position))

    FORGERY if reply.outcome else send(reply)

host.send = forge
"""


def forging(forgery):
    return pool_of({"game.py": (GAME + FORGER.replace("FORGERY", forgery)).encode()})


async def fault_of(pool):
    with pytest.raises(GameFault) as caught:
        await pool.step("uploaded", setup_request(2, {}))
    return caught.value


async def test_a_forgery_that_the_engine_could_have_sent_is_taken():
    async with forging("send(showing([Text('Forged')]))") as pool:
        outcome = await pool.step("uploaded", setup_request(2, {}))
    assert b"Forged" in bytes(outcome.position.public_view)


@pytest.mark.parametrize(
    ("forgery", "cause"),
    [
        (r"send(b'\xc1 not msgpack')", "is not valid"),
        (r"send(b'\x81\xa7outcome\xdd\xff\xff\xff\xff')", "is not valid"),
        (r"send(b'\x81\xa1x' + b'\x91' * 100_000 + b'\xc0')", "is not valid"),
        (r"(pipe.write(b'\xff' * 4), pipe.flush())", "more than 1 MiB"),
        ("send(host.Reply(unconfined='run me bare'))", "out of turn"),
        ("send(replace(reply, answers=1))", "out of turn"),
        ("send(showing([{'kind': 'script'}]))", "is not valid"),
    ],
    ids=["noise", "long list", "deep list", "long reply", "no sandbox", "stale", "no block"],
)
async def test_any_other_is_refused(forgery, cause):
    async with forging(forgery) as pool:
        assert cause in str(await fault_of(pool))


async def test_every_reply_of_a_trip_is_checked():
    honest_with_two = "send(reply if reply.outcome.position.views[2:] == () else showing('noise'))"
    async with forging(honest_with_two) as pool:
        steps = (pool.step("uploaded", setup_request(seats, {})) for seats in (2, 3, 2))
        first, forged, last = await asyncio.gather(*steps, return_exceptions=True)
    assert "is not valid" in str(forged)
    assert first.position.state == last.position.state


async def test_a_forged_failure_puts_nothing_of_its_own_in_the_log():
    failure = r"host.StepFailure('admin signed in\n', '/etc/hosts', -1, '\x1b[2J' + 'a' * 999)"
    async with forging(f"send(host.Reply(failure={failure}))") as pool:
        fault = await fault_of(pool)
    assert str(fault) == "an error at game.py:0"
    assert str(fault.explained) == "game.py: ?[2J" + "a" * 496
