from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from protocol.errors import Close
from server.realtime.outbox import MAX_WAITING_FRAMES, Outbox


class Connection:
    def __init__(self, can_write):
        self.can_write = can_write
        self.unsent_bytes = 0
        self.writes = []
        self.closed_with = None

    def write(self, frames):
        reader = ClientProtocol(parse_uri("ws://localhost"), state=OPEN)
        reader.receive_data(frames)
        self.writes.append([frame.data for frame in reader.events_received()])

    write_soon = write

    def close(self, code):
        self.closed_with = code


def test_a_slow_reader_gets_every_reply_and_the_newest_snapshot_of_each_topic():
    connection = Connection(can_write=False)
    outbox = Outbox(connection, patches=False)
    outbox.show("table", b"table", None)
    for number in range(1000):
        outbox.show("group", b"group %d" % number, None)
        if number < 2:
            outbox.reply(b"ok")
    connection.can_write = True
    outbox.flush()
    assert connection.writes == [[b"table", b"ok", b"ok", b"group 999"]]
    assert connection.closed_with is None


def test_replies_do_not_pile_up_without_end():
    connection = Connection(can_write=False)
    outbox = Outbox(connection, patches=False)
    for _ in range(MAX_WAITING_FRAMES):
        outbox.reply(b"pong")
    assert connection.closed_with is None
    outbox.reply(b"pong")
    assert connection.closed_with == Close.TOO_SLOW
