"""A connection on a transport that only records, with the websockets library as its client."""

import asyncio
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.websockets import WebSocket
from websockets import ClientProtocol, Frame, Opcode
from websockets.uri import parse_uri

from server.realtime import connections, framing
from server.realtime.connections import HARD_FRAME_LIMIT, Connection, connection_of
from server.realtime.outbox import Outbox
from server.realtime.shares import MAX_HELD_BYTES, SCOPE_KEY, Shares

pytestmark = pytest.mark.anyio

SIZES = [0, 1, 125, 126, 127, 2**16 - 1, 2**16]


class Peer:
    """The transport, the listener and the client, in one."""

    def __init__(self, shares=None):
        self.share = (shares or Shares(clock=lambda: 0)).of("192.0.2.1")
        self.skipped_frames = 0
        self.client = ClientProtocol(parse_uri("ws://venue.test/ws"), subprotocols=["one", "two"])
        self.messages = []
        self.writes = 0
        self.ended = None
        config, state = SimpleNamespace(loaded_app=self.app), SimpleNamespace(connections=set())
        self.connection = Connection(config, state, {})
        self.connection.connection_made(self)

    async def app(self, scope, receive, send):
        scope[SCOPE_KEY] = self.share
        websocket = WebSocket(scope, receive, send)
        await websocket.accept(scope["subprotocols"][-1])
        connection_of(websocket).listener = self

    def knock(self):
        request = self.client.connect()
        lines = [f"{name.lower()}: {value}" for name, value in request.headers.raw_items()]
        self.connection.data_received("\r\n".join(["GET /ws HTTP/1.1", *lines, "", ""]).encode())

    async def open(self):
        self.knock()
        await asyncio.sleep(0)
        assert self.client.events_received()[0].status_code == 101
        assert self.client.subprotocol == "two"
        return self

    def send(self, *frames):
        self.connection.data_received(b"".join(frame.serialize(mask=True) for frame in frames))

    def flush(self):
        self.connection.data_received(b"".join(self.client.data_to_send()))

    def frames(self):
        return [(frame.opcode, bytes(frame.data)) for frame in self.client.events_received()]

    def received(self, frame):
        self.messages.append(frame)

    def skipped(self, frames):
        self.skipped_frames += frames

    def closed(self):
        self.ended = "lost"

    def write(self, data):
        self.writes += 1
        self.client.receive_data(data)

    def is_closing(self):
        return self.ended is not None

    def close(self):
        self.ended = "closed"

    def abort(self):
        self.ended = "aborted"

    def get_extra_info(self, _):
        return None


@pytest.fixture
async def peer():
    return await Peer().open()


@pytest.mark.parametrize("size", SIZES)
async def test_a_frame_of_any_size_arrives_in_both_directions(peer, size):
    payload = bytes(number % 251 for number in range(size))
    peer.connection.write(framing.encode_frame(payload))
    peer.send(Frame(Opcode.BINARY, payload))
    assert (peer.frames(), peer.messages) == ([(Opcode.BINARY, payload)], [payload])


async def test_a_reply_and_its_snapshot_leave_in_one_write(peer):
    outbox, peer.writes = Outbox(peer.connection, patches=False), 0
    outbox.reply(b"ok")
    outbox.show("group", b"state", None)
    await asyncio.sleep(0)
    assert (peer.writes, peer.frames()) == (1, [(Opcode.BINARY, b"ok"), (Opcode.BINARY, b"state")])


async def test_a_large_frame_does_not_wait_and_does_not_overtake(peer):
    payloads = [b"small", bytes(connections.GATHERED_BYTES)]
    for payload in payloads:
        peer.connection.write_soon(framing.encode_frame(payload))
    assert [data for _, data in peer.frames()] == payloads


async def test_gathered_frames_leave_before_the_close(peer):
    peer.connection.write_soon(framing.encode_frame(b"last"))
    peer.connection.shutdown()
    assert [opcode for opcode, _ in peer.frames()] == [Opcode.BINARY, Opcode.CLOSE]


# A payload that is a frame itself, so that a read which begins inside it looks like one.
LOOKALIKE = b"\x82\x85" + bytes(4) + b"inner"
PIECES = st.lists(st.binary(max_size=140) | st.just(LOOKALIKE), min_size=1, max_size=3)
# A fragment may end inside a letter.
MESSAGES = st.tuples(st.just(True), PIECES) | st.just((False, [b"caf\xc3", b"\xa9"]))


