"""`tableside.v2`: a `state` frame compressed by LZ4, with the frame before it as the dictionary.

A patch is made of those two frames alone, so neither its bytes nor its size tell a watcher more
than they do. It works on bytes, so it knows no topic, and never decodes a game's view.
"""

from typing import Any

from lz4 import block
from msgspec import msgpack

from protocol.codec import encode
from protocol.frames import Patch, PatchPart

PART_BYTES = 32 * 1024
MARGIN_BYTES = 16 * 1024
"""How far bytes can have shifted and still be found. LZ4 looks back 64 KiB: a part and two."""


def make_patch(topic: str, before: bytes, frame: bytes) -> bytes:
    parts = []
    for at in range(0, len(frame), PART_BYTES):
        end = min(at + PART_BYTES + MARGIN_BYTES, len(before))
        start = min(max(at - MARGIN_BYTES, 0), end)
        part = frame[at : at + PART_BYTES]
        packed = block.compress(part, dict=before[start:end], store_size=False)
        parts.append(PatchPart(start, end, len(part), packed))
    return encode(Patch(topic, parts))


class FrameReader:
    """A client's end of one socket, of either version."""

    def __init__(self) -> None:
        self.latest: dict[str, bytes] = {}
        """The last `state` frame of each topic."""

    def read(self, data: bytes) -> dict[str, Any]:
        """Decode a frame. For a patch, that is the `state` frame which it stands for."""
        frame: dict[str, Any] = msgpack.decode(data)
        if frame["type"] == "patch":
            before = self.latest[frame["topic"]]
            data = b"".join(
                block.decompress(packed, size, dict=before[start:end])
                for start, end, size, packed in frame["parts"]
            )
            frame = msgpack.decode(data)
        if frame["type"] == "state":
            self.latest[frame["topic"]] = data
        return frame
