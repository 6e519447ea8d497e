"""What Linux says of a process and all that it has started."""

import os
import time
from contextlib import contextmanager, suppress
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]

_PARENT, _REAPED, _RESIDENT = 1, slice(13, 15), 21


@contextmanager
def pinned(core):
    """Processes that start in here stay on this core. None leaves them free."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES if core is None else [core])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def cpu_seconds(pids):
    """User and system time of every thread, to the nanosecond. Ended children count in ticks."""
    total = 0
    for pid, stat in _family(pids).items():
        total += sum(map(int, stat[_REAPED])) / os.sysconf("SC_CLK_TCK")
        with suppress(OSError):
            # The id that clock_getcpuclockid(3) gives, which Python does not offer.
            total += time.clock_gettime(~pid << 3 | 2)
    return total


def resident_bytes(pids):
    return sum(int(stat[_RESIDENT]) for stat in _family(pids).values()) * os.sysconf("SC_PAGESIZE")


def _family(pids):
    stats = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            stats[int(path.name)] = (path / "stat").read_bytes().rpartition(b")")[2].split()
    family = list(pids)
    for pid in family:
        family += [child for child, stat in stats.items() if int(stat[_PARENT]) == pid]
    return {pid: stats[pid] for pid in family}
