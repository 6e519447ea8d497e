"""A room full of phones at a quiz, all in one event loop, and a big screen."""

import asyncio
import csv
import shutil
from contextlib import suppress
from itertools import cycle
from secrets import token_hex

from msgspec import msgpack
from websockets.exceptions import WebSocketException

from games.runtime.folder import bundled
from protocol.patches import FrameReader
from server.api_client import NEWEST_FIRST, ApiClient
from tests.support.servers import ADMIN_TOKEN, TIMEOUT_SECONDS

GAME = "own-quiz"
RETRY_SECONDS = 0.25


def copy_of_quiz(folder, rows):
    """Quiz Show's folder with another sheet, whose rows are dicts."""
    theirs = shutil.ignore_patterns("questions.csv", "__pycache__")
    shutil.copytree(bundled()["quiz-show"], folder, ignore=theirs)
    with (folder / "questions.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, dict.fromkeys(key for row in rows for key in row))
        sheet.writeheader()
        sheet.writerows(rows)
    return folder


def tiles(state):
    return next((block["tiles"] for block in state["view"] if block["kind"] == "tiles"), [])


def is_revealed(state):
    return any("verdict" in tile for tile in tiles(state))


class Viewer:
    """As a page does, it goes on to the next worker when it loses one, and sends its move again."""

    def __init__(self, workers, token, topic):
        self.state = None
        self.received = 0
        """Bytes of all frames."""
        self.snapshots = 0
        self.resent = 0
        self._workers, self._token, self._topic = workers, token, topic
        self._socket = None
        self._reader = FrameReader()
        self._unanswered, self._replies = {}, {}
        self._news = asyncio.Event()

    async def listen(self):
        for worker in cycle(self._workers):
            with suppress(WebSocketException, OSError):
                async with worker.socket(self._token) as self._socket:
                    await self._send({"type": "watch", "id": token_hex(8), "topic": self._topic})
                    for frame in list(self._unanswered.values()):
                        self.resent += 1
                        await self._send(frame)
                    async for data in self._socket:
                        self._take(data)
            await asyncio.sleep(RETRY_SECONDS)

    async def sees(self, condition):
        await self._until(lambda: self.state and condition(self.state))

    async def answer(self, move):
        """The code with which the move is refused, or None once it is acknowledged."""
        id, group = token_hex(8), self._topic.partition(":")[2]
        frame = {"type": "move", "id": id, "group": group, "turn": self.state["turn"], "move": move}
        self._unanswered[id] = frame
        await self._send(frame)
        await self._until(lambda: id in self._replies)
        return self._replies.pop(id).get("code")

    async def _send(self, frame):
        with suppress(WebSocketException):
            await self._socket.send(msgpack.encode(frame))

    def _take(self, data):
        self.received += len(data)
        frame = self._reader.read(data)
        if frame["type"] == "state":
            self.state = frame["state"]
            self.snapshots += 1
        elif self._unanswered.pop(frame.get("id"), None):
            self._replies[frame["id"]] = frame
        self._news.set()

    async def _until(self, condition):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not condition():
                self._news.clear()
                await self._news.wait()


class QuizRoom:
    """The phones take the workers in turn. The big screen is on the last."""

    def __init__(self, servers, folder, subprotocols=NEWEST_FIRST):
        servers[0].run("game", "add", folder, f"--name={GAME}", "--channel=published")
        self._workers = [ApiClient(server.url, ADMIN_TOKEN, subprotocols) for server in servers]
        self._listening = []
        self.phones = []
        """By seat."""
        self.screen = None

    async def begin(self, seats):
        """Seat everyone, and wait until they all have the first question."""
        api, options = self._workers[-1], {"questions": "all", "order": "sheet"}
        rules = {"game": GAME, "seats": seats, "tables": 1, "start": "organizer"}
        event = api.call("POST", "/events", name="Quiz night", options=options, **rules)
        path = f"/tables/{event['tables'][0]['code']}/seat"
        guests = [
            api.call("POST", path, name=f"Guest {seat}", someone_else=True) for seat in range(seats)
        ]
        [group] = {guest["group"] for guest in guests}
        for seat, guest in enumerate(guests):
            self.phones.append(self._viewer(seat, guest["token"], f"group:{group}"))
        self.screen = self._viewer(-1, ADMIN_TOKEN, f"screen:{group}")
        await self.all_see(bool)
        api.call("POST", f"/events/{event['code']}/start")
        await self.all_see(tiles)

    async def all_see(self, condition):
        await asyncio.gather(*(each.sees(condition) for each in [*self.phones, self.screen]))

    async def aclose(self):
        for task in self._listening:
            task.cancel()
        await asyncio.gather(*self._listening, return_exceptions=True)

    def _viewer(self, number, token, topic):
        first = number % len(self._workers)
        viewer = Viewer(self._workers[first:] + self._workers[:first], token, topic)
        self._listening.append(asyncio.create_task(viewer.listen()))
        return viewer
