"""A socket's one writer. Sending never waits, so one stalled phone holds nobody else up."""

from collections.abc import Hashable

from protocol.errors import Close
from server.connections import Connection

MAX_WAITING_FRAMES = 256


class Outbox:
    __slots__ = ("_connection", "_waiting")

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: dict[Hashable, bytes] = {}

    def send(self, frame: bytes, topic: str | None = None) -> None:
        """A snapshot takes the place of an older one of its topic that has not left yet."""
        if not self._waiting:
            if topic and self._connection.can_write:
                self._connection.write([frame])
                return
            # A reply waits a moment, so that the snapshot that follows it leaves in the same write.
            self._connection.loop.call_soon(self.flush)
        self._waiting.pop(topic, None)
        self._waiting[topic or object()] = frame
        if len(self._waiting) > MAX_WAITING_FRAMES:
            self._waiting.clear()
            self._connection.close(Close.TOO_SLOW)

    def flush(self) -> None:
        if self._waiting and self._connection.can_write:
            frames, self._waiting = self._waiting, {}
            self._connection.write(frames.values())
