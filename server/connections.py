"""uvicorn's socket protocol, taken over after the handshake. Only this module knows its insides.

ASGI wakes a task for every frame in either direction, which costs more than deciding and storing a
move. And uvicorn closes a connection only after sending all that it has buffered: for a client that
has stopped reading that is never, so its memory would stay and a shutdown would wait for it.
"""

import asyncio
import socket
import struct
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol, cast

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from server import metrics

PARTING_SECONDS = 1.5
"""How long a client has to take its last frames."""

SEND_BUFFER_BYTES = 64 * 1024
"""Left alone, the system would queue megabytes of old snapshots for a slow reader."""

_EXTENSION = "tableside.connection"
_DO_NOT_LINGER = struct.pack("ii", 1, 0)
_BINARY = 0x82


class Listener(Protocol):
    def received(self, frame: bytes) -> None: ...

    def drained(self) -> None:
        """The connection can be written to again."""

    def closed(self) -> None: ...


def connection_of(websocket: WebSocket) -> "Connection":
    return cast(Connection, websocket.scope["extensions"][_EXTENSION])


class Connection(WebSocketsSansIOProtocol):
    _listener: Listener | None = None
    _heard = False

    # What the server calls

    def hand_to(self, listener: Listener) -> None:
        """From here on the listener gets the frames. The route must return at once."""
        self._listener = listener
        if self.disconnected:
            listener.closed()
        while not self.queue.empty():
            if (early := self.queue.get_nowait())["type"] == "websocket.receive":
                listener.received(early.get("bytes") or b"")

    @property
    def can_write(self) -> bool:
        return self.writable.is_set()

    def write(self, frames: Iterable[bytes]) -> None:
        """Binary frames, in one system call."""
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(b"".join([_header(len(frame)) + frame for frame in frames]))

    def hold_reading(self, hold: bool) -> None:
        if hold != self.read_paused and not self.transport.is_closing():
            self.read_paused = hold
            (self.transport.pause_reading if hold else self.transport.resume_reading)()

    def close(self, code: int) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self._part()

    # What uvicorn and the event loop call

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        metrics.sockets.inc()
        self._set_option(socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        metrics.sockets.dec()
        super().connection_lost(exc)
        # The parser refers to its owner, which would keep both until the next full collection.
        self.conn.parser.close()
        if listener := self._listener:
            self._listener = None
            listener.closed()

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]
        try:
            await self.app(self.scope, self.receive, self.send)
        except Exception:
            if not self.disconnected:
                self.logger.exception("socket failed")
        if self._listener:
            # An idle socket need not keep its handshake.
            del self.scope, self.request, self.response
        elif not self.disconnected:
            self._part()

    def send_receive_event_to_app(self) -> None:
        if not self._listener:
            super().send_receive_event_to_app()
        elif not self.close_sent:
            frame, self.frames, self._heard = b"".join(self.frames), [], True
            self._listener.received(frame if self.curr_msg_data_type == "bytes" else b"")

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._listener:
            self._listener.drained()

    def send_keepalive_ping(self) -> None:
        # A client that talks and keeps up has shown what a ping would.
        if self._heard and self.can_write:
            self._heard = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        self._drop()

    def handle_ping(self) -> None:
        # Pongs bypass the outbox, so they would pile up for a client that only writes.
        if self.can_write:
            super().handle_ping()
        else:
            self.conn.data_to_send()

    def handle_close(self, event: Frame) -> None:
        super().handle_close(event)
        self._part()

    def handle_parser_exception(self) -> None:
        super().handle_parser_exception()
        self._part()

    def shutdown(self) -> None:
        """uvicorn sends 1012, "service restart", which tells a client to reconnect."""
        if not self.transport.is_closing():
            super().shutdown()
        self._part()

    def _part(self) -> None:
        self.loop.call_later(PARTING_SECONDS, self._drop)

    def _drop(self) -> None:
        if not self.disconnected:
            metrics.dropped_sockets.inc()
            # So that the system forgets what it has queued, too.
            self._set_option(socket.SO_LINGER, _DO_NOT_LINGER)
            self.transport.abort()

    def _set_option(self, option: int, value: int | bytes) -> None:
        # The client may have gone already.
        with suppress(OSError):
            if own := self.transport.get_extra_info("socket"):
                own.setsockopt(socket.SOL_SOCKET, option, value)


def _header(size: int) -> bytes:
    if size < 126:
        return bytes((_BINARY, size))
    if size < 2**16:
        return struct.pack("!BBH", _BINARY, 126, size)
    return struct.pack("!BBQ", _BINARY, 127, size)
