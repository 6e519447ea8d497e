"""A socket's one writer. Sending never waits, so one stalled phone holds nobody else up."""

from collections.abc import Hashable

from protocol.errors import Close
from server.realtime.connections import Connection
from server.realtime.framing import encode_frame
from server.realtime.updates import Update

MAX_WAITING_FRAMES = 256


class Outbox:
    __slots__ = ("_bases", "_connection", "_patches", "_waiting")

    def __init__(self, connection: Connection, *, patches: bool) -> None:
        self._connection = connection
        self._patches = patches
        self._bases: dict[str, bytes] = {}
        """The last frame of each topic, if a patch may follow it. Its audience shares the bytes."""
        self._waiting: dict[Hashable, bytes] = {}

    def reply(self, frame: bytes) -> None:
        if not self._connection.can_write:
            self._connection.unsent_bytes += len(frame)
        self._send(object(), frame)

    def show(self, topic: str, frame: bytes, update: Update | None) -> None:
        """Send a snapshot, in place of an older one of its topic that has not left yet."""
        base = self._bases.pop(topic, None)
        if update and self._patches:
            self._bases[topic] = frame
            # Only on the very frame that this socket had last, and never on one that it will skip.
            if base is update.before and topic not in self._waiting:
                frame = update.patch()
        self._send(topic, frame)

    def forget(self, topic: str) -> None:
        """Have the topic's next snapshot sent whole."""
        self._bases.pop(topic, None)

    def flush(self) -> None:
        if self._waiting and self._connection.can_write:
            frames, self._waiting = self._waiting, {}
            self._connection.write(b"".join(frames.values()))

    def _send(self, key: Hashable, frame: bytes) -> None:
        if self._connection.can_write and not self._waiting:
            self._connection.write_soon(encode_frame(frame))
            return
        self._waiting.pop(key, None)
        self._waiting[key] = encode_frame(frame)
        self.flush()
        if len(self._waiting) > MAX_WAITING_FRAMES:
            self._waiting.clear()
            self._connection.close(Close.TOO_SLOW)
