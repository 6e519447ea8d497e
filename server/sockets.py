"""`/ws`: frames in, replies and snapshots out."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from protocol import codec, frames
from protocol.errors import Close, Code, Refusal
from rooms import absence, limits, playing, topics
from rooms.callers import Caller, Credentials
from rooms.draft import Draft
from server import languages, refusals, sign_ins
from server.connections import Connection, connection_of
from server.context import address_of, worker_of
from server.outbox import Outbox

MAX_TOPICS = 16
FRAMES_AT_ONCE = 32

_PONG = codec.encode(frames.Pong())


async def serve(websocket: WebSocket) -> None:
    offered = websocket.scope["subprotocols"]
    if frames.SUBPROTOCOL in offered:
        await websocket.accept(frames.SUBPROTOCOL)
        connection = connection_of(websocket)
        connection.hand_to(Client(websocket, connection))
        return
    # A browser drops a socket that agrees to none of its offers, before it can read why.
    await websocket.accept(offered[0] if offered else None)
    refusal = Refusal(
        Code.UNSUPPORTED_VERSION, "This server speaks {version}.", version=frames.SUBPROTOCOL
    )
    message = languages.of(websocket).explain(refusal)
    with suppress(WebSocketDisconnect):
        error = frames.Error(None, refusal.code, message, supported=[frames.SUBPROTOCOL])
        await websocket.send_bytes(codec.encode(error))
        await websocket.close(Close.UNSUPPORTED_VERSION, frames.SUBPROTOCOL)


class Client:
    """Answers a socket's frames in order. It has a task only while it has frames to answer."""

    def __init__(self, websocket: WebSocket, connection: Connection) -> None:
        self.credentials: Credentials = sign_ins.credentials(websocket)
        self._worker = worker_of(websocket)
        self._language = languages.of(websocket)
        self._address = address_of(websocket)
        self._connection = connection
        self._outbox = Outbox(connection)
        self._unanswered: list[bytes] = []
        self._answering: asyncio.Task[None] | None = None
        self._restored_at = 0.0
        self._watches: dict[str, str] = {}
        """The id of the `watch` frame for each topic."""

    def received(self, frame: bytes) -> None:
        self._unanswered.append(frame)
        if self._answering:
            self._connection.hold_reading(True)
        else:
            self._answering = self._connection.loop.create_task(self._answer_all())

    def drained(self) -> None:
        self._outbox.flush()

    def closed(self) -> None:
        # Commands that came before the close still count. What they watch is dropped after them.
        if self._answering:
            self._answering.add_done_callback(lambda _: self.closed())
        for topic in self._watches:
            self._worker.feeds.unwatch(self, topic)

    def show(self, topic: str, frame: bytes) -> None:
        self._outbox.send(frame, topic)

    def revoke(self, topic: str, refusal: Refusal) -> None:
        self._refuse(self._watches.pop(topic), refusal)

    async def _answer_all(self) -> None:
        while burst := self._unanswered:
            self._unanswered = []
            for index, frame in enumerate(burst, 1):
                await self._handle(frame)
                if index % FRAMES_AT_ONCE == 0:
                    # A burst that needs no store would give nobody else a turn.
                    await asyncio.sleep(0)
        self._answering = None
        self._connection.hold_reading(False)

    async def _handle(self, data: bytes) -> None:
        id = None
        try:
            fields = codec.unpack(data)
            id = fields.get("id")
            self._restored_at = limits.FRAMES.spend(self._restored_at, self._worker.clock())
            self._outbox.send(await self._answer(codec.client_frame(fields)))
        except Exception as error:
            self._refuse(id if isinstance(id, str) else None, refusals.from_error(error))

    async def _answer(self, frame: frames.ClientFrame) -> bytes:
        match frame:
            case frames.Ping():
                return _PONG
            case frames.Watch():
                await self._watch(frame)
            case frames.Unwatch():
                if self._watches.pop(frame.topic, None):
                    self._worker.feeds.unwatch(self, frame.topic)
            case _:
                await self._worker.run_as(self.credentials, partial(playing.perform, command=frame))
        return codec.encode(frames.Ok(frame.id))

    async def _watch(self, frame: frames.Watch) -> None:
        if frame.topic not in self._watches and len(self._watches) >= MAX_TOPICS:
            raise Refusal(
                Code.LIMIT, "A socket can watch at most {limit} topics.", limit=MAX_TOPICS
            )
        topic = topics.read_topic(frame.topic)

        def admit(draft: Draft, caller: Caller) -> None:
            if topic.kind == "table":
                limits.guess_table(draft, self._address, topic.id)
            elif topic.kind == "group" and caller.player:
                absence.attend(draft, topic.id, [caller.player.id])
            # Reading the snapshot here has the store vouch for all that the first one will hold.
            topics.snapshot(draft, topic, topics.admit(draft, caller, topic))

        await self._worker.run_as(self.credentials, admit)
        self._watches[frame.topic] = frame.id
        self._worker.feeds.watch(self, frame.topic, topic)

    def _refuse(self, id: str | None, refusal: Refusal) -> None:
        error = frames.Error(id, refusal.code, self._language.explain(refusal))
        if "question" in refusal.values:
            error.question = str(refusal.values["question"])
        self._outbox.send(codec.encode(error))
