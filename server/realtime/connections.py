"""A WebSocket, as the protocol that uvicorn upgrades to. Only this module knows how it is called.

The app sees the handshake through ASGI, and then a listener gets the frames directly. ASGI would
wake a task for every frame in either direction, which costs more than deciding and storing a move.
And uvicorn's own protocol closes only after sending all that it has buffered: for a client that has
stopped reading that is never, so its memory would stay and a shutdown would wait for it.
"""

import asyncio
import logging
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from secrets import token_bytes
from typing import Protocol, cast
from weakref import WeakKeyDictionary

import structlog
from starlette.types import Message, Scope
from starlette.websockets import WebSocket
from uvicorn import Config
from uvicorn.server import ServerState
from websockets import CloseCode, Frame, Opcode, ServerProtocol
from websockets.frames import DATA_OPCODES
from websockets.protocol import OPEN

from server.monitoring import metrics
from server.realtime import framing, handshakes
from server.realtime.intake import Intake
from server.realtime.shares import share_of

HARD_FRAME_LIMIT = 1024 * 1024
"""A frame past the protocol's limit gets an error. One past this is not even read."""

SEND_BUFFER_BYTES = 64 * 1024
"""Left alone, the system would queue megabytes of old snapshots for a slow reader."""

GATHERED_BYTES = 4096
"""More than this is written at once, or a crowd's large snapshots would all be held together."""

PING_SECONDS = 10
PONG_SECONDS = 15
"""A dead socket is dropped within the sum of the two. Until then its player counts as here."""

MESSAGE_SECONDS = 30
"""How long the fragments of one message may take to arrive."""

CLOSE_SECONDS = 1.5
"""How long a client has to take its last frames."""

_SCOPE_KEY = "tableside.connection"
_DO_NOT_LINGER = struct.pack("ii", 1, 0)

_GATHERING: "WeakKeyDictionary[asyncio.AbstractEventLoop, list[Connection]]" = WeakKeyDictionary()
"""The connections that have gathered frames. One callback writes for them all."""

log = structlog.get_logger()


class Listener(Protocol):
    def received(self, frame: bytes) -> None:
        """Take a frame's payload. A text frame comes as an empty one."""

    def skipped(self, frames: int) -> None:
        """So many frames came that end no message: pings, pongs and fragments."""

    def drained(self) -> None:
        """The connection can be written to again."""

    def closed(self) -> None: ...


