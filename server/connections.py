"""uvicorn's socket protocol, made to let go. This is the one place that knows its insides.

uvicorn closes a connection only after sending all that it has buffered. For a client that has
stopped reading that is never, so its memory would stay and a shutdown would wait for it.
"""

import asyncio
import socket
import struct
from contextlib import suppress

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from server import metrics

PARTING_SECONDS = 1.5
"""How long a client has to take its last frames."""

SEND_BUFFER_BYTES = 64 * 1024
"""Left alone, the system would queue megabytes of old snapshots for a slow reader."""

_DO_NOT_LINGER = struct.pack("ii", 1, 0)


class Connection(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        metrics.sockets.inc()
        self._set_option(socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        metrics.sockets.dec()
        super().connection_lost(exc)

    async def run_asgi(self) -> None:
        await super().run_asgi()
        self.loop.call_later(PARTING_SECONDS, self._drop)

    def shutdown(self) -> None:
        """uvicorn sends 1012, "service restart", which tells a client to reconnect."""
        if not self.transport.is_closing():
            super().shutdown()
        self.loop.call_later(PARTING_SECONDS, self._drop)

    def keepalive_timeout(self) -> None:
        self._drop()

    def handle_ping(self) -> None:
        # Pongs bypass the outbox, so they would pile up for a client that only writes.
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.conn.data_to_send()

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