@given(st.lists(MESSAGES, max_size=6), st.sets(st.integers(0, 20)))
async def test_messages_arrive_whole_however_they_are_split_and_joined(messages, cuts):
    peer = await Peer().open()
    parts = []
    for binary, pieces in messages:
        first = Opcode.BINARY if binary else Opcode.TEXT
        for index, piece in enumerate(pieces, 1):
            frame = Frame(first if index == 1 else Opcode.CONT, piece, fin=index == len(pieces))
            plain = frame.serialize(mask=False).removesuffix(piece)
            # A mask of zeros, which leaves a lookalike as it is.
            parts += [bytes([plain[0], plain[1] | 0x80]) + plain[2:] + bytes(4), piece]
    read = b""
    for index, part in enumerate(parts):
        read += part
        if read and index in cuts:
            peer.connection.data_received(read)
            read = b""
    peer.connection.data_received(read)
    assert peer.messages == [b"".join(pieces) * binary for binary, pieces in messages]
    assert peer.ended is None


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.BINARY, b"no mask").serialize(mask=False), 1002),
        (b"\xc2\x81" + bytes(5), 1002),
        (Frame(Opcode.CONT, b"of nothing").serialize(mask=True), 1002),
        (Frame(Opcode.TEXT, b"\xff").serialize(mask=True), 1007),
        (b"\x82\xff" + (HARD_FRAME_LIMIT + 1).to_bytes(8), 1009),
    ],
    ids=["no mask", "reserved bit", "no beginning", "not UTF-8", "too long"],
)
async def test_a_broken_frame_closes_it_with_the_reason(peer, data, code):
    peer.connection.data_received(data)
    assert (peer.client.close_rcvd.code, peer.ended, peer.messages) == (code, "closed", [])


async def test_a_whole_message_cannot_cut_into_one_in_fragments(peer):
    peer.send(Frame(Opcode.BINARY, b"begun", fin=False))
    peer.send(Frame(Opcode.BINARY, b"whole"))
    assert (peer.client.close_rcvd.code, peer.messages) == (1002, [])


async def test_a_ping_is_answered_unless_the_client_has_stopped_reading(peer):
    peer.send(Frame(Opcode.PING, b"first"))
    peer.connection.pause_writing()
    peer.send(Frame(Opcode.PING, b"second"))
    assert peer.frames() == [(Opcode.PONG, b"first")]


async def test_what_came_before_the_clients_close_still_counts(peer):
    peer.client.send_binary(b"last")
    peer.client.send_close(1000)
    peer.flush()
    assert (peer.messages, peer.client.close_rcvd.code, peer.ended) == ([b"last"], 1000, "closed")


async def test_after_its_own_close_it_waits_for_the_echo_and_passes_nothing(peer):
    peer.connection.close(4000)
    peer.connection.close(4001)
    peer.connection.write(framing.encode_frame(b"late"))
    peer.send(Frame(Opcode.BINARY, b"late"))
    assert (peer.frames(), peer.ended) == ([(Opcode.CLOSE, (4000).to_bytes(2))], None)
    peer.flush()
    assert (peer.messages, peer.ended) == ([], "closed")


@pytest.mark.parametrize("with_library", [False, True])
@pytest.mark.parametrize("right", [False, True])
async def test_only_the_right_pong_keeps_it(monkeypatch, peer, with_library, right):
    timers = []
    monkeypatch.setattr(peer.connection, "_set_timer", lambda *timer: timers.append(timer))
    if with_library:
        peer.send(Frame(Opcode.PONG, b""))
    peer.connection._keepalive()
    ((_, asked),) = peer.frames()
    peer.send(Frame(Opcode.PONG, asked if right else b"guess"))
    seconds, action = timers[-1]
    action()
    expected = (connections.PING_SECONDS, None) if right else (connections.PONG_SECONDS, "aborted")
    assert (seconds, peer.ended) == expected


async def test_a_client_that_does_not_wait_for_the_handshake_is_not_let_in():
    peer = Peer()
    peer.knock()
    peer.send(Frame(Opcode.BINARY, b"early"))
    await asyncio.sleep(0)
    assert (peer.frames(), peer.messages, peer.ended) == ([], [], "closed")


async def test_pings_pongs_and_fragments_are_counted(peer):
    peer.send(Frame(Opcode.PONG, b"alone"))
    pieces = [Frame(Opcode.BINARY, b"a", fin=False), Frame(Opcode.CONT, b"b", fin=False)]
    peer.send(*pieces, Frame(Opcode.PING, b""), Frame(Opcode.CONT, b"c"))
    assert (peer.messages, peer.skipped_frames) == ([b"abc"], 4)


@pytest.mark.parametrize("finished", [False, True])
async def test_a_message_in_fragments_has_a_time_limit(monkeypatch, peer, finished):
    monkeypatch.setattr(connections, "MESSAGE_SECONDS", -1)
    peer.send(Frame(Opcode.BINARY, b"begun", fin=False), Frame(Opcode.CONT, b"", fin=finished))
    peer.connection._keepalive()
    assert (peer.client.close_rcvd and peer.client.close_rcvd.code) == (None if finished else 1008)


@pytest.mark.parametrize("in_fragments", [False, True])
async def test_one_address_can_leave_only_so_much_unfinished(in_fragments):
    size, shares = 1_000_000, Shares(clock=lambda: 0)
    data = Frame(Opcode.BINARY, bytes(size), fin=not in_fragments).serialize(mask=True)
    peers = [await Peer(shares).open() for _ in range(20)]
    for peer in peers:
        peer.connection.data_received(data if in_fragments else data[:-1])
    room = MAX_HELD_BYTES // size
    codes = [peer.client.close_rcvd and peer.client.close_rcvd.code for peer in peers]
    assert codes == [None] * room + [1013] * (20 - room)

    neighbour = await Peer(shares).open()
    neighbour.send(Frame(Opcode.BINARY, bytes(3000)))
    assert neighbour.messages == [bytes(3000)]
    for peer in [*peers, neighbour]:
        peer.connection.connection_lost(None)
    assert (shares.held_bytes, neighbour.share.connections) == (0, 0)
