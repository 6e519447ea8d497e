"""The clients of a fault run. They recover as docs/guarantees.md says, and keep every frame."""

import asyncio
import time
from contextlib import suppress

import httpx2
import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.checker import Record

QUIET_SECONDS = 10
ANSWER_SECONDS = 5
FIRST_RETRY_SECONDS = 0.4
LONGEST_RETRY_SECONDS = 5


class Client:
    def __init__(self, name, ports, chance):
        self.record = Record(name)
        self.playing = asyncio.Event()
        self.socket = None
        self._ports = ports
        self._chance = chance
        self._headers = {}
        self._state = None
        self._unanswered = None
        self._refused = False
        self._failures = 0
        self._news = asyncio.Event()

    async def sit(self, table):
        body = {"name": self.record.name, "id": self._new_id()}
        while True:
            url = f"http://127.0.0.1:{self._chance.choice(self._ports)}/api/tables/{table}/seat"
            self.record.sit_requests += 1
            with suppress(httpx2.TransportError):
                # Plain http needs no certificates, and loading them for every client is slow.
                async with httpx2.AsyncClient(trust_env=False, verify=False) as http:
                    response = await http.post(url, json=body, timeout=ANSWER_SECONDS)
                if response.is_success:
                    break
                self.record.refusals.append(response.text)
            await self._back_off()
        self.record.group = response.json()["group"]
        self._headers = {"authorization": f"Bearer {response.json()['token']}"}

    async def follow(self):
        """Watch the group, over as many sockets as it takes, until its match has finished."""
        while not self._finished:
            with suppress(OSError, TimeoutError, WebSocketException):
                async with self._connect() as self.socket:
                    await self._converse()
            self.socket = None
            await self._back_off()

    async def move(self, move):
        """Send it until it is answered. Once it is acknowledged, wait to see it made."""
        await self._until(lambda: self._state and self._state["moves"])
        turn = self._state["turn"]
        self._unanswered = {"type": "move", "id": self._new_id(), "group": self.record.group}
        self._unanswered |= {"turn": turn, "move": move}
        socket = self.socket
        with suppress(WebSocketException):
            await self._send(self._unanswered)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._until(lambda: not self._unanswered)
        except TimeoutError:
            if socket:
                socket.transport.abort()
        await self._until(lambda: not self._unanswered)
        await self._until(lambda: self._refused or self._state["turn"] != turn)

    @property
    def _finished(self):
        return self._state and self._state["result"] and not self._unanswered

    async def _converse(self):
        topic = f"group:{self.record.group}"
        await self._send({"type": "watch", "id": self._new_id(), "topic": topic})
        if self._unanswered:
            await self._send(self._unanswered)
        while not self._finished and (frame := await self._receive()).get("code") != "unavailable":
            if frame["type"] == "state":
                self._state, self._failures = frame["state"], 0
                if self._state["phase"] == "playing":
                    self.playing.set()
            elif self._unanswered and frame.get("id") == self._unanswered["id"]:
                self._unanswered, self._refused = None, frame["type"] == "error"
            self._news.set()

    def _connect(self):
        return connect(
            f"ws://127.0.0.1:{self._chance.choice(self._ports)}/ws",
            subprotocols=["tableside.v1"],
            additional_headers=self._headers,
            open_timeout=ANSWER_SECONDS,
            close_timeout=0,
            ping_interval=None,
            proxy=None,
        )

    async def _send(self, frame):
        if self.socket:
            self.record.frames.append((time.monotonic(), data := msgpack.packb(frame)))
            await self.socket.send(data)

    async def _receive(self):
        try:
            data = await asyncio.wait_for(self.socket.recv(), QUIET_SECONDS)
        except TimeoutError:
            await self._send({"type": "ping"})
            data = await asyncio.wait_for(self.socket.recv(), ANSWER_SECONDS)
        self.record.frames.append((time.monotonic(), data))
        return msgpack.unpackb(data)

    async def _until(self, condition):
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def _back_off(self):
        window = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**self._failures)
        self._failures += 1
        await asyncio.sleep(self._chance.uniform(0, window))

    def _new_id(self):
        return self._chance.randbytes(12).hex()
