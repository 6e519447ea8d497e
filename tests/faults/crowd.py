"""The clients of a fault run. They recover as docs/guarantees.md says."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

import httpx2
import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from protocol.patches import FrameReader

QUIET_SECONDS = 10
ANSWER_SECONDS = 5
FIRST_RETRY_SECONDS = 0.2
LONGEST_RETRY_SECONDS = 1.5
"""Less than a page's, or most clients would still be away when the next fault strikes."""


class Reply(NamedTuple):
    body: dict
    refusal: str | None
    sendings: int
    send_again: Callable


class Crowd:
    """All the clients. Their sockets are tasks of `tasks`, so that no exception goes unseen."""

    def __init__(self, ports, tasks):
        self.ports, self.tasks = ports, tasks
        self.connected = []
        self.answered = asyncio.Event()
        """Set whenever a command that changes something is acknowledged."""

    def client(self, chance, witness, token=None):
        """`witness` is called with every frame sent or received, and every HTTP refusal."""
        return Client(self, Random(chance.random()), witness, token)

    def transports(self):
        return [client.socket.transport for client in self.connected if client.socket]

    def close(self):
        for client in self.connected.copy():
            client.close()


class Client:
    def __init__(self, crowd, chance, witness, token):
        self.token = token
        self.socket = self.state = None
        self._crowd, self._chance, self._witness = crowd, chance, witness
        self._connection = self._topic = self._unanswered = self._answer = None
        self._sendings = self._failures = 0
        self._news = asyncio.Event()

    def new_id(self):
        return self._chance.randbytes(12).hex()

    async def request(self, method, path, **body):
        """Send an HTTP request until it is answered, always under the same key."""
        headers = self._headers() | {"idempotency-key": self.new_id()}
        return await self._deliver_request(method, path, body, headers)

    async def command(self, type, **fields):
        """Send a frame until it is answered, always under the same id."""
        return await self._deliver_frame({"type": type, "id": self.new_id(), **fields})

    def follow(self, topic):
        """Watch a topic on every socket from now on."""
        self._topic = topic
        self._stay_connected()

    async def look(self, topic):
        """Follow a topic. The reply's body is a snapshot with all that has been acknowledged."""
        self._topic = topic
        reply = await self.command("watch", topic=topic)
        return reply if reply.refusal else reply._replace(body=await self.wait_for(bool))

    async def wait_for(self, condition):
        """The topic's newest state, once it meets the condition."""
        await self._until(lambda: self.state and condition(self.state))
        return self.state

    def close(self):
        if self._connection:
            self._connection.cancel()
            self._crowd.connected.remove(self)
        self._connection = self.socket = None

    async def _deliver_request(self, *request):
        # A frozen worker may yet carry out a sending that was given up on, and not every request
        # takes a key. So the reply is held back until all of them have ended.
        sendings = []
        async with asyncio.TaskGroup() as tasks:
            while True:
                sendings.append(sending := tasks.create_task(self._send_request(*request)))
                await asyncio.wait([sending], timeout=ANSWER_SECONDS)
                if sending.done() and (answer := sending.result()):
                    break
                await self._back_off()
        self._failures = 0
        return Reply(*answer, len(sendings), partial(self._deliver_request, *request))

    async def _send_request(self, method, path, body, headers):
        """The reply's body and its refusal, or None if the request must be sent again."""
        url = f"http://127.0.0.1:{self._chance.choice(self._crowd.ports)}/api{path}"
        try:
            # Plain http needs no certificates, and loading them for every request is slow.
            async with httpx2.AsyncClient(trust_env=False, verify=False, timeout=None) as http:
                response = await http.request(method, url, json=body or None, headers=headers)
        except httpx2.TransportError:
            return None
        body = response.json() if response.content else {}
        if response.is_success:
            self._crowd.answered.set()
            return body, None
        self._witness(body)
        return None if body["code"] == "unavailable" else ({}, body["code"])

    async def _deliver_frame(self, frame):
        self._unanswered, self._sendings = frame, 0
        self._stay_connected()
        with suppress(WebSocketException):
            await self._send(frame)
        while self._unanswered:
            socket = self.socket
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await self._until(lambda: not self._unanswered)
            except TimeoutError:
                if socket:
                    socket.transport.abort()
        again = partial(self._deliver_frame, frame)
        return Reply({}, self._answer.get("code"), self._sendings, again)

    def _stay_connected(self):
        if not self._connection:
            self._connection = self._crowd.tasks.create_task(self._reconnect_forever())
            self._crowd.connected.append(self)

    async def _reconnect_forever(self):
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                async with self._connect() as self.socket:
                    await self._converse()
            self.socket = None
            await self._back_off()

    async def _converse(self):
        reader = FrameReader()
        pending = self._unanswered
        if self._topic and not (pending and pending["type"] == "watch"):
            await self._send({"type": "watch", "id": self.new_id(), "topic": self._topic})
        if pending:
            await self._send(pending)
        while (frame := await self._receive(reader)).get("code") != "unavailable":
            if frame["type"] == "state" and frame["topic"] == self._topic:
                self.state, self._failures = frame["state"], 0
            elif self._unanswered and frame.get("id") == self._unanswered["id"]:
                if self._unanswered["type"] == "watch":
                    self.state = None
                elif frame["type"] == "ok":
                    self._crowd.answered.set()
                self._unanswered, self._answer = None, frame
            self._news.set()

    def _connect(self):
        return connect(
            f"ws://127.0.0.1:{self._chance.choice(self._crowd.ports)}/ws",
            subprotocols=["tableside.v2"],
            additional_headers=self._headers(),
            open_timeout=ANSWER_SECONDS,
            close_timeout=0,
            ping_interval=None,
            proxy=None,
        )

    def _headers(self):
        return {"authorization": f"Bearer {self.token}"} if self.token else {}

    async def _send(self, frame):
        if self.socket:
            self._sendings += frame is self._unanswered
            self._witness(frame)
            await self.socket.send(msgpack.packb(frame))

    async def _receive(self, reader):
        try:
            async with asyncio.timeout(QUIET_SECONDS):
                data = await self.socket.recv()
        except TimeoutError:
            await self._send({"type": "ping"})
            async with asyncio.timeout(ANSWER_SECONDS):
                data = await self.socket.recv()
        self._witness(frame := reader.read(data))
        return frame

    async def _until(self, condition):
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def _back_off(self):
        window = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**self._failures)
        self._failures = min(self._failures + 1, 10)
        await asyncio.sleep(self._chance.uniform(0, window))
