"""A child process that answers one request and ends, for work that must hold up no table."""

import subprocess
import sys

from msgspec import msgpack

from server.games.game_process import INHERITED, environment


def ask(module: str, request: object, seconds: float, *, stderr: int | None = None) -> bytes:
    """Run a module with the request on its input, and return its output. It blocks meanwhile.

    Raises `SubprocessError` if the child fails or overruns.
    """
    return subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", module],
        input=msgpack.encode(request),
        env=environment(INHERITED),
        stdout=subprocess.PIPE,
        stderr=stderr,
        timeout=seconds,
        check=True,
    ).stdout
