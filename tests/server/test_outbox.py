import asyncio

import pytest

from protocol.errors import Close
from server.outbox import MAX_WAITING_FRAMES, Outbox

pytestmark = pytest.mark.anyio


class Connection:
    def __init__(self, can_write):
        self.can_write = can_write
        self.loop = asyncio.get_running_loop()
        self.writes = []
        self.closed_with = None

    def write(self, frames):
        self.writes.append(list(frames))

    def close(self, code):
        self.closed_with = code


async def test_a_reply_and_its_snapshot_leave_in_one_write():
    connection = Connection(can_write=True)
    outbox = Outbox(connection)
    outbox.send(b"ok")
    outbox.send(b"state", "group")
    await asyncio.sleep(0)
    assert connection.writes == [[b"ok", b"state"]]


async def test_a_slow_reader_gets_every_reply_and_the_newest_snapshot_of_each_topic():
    connection = Connection(can_write=False)
    outbox = Outbox(connection)
    outbox.send(b"table", "table")
    for number in range(1000):
        outbox.send(b"group %d" % number, "group")
        if number < 2:
            outbox.send(b"ok")
        await asyncio.sleep(0)
    connection.can_write = True
    outbox.flush()
    assert connection.writes == [[b"table", b"ok", b"ok", b"group 999"]]
    assert connection.closed_with is None


async def test_replies_do_not_pile_up_without_end():
    connection = Connection(can_write=False)
    outbox = Outbox(connection)
    for _ in range(MAX_WAITING_FRAMES):
        outbox.send(b"pong")
    assert connection.closed_with is None
    outbox.send(b"pong")
    assert connection.closed_with == Close.TOO_SLOW
