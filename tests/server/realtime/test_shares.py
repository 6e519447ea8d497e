"""A share and an intake, on a clock that moves only when it is told to."""

import asyncio
from unittest.mock import Mock

import pytest

from server.http.middleware.sharing import in_turns
from server.realtime import intake, shares
from server.realtime.intake import Intake

pytestmark = pytest.mark.anyio


@pytest.fixture
def clock():
    return Mock(return_value=100)


@pytest.fixture
def worker(clock):
    return shares.Shares(clock)


@pytest.fixture
def share(worker):
    return worker.of("192.0.2.1")


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.mark.parametrize(("played_on", "share_of_time"), [(True, 1 / 5), (False, 3 / 4)])
def test_an_address_gets_less_of_the_time_while_matches_are_played(
    worker, share, clock, played_on, share_of_time
):
    worked = 0
    for _ in range(10_000):
        if played_on:
            worker.of("192.0.2.2").note_move()
        clock.return_value += 0.01
        if not share.must_wait:
            share.charge(0.01)
            worked += 0.01
    assert worked / 100 == pytest.approx(share_of_time, abs=0.01)
    assert not worker.of("192.0.2.2").must_wait


def test_a_debt_outlives_its_connections_and_idle_addresses_are_forgotten(worker):
    idle, greedy = worker.of("192.0.2.1"), worker.of("2001:db8::1")
    greedy.note_move()
    greedy.charge(1)
    for number in range(2000):
        worker.of(f"2001:db8:{number + 1:x}::1")
    assert worker.of("2001:db8::2").must_wait
    assert worker.of("192.0.2.1") is not idle


def test_many_addresses_together_hold_only_so_much(worker):
    room = shares.MAX_HELD_BYTES_OF_ALL // shares.MAX_HELD_BYTES
    fits = [worker.of(f"192.0.2.{n}").hold(0, shares.MAX_HELD_BYTES) for n in range(room + 1)]
    assert fits == [True] * room + [False]
    assert worker.of("198.51.100.1").hold(0, shares.ALWAYS_HELD_BYTES)


async def test_a_costly_client_is_not_read_until_its_address_has_paid(share, clock):
    parsed, paid = [], asyncio.Event()
    transport = Mock(is_closing=lambda: False, resume_reading=paid.set)

    def parse(piece):
        clock.return_value += 0 if parsed else 0.2
        parsed.append(piece)
        return 0

    data = bytes(range(256)) * 40
    share.note_move()
    Intake(transport, share, parse, pytest.fail).feed(data)
    await settle()
    assert (parsed, transport.pause_reading.call_count) == ([data[: intake.SLICE_BYTES]], 1)
    clock.return_value += 1
    await paid.wait()
    assert b"".join(parsed) == data


async def test_a_request_waits_between_its_stretches_and_can_be_cancelled_there(share, clock):
    steps = []

    async def work():
        try:
            while True:
                steps.append("worked")
                clock.return_value += 0.2
                await asyncio.sleep(0)
        finally:
            steps.append("cleaned up")

    async def request():
        await in_turns(work(), share)

    share.note_move()
    task = asyncio.create_task(request())
    await settle()
    task.cancel()
    await asyncio.wait([task])
    assert (steps, task.cancelled()) == (["worked", "cleaned up"], True)


def test_a_crowd_that_sits_down_during_play_does_not_wait_and_saves_nothing_up(share, clock):
    share.note_move()
    for _ in range(1200):
        share.charge(shares.GUEST_SECONDS)
        share.note_new_guest()
    assert not share.must_wait

    for _ in range(1000):
        share.note_new_guest()
    share.charge(0.5)
    assert share.must_wait
