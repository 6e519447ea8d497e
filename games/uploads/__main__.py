"""The program of a child process that reads one upload, so that no file can harm the server."""

import os
import sys

from msgspec import msgpack

from games.runtime.host import limit_memory
from games.uploads.reading import Job, read

MEMORY_MEGABYTES = 1024

if __name__ == "__main__":
    limit_memory(MEMORY_MEGABYTES * 2**20)
    if sys.platform != "win32":
        os.nice(10)
    job = msgpack.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgpack.encode(read(job)))
