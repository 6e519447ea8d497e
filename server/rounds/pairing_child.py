"""The child process that pairs a round: a request on its input, and the pairing on its output."""

import os
import sys

from msgspec import msgpack

from rooms.pairing import PairingRequest, pair

if __name__ == "__main__":
    if sys.platform != "win32":
        # Moves go first. Much lower, and a busy machine would keep the room waiting.
        os.nice(4)
    asked = msgpack.decode(sys.stdin.buffer.read(), type=PairingRequest)
    sys.stdout.buffer.write(msgpack.encode(pair(asked)))
