"""uvicorn's HTTP connection, with the limits of size and time that it lacks."""

import asyncio
from functools import lru_cache
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import Any, cast

from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from server.realtime import handshakes
from server.realtime.intake import Intake
from server.realtime.shares import Share, Shares

MAX_HEAD_BYTES = 32 * 1024
MAX_URL_BYTES = 8 * 1024
MAX_HEAD_VALUES = 500
"""Headers, the items in their lists, cookies and the fields of the query, all together."""

REQUEST_SECONDS = 15
BODY_BYTES_A_SECOND = 8 * 1024
"""A request must arrive within the first, plus the time that its body takes at this speed."""

UNREAD_REPLY_SECONDS = 60
CHECK_SECONDS = 3

KEEP_ALIVE_SECONDS = 95
"""Longer than Heroku's 90: a router must not send a request just as the connection is closed."""

CROWD = 200
KEEP_ALIVE_SECONDS_IN_CROWD = 5
"""Or the idle connections of a hall's browsers would use up the open files."""

CONNECTION_SECONDS = 0.0001
"""Is charged for accepting and closing."""


class HttpConnection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        share = self._share()
        if share.is_full:
            transport.abort()
        self._intake = Intake(transport, share, self._parse, transport.abort)
        self._intake.charge(CONNECTION_SECONDS)
        self.flow = FlowControl(cast(asyncio.Transport, self._intake))
        self._running: RequestResponseCycle | None = None
        self._head_bytes = self._unsent_bytes = 0
        self._head_refused = self._pipelined = False
        self._request_due = self._reading_due = self.loop.time() + REQUEST_SECONDS
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check_times)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        # uvicorn tells only the last of several pipelined requests, and the first would write on.
        if self._running and not self._running.response_complete:
            self._running.disconnected = True
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._let_go()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        self._intake.feed(data)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._request_due = self.loop.time() + REQUEST_SECONDS

    def on_headers_complete(self) -> None:
        text = b"".join([self.url, *(value for _, value in self.headers)])
        values = len(self.headers) + sum(map(text.count, b"&;,"))
        if values > MAX_HEAD_VALUES or len(self.url) > MAX_URL_BYTES:
            self._head_refused = True
            raise ValueError("only an exception stops the parser")
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        self._request_due += len(body) / BODY_BYTES_A_SECOND
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self.cycle:
            # uvicorn leaves it as it is for a request that was answered early.
            self.cycle.more_body = False
        self._keep_alive_if_idle()

    def on_response_complete(self) -> None:
        crowded = self._intake.share.connections > CROWD
        self.timeout_keep_alive = KEEP_ALIVE_SECONDS_IN_CROWD if crowded else KEEP_ALIVE_SECONDS
        super().on_response_complete()
        self._keep_alive_if_idle()
        self._pause_while_pipelined()

    def send_400_response(self, msg: str) -> None:
        if self._head_refused:
            self._refuse_head()
        else:
            super().send_400_response(msg)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _share(self) -> Share:
        shares: Shares = self.app_state["shares"]
        host = self.client[0] if self.client else ""
        # A proxy carries everybody's requests. Each is counted for the address that it names.
        proxied = host and _is_among(host, tuple(self.config.forwarded_allow_ips))
        return Share(shares) if proxied else shares.of(host)

    def _parse(self, data: bytes) -> int:
        # Trailers and blank lines count too: whatever is not a body.
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES or len(self.headers or ()) > MAX_HEAD_VALUES:
            self._refuse_head()
        self._pause_while_pipelined()
        return self._head_bytes

    def _pause_while_pipelined(self) -> None:
        # uvicorn reads on after every reply, however many requests are waiting.
        if self._pipelined != bool(self.pipeline):
            self._pipelined = not self._pipelined
            (self._intake.pause_reading if self._pipelined else self._intake.resume_reading)()

    def _keep_alive_if_idle(self) -> None:
        # uvicorn's own timer is stopped by any byte, and then not started again.
        if self.cycle and self.cycle.response_complete and not self.cycle.more_body:
            self._request_due = self.loop.time() + self.timeout_keep_alive

    def _check_times(self) -> None:
        now, cycle = self.loop.time(), self.cycle
        answering = cycle and not (cycle.more_body or cycle.response_complete)
        if answering or not self._intake.is_open:
            self._request_due = max(self._request_due, now + REQUEST_SECONDS)
        before, self._unsent_bytes = self._unsent_bytes, self.transport.get_write_buffer_size()
        if not before or before != self._unsent_bytes:
            self._reading_due = now + UNREAD_REPLY_SECONDS
        if now > self._reading_due:
            self.transport.abort()
        elif now > self._request_due:
            self.transport.close()
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check_times)

    def _refuse_head(self) -> None:
        if not self.transport.is_closing():
            text = (
                f"A request's head can hold at most {MAX_HEAD_BYTES} bytes and {MAX_HEAD_VALUES} "
                f"values, and its address {MAX_URL_BYTES} bytes."
            )
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self.transport.write(handshakes.refusal(status, text))
            self.transport.close()

    def _let_go(self) -> None:
        self._timer.cancel()
        self._unset_keepalive_if_required()
        self._intake.close()


@lru_cache(maxsize=1024)
def _is_among(host: str, networks: tuple[str, ...]) -> bool:
    return any(ip_address(host) in ip_network(network) for network in networks)
