"""The child process that pairs a round: a request on its input, and the pairing on its output."""

import os
import sys

from msgspec import msgpack

from rooms.pairing import PairingRequest, pair

if __name__ == "__main__":
    if sys.platform != "win32":
        # On a machine with few cores, moves go first.
        os.nice(10)
    asked = msgpack.decode(sys.stdin.buffer.read(), type=PairingRequest)
    sys.stdout.buffer.write(msgpack.encode(pair(asked)))
