"""What lets an audience be sent a patch: two of its frames in a row."""

from msgspec import Struct

from protocol.patches import make_patch

WORTH_A_PATCH_BYTES = 1400
"""A smaller frame fits in one packet as it is."""


class Update(Struct):
    topic: str
    before: bytes
    frame: bytes
    _patch: bytes = b""

    def patch(self) -> bytes:
        """Made for the first socket that can take it, and shared by the others."""
        self._patch = self._patch or make_patch(self.topic, self.before, self.frame)
        return self._patch
