"""`tableside.v2`: a `state` frame as one LZ4 block, whose dictionary is the frame before it.

A patch is made of those two frames alone, so neither its bytes nor its size tell a watcher more
than they do. It works on bytes, so it knows no topic, and never decodes a game's view.
"""

from typing import Any

from lz4 import block
from msgspec import msgpack

from protocol.codec import encode
from protocol.frames import Patch


def make_patch(topic: str, before: bytes, frame: bytes) -> bytes:
    return encode(Patch(topic, len(frame), block.compress(frame, dict=before, store_size=False)))


class FrameReader:
    """A client's end of one socket, of either version."""

    def __init__(self) -> None:
        self.latest: dict[str, bytes] = {}
        """The last `state` frame of each topic."""

    def read(self, data: bytes) -> dict[str, Any]:
        """Decode a frame. For a patch, that is the `state` frame which it stands for."""
        frame: dict[str, Any] = msgpack.decode(data)
        if frame["type"] == "patch":
            data = block.decompress(frame["lz4"], frame["size"], dict=self.latest[frame["topic"]])
            frame = msgpack.decode(data)
        if frame["type"] == "state":
            self.latest[frame["topic"]] = data
        return frame
