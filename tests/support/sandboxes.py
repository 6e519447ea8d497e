"""Pools of child processes for games that a test writes, in the sandbox or bare."""

import sys
from contextlib import asynccontextmanager

import pytest

from games.runtime.host import ProcessLimits
from rooms.records import Version
from server.games.process_pool import ProcessPool
from tests.support.servers import TIMEOUT_SECONDS

needs_sandbox = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")

PATIENT = ProcessLimits(load_seconds=TIMEOUT_SECONDS, step_seconds=TIMEOUT_SECONDS)

_WITHOUT = """
import errno, os, sys
from pyseccomp import ALLOW, EQ, ERRNO, Arg, SyscallFilter

calls = SyscallFilter(ALLOW)
if sys.argv[1] == "Landlock":
    calls.add_rule(ERRNO(errno.ENOSYS), "landlock_create_ruleset")
else:
    calls.add_rule(ERRNO(errno.ENOSYS), "seccomp")
    calls.add_rule(ERRNO(errno.EINVAL), "prctl", Arg(0, EQ, 22))
calls.load()
os.execv(sys.argv[2], sys.argv[2:])
"""


def without(part, command):
    """The command, run so that the kernel answers as one that lacks `Landlock` or `seccomp`."""
    return [sys.executable, "-c", _WITHOUT, part, *command]


def version_named(id, sandboxed):
    """`chess.2` is a version of the game `chess`."""
    game = id.partition(".")[0]
    return Version(
        id=id, game=game, title=game, summary="", counts=(2,), added_at=0, sandboxed=sandboxed
    )


async def trusted(id):
    return version_named(id, sandboxed=False)


@asynccontextmanager
async def pool_of(files, limits=PATIENT):
    """Every version has these files. All are sandboxed but the one named `bare`."""

    async def files_of(_):
        return files

    async def version_of(id):
        return version_named(id, sandboxed=id != "bare")

    pool = ProcessPool(files_of, version_of, limits)
    try:
        yield pool
    finally:
        await pool.close()