def connection_of(websocket: WebSocket) -> "Connection":
    return cast(Connection, websocket.scope[_SCOPE_KEY])


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport
    intake: Intake
    """Is there once the socket has been accepted."""

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self.loop = asyncio.get_running_loop()
        self.can_write = True
        self.unsent_bytes = 0
        """Of the replies that have piled up since it could last be written to."""
        self.listener: Listener | None = None
        """The route sets it as soon as it has accepted."""
        self._app = config.loaded_app
        self._connections = cast("set[object]", server_state.connections)
        self._opening: asyncio.Task[None] | None = None
        self._opened = self._closing = self._received = False
        self._parser: ServerProtocol | None = None
        """Made for the first read that `framing` does not know. From then on it gets them all."""
        self._gathering = _GATHERING.setdefault(self.loop, [])
        self._gathered = b""
        self._message = bytearray()
        self._message_due: float | None = None
        self._is_text = False
        self._ping: bytes | None = None
        self._timer: asyncio.TimerHandle | None = None

    # What the server calls

    def write(self, frames: bytes) -> None:
        """Send encoded frames, joined end to end, after those that have been gathered."""
        frames, self._gathered = self._gathered + frames, b""
        if frames and not (self._closing or self._transport.is_closing()):
            self._transport.write(frames)

    def write_soon(self, frames: bytes) -> None:
        """Gather encoded frames, and send them on the loop's next turn at the latest.

        So a reply and its snapshot leave in one write. And a batch's writes come one after another,
        which takes less CPU than when they alternate with making the snapshots.
        """
        if not self._gathering:
            self.loop.call_soon(self._write_all_gathered)
        if not self._gathered:
            self._gathering.append(self)
        self._gathered += frames
        if len(self._gathered) > GATHERED_BYTES:
            self.write(b"")

    def close(self, code: int, reason: str = "") -> None:
        if not self._closing:
            parser = self._ensure_parser()
            parser.send_close(code, reason)
            self._flush_parser(parser)

    # What uvicorn and the event loop call

    def _write_all_gathered(self) -> None:
        connections = self._gathering.copy()
        self._gathering.clear()
        for connection in connections:
            connection.write(b"")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        metrics.sockets.inc()
        self._set_option(socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def data_received(self, data: bytes) -> None:
        if not self._opened:
            self._open(data)
        elif self.intake.is_open and not self._parser and (frame := framing.decode_frame(data)):
            self._deliver(frame)
        else:
            self.intake.feed(data)

    def pause_writing(self) -> None:
        self.can_write = False

    def resume_writing(self) -> None:
        self.can_write, self.unsent_bytes = True, 0
        if self.listener:
            self.listener.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        metrics.sockets.dec()
        self._closing = True
        if self._timer:
            self._timer.cancel()
        if self._opened:
            self.intake.close()
        if self._parser:
            # Until its end it refers to itself, and only a full collection would free it.
            self._parser.parser.close()
        if listener := self.listener:
            self.listener = None
            listener.closed()

    def shutdown(self) -> None:
        if self._opened:
            self.close(CloseCode.SERVICE_RESTART)
        self._close_transport()

    # Opening

    def _open(self, request: bytes) -> None:
        if self._opening:
            # A client must wait for the answer.
            self._close_transport()
            return
        peer = self._transport.get_extra_info("peername")
        try:
            scope, key = handshakes.read(request, peer and peer[:2])
        except handshakes.BadHandshake as bad:
            self._refuse(HTTPStatus.BAD_REQUEST, str(bad))
        else:
            scope[_SCOPE_KEY] = self
            self._opening = self.loop.create_task(self._run_app(scope, key))

    async def _run_app(self, scope: Scope, key: bytes) -> None:
        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            if self._closing:
                raise ConnectionResetError
            if message["type"] == "websocket.accept":
                self.write(handshakes.acceptance(key, message["subprotocol"]))
                self.intake = Intake(self._transport, share_of(scope), self._read, self._overflow)
                self._opened = True
                self._set_timer(PING_SECONDS, self._keepalive)

        try:
            with suppress(ConnectionResetError):
                await self._app(scope, receive, send)
        except Exception:
            log.exception("socket failed")
        self._opening = None
        if not self._opened:
            self._refuse(HTTPStatus.FORBIDDEN)
        elif not self.listener:
            self.close(CloseCode.INTERNAL_ERROR)

    def _refuse(self, status: HTTPStatus, text: str = "") -> None:
        self.write(handshakes.refusal(status, text))
        self._close_transport()

    # Reading

    def _read(self, data: bytes) -> int:
        """Take a slice of input. Returns how many bytes are now kept for this client."""
        if self._parser:
            self._parse(data)
        elif frame := framing.decode_frame(data):
            self._deliver(frame)
        elif pong := framing.decode_frame(data, framing.PONG):
            self._on_pong(pong)
            self._skip(1)
        else:
            self._parse(data)
        unparsed = len(self._parser.reader.buffer) if self._parser else 0
        return unparsed + len(self._message) + self.unsent_bytes

    def _overflow(self) -> None:
        self._fail(CloseCode.TRY_AGAIN_LATER, "too much unfinished input from this network")

    def _fail(self, code: int, reason: str) -> None:
        self.close(code, reason)
        self._close_transport()

    def _ensure_parser(self) -> ServerProtocol:
        if not self._parser:
            quiet = logging.getLogger("uvicorn.error")
            self._parser = ServerProtocol(state=OPEN, max_size=HARD_FRAME_LIMIT, logger=quiet)
        return self._parser

    def _parse(self, data: bytes) -> None:
        parser = self._ensure_parser()
        parser.receive_data(data)
        frames = cast(list[Frame], parser.events_received())
        for frame in frames:
            if frame.opcode is Opcode.PONG:
                self._on_pong(bytes(frame.data))
            elif frame.opcode in DATA_OPCODES:
                try:
                    self._on_fragment(frame)
                except UnicodeDecodeError:
                    parser.fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
                    break
        self._skip(sum(not (frame.fin and frame.opcode in DATA_OPCODES) for frame in frames))
        self._flush_parser(parser)

    def _on_fragment(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
            self._message_due = self.loop.time() + MESSAGE_SECONDS
        self._message += frame.data
        if frame.fin:
            if self._is_text:
                self._message.decode()
            self._deliver(b"" if self._is_text else bytes(self._message))
            self._message.clear()
            self._message_due = None

    def _deliver(self, frame: bytes) -> None:
        if self.listener and not self._closing:
            self._received = True
            self.listener.received(frame)

    def _skip(self, frames: int) -> None:
        if frames and self.listener:
            self.listener.skipped(frames)

    def _flush_parser(self, parser: ServerProtocol) -> None:
        """Send what the library has to say: its pongs, and its part in closing."""
        output = b"".join(parser.data_to_send())
        # Pongs bypass the outbox, so they would pile up for a client that only writes.
        if self.can_write or parser.state is not OPEN:
            self.write(output)
        if parser.eof_sent:
            self._close_transport()
        elif parser.state is not OPEN:
            self._begin_closing()

    # Staying alive, and ending

    def _keepalive(self) -> None:
        if self._message_due and self.loop.time() > self._message_due:
            self._fail(CloseCode.POLICY_VIOLATION, "a message took too long")
        # A client that talks and keeps up has shown what a ping would.
        elif self._received and self.can_write:
            self._received = False
            self._set_timer(PING_SECONDS, self._keepalive)
        else:
            self._ping = token_bytes(4)
            self.write(framing.encode_frame(self._ping, framing.PING))
            self._set_timer(PONG_SECONDS, self._abort)

    def _on_pong(self, payload: bytes) -> None:
        if payload == self._ping and not self._closing:
            self._ping = None
            self._set_timer(PING_SECONDS, self._keepalive)

    def _close_transport(self) -> None:
        self._transport.close()
        self._begin_closing()

    def _begin_closing(self) -> None:
        if not self._closing:
            self._closing = True
            self._set_timer(CLOSE_SECONDS, self._abort)

    def _abort(self) -> None:
        metrics.dropped_sockets.inc()
        # So that the system forgets what it has queued, too.
        self._set_option(socket.SO_LINGER, _DO_NOT_LINGER)
        self._transport.abort()

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        """Replace the timer, since a connection waits for one thing at a time."""
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(seconds, action)

    def _set_option(self, option: int, value: int | bytes) -> None:
        # The client may have gone already.
        with suppress(OSError):
            if own := self._transport.get_extra_info("socket"):
                own.setsockopt(socket.SOL_SOCKET, option, value)
