import asyncio

import pytest

from server import outbox

pytestmark = pytest.mark.anyio


class Reader:
    """Takes one frame, and no more until it is awake."""

    def __init__(self):
        self.frames = asyncio.Queue()
        self.awake = asyncio.Event()
        self.given_up_on = asyncio.Event()
        self.outbox = outbox.Outbox(self.write, self.given_up_on.set)

    async def write(self, frame):
        self.frames.put_nowait(frame)
        await self.awake.wait()


@pytest.fixture
async def stalled():
    reader = Reader()
    reader.outbox.send(b"first")
    await reader.frames.get()
    yield reader
    reader.outbox.close()


async def test_a_slow_reader_gets_every_reply_and_the_newest_snapshot_of_each_topic(stalled):
    stalled.outbox.send(b"table", "table")
    for number in range(1000):
        stalled.outbox.send(b"group %d" % number, "group")
        if number < 2:
            stalled.outbox.send(b"ok")
    stalled.awake.set()
    assert [await stalled.frames.get() for _ in range(4)] == [b"table", b"ok", b"ok", b"group 999"]
    assert stalled.frames.empty()
    assert not stalled.given_up_on.is_set()


async def test_replies_do_not_pile_up_without_end(stalled):
    for _ in range(outbox.MAX_WAITING_FRAMES):
        stalled.outbox.send(b"pong")
    assert not stalled.given_up_on.is_set()
    stalled.outbox.send(b"pong")
    assert stalled.given_up_on.is_set()


async def test_a_reader_that_stays_stalled_is_given_up_on(monkeypatch):
    monkeypatch.setattr(outbox, "STALL_SECONDS", 0)
    reader = Reader()
    reader.outbox.send(b"first")
    reader.outbox.send(b"second")
    await asyncio.wait_for(reader.given_up_on.wait(), 60)
    assert reader.frames.qsize() == 1
