"""A socket's outbox with no network under it."""

from lz4.block import LZ4BlockError
from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from protocol.patches import FrameReader, make_patch
from server.realtime.outbox import Outbox


def read_own(reader, data):
    """The frame's bytes as `tableside.v1` has them. A patch must rest on what this client holds."""
    held = dict(reader.latest)
    try:
        frame = reader.read(data)
    except (KeyError, ValueError, LZ4BlockError) as error:
        raise AssertionError("a foreign patch") from error
    if frame["type"] != "state":
        return data
    topic = frame["topic"]
    whole = reader.latest[topic]
    assert data == whole or data == make_patch(topic, held.get(topic, b""), whole), (
        "a foreign patch"
    )
    return whole


class Wire:
    """The connection of an outbox, and the client at its far end."""

    def __init__(self, *, patches):
        self.outbox = Outbox(self, patches=patches)
        self.can_write = True
        self.sent = []
        """Each frame as it came."""
        self._reader, self._frames = FrameReader(), []
        self._parser = ClientProtocol(parse_uri("ws://localhost"), state=OPEN)

    def write(self, frames):
        self._parser.receive_data(frames)
        self.sent += [bytes(frame.data) for frame in self._parser.events_received()]

    write_soon = write

    def made_whole(self):
        self._frames += [read_own(self._reader, data) for data in self.sent[len(self._frames) :]]
        return self._frames
