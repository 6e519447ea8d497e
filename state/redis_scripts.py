"""The Lua scripts, put together from their files."""

from hashlib import sha1
from pathlib import Path


def _script(name: str) -> bytes:
    folder = Path(__file__).parent
    return b"".join((folder / f"{part}.lua").read_bytes() for part in ("guards", name))


COMMIT = _script("commit")
COMMIT_SHA = sha1(COMMIT).hexdigest()
ECHO = _script("echo")
READ = _script("read")
RESTORE = _script("restore")
DUMP = _script("dump")
SERVING = _script("serving")
