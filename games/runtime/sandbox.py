"""Confines this process for good, with Linux's Landlock and seccomp. See docs/sandbox.md."""

import errno
import os
import signal
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from games.runtime import importer

NICENESS = 10
MAX_OPEN_FILES = 64

KIT = (
    *("games.kit", "games.sheets", "protocol"),
    *("charset_normalizer", "msgpack", "msgspec", "python_calamine"),
)
"""The packages that a game can read, beside the standard library."""

_PRELOADED = (
    *("games.sheets.files", "charset_normalizer.md"),
    *("_bz2", "_decimal", "_hashlib", "_lzma", "_sqlite3", "_uuid", "pyexpat", "zlib"),
)
"""These load libraries from folders that will be out of reach."""

_FREE_CALLS = (
    *("read", "pread64", "write", "lseek", "close", "getdents64", "getcwd"),
    *("stat", "lstat", "fstat", "newfstatat", "statx", "readlink", "readlinkat"),
    *("brk", "munmap", "mremap", "mprotect", "futex", "restart_syscall"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "setitimer"),
    *("clock_gettime", "clock_getres", "gettimeofday", "time", "clock_nanosleep", "getrandom"),
    *("getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "uname", "exit", "exit_group"),
)
"""The system calls that are allowed with any arguments."""

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4


class Unavailable(Exception):
    """Its message says what this machine lacks."""


class _ImportExplainer:
    """It confines nothing. It says why an import fails, where the kernel would only refuse."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        own = name.startswith((importer.PREFIX, "_sysconfigdata"))
        in_kit = any(f"{name}.".startswith(f"{package}.") for package in KIT)
        if not (own or in_kit or name.partition(".")[0] in sys.stdlib_module_names):
            cause = f"an uploaded game has only the standard library and games.kit, not {name}"
            raise ModuleNotFoundError(cause, name=name)


NEEDS_LINUX = "the sandbox needs Linux"

if sys.platform != "linux":

    def confine(folder: Path) -> None:
        raise Unavailable(NEEDS_LINUX)

else:
    import ctypes
    import fcntl
    import mmap
    import resource

    def confine(folder: Path) -> None:
        """From now on, read only this folder, the kit and the standard library.

        Call it while there is one thread. Raises `Unavailable`, after which nothing may be run.
        """
        for name in _PRELOADED:
            with suppress(ImportError):
                import_module(name)
        readable = [folder, *_kit(), *_standard_library()]
        # Before Landlock, since looking for libseccomp runs a program.
        with _needing("libseccomp"):
            import_module("pyseccomp")
        with _needing("to limit its process"):
            _limit_process()
        with _needing("Landlock, from Linux 5.13 or later"):
            _restrict_files(readable)
        with _needing("seccomp"):
            _restrict_calls()
        os.environ.clear()
        sys.meta_path.insert(0, _ImportExplainer)

    def _limit_process() -> None:
        os.nice(NICENESS)
        # When memory runs out, the kernel ends this process before any other.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
        prctl = ctypes.CDLL(None).prctl
        for option, value in (_PR_SET_PDEATHSIG, signal.SIGKILL), (_PR_SET_DUMPABLE, 0):
            if prctl(option, ctypes.c_ulong(value)):
                raise OSError("prctl was refused")

    def _restrict_files(readable: list[Path]) -> None:
        from landlock import FSAccess, Ruleset

        rules = Ruleset()
        for path in readable:
            listing = FSAccess.READ_DIR if path.is_dir() else FSAccess(0)
            rules.allow(path, rules=FSAccess.READ_FILE | listing)
        rules.apply()
        os.close(rules._fd)
        with suppress(PermissionError):
            os.close(os.open("/", os.O_RDONLY))
            raise OSError("its rules had no effect")

    def _restrict_calls() -> None:
        from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

        calls = SyscallFilter(ERRNO(errno.EPERM))
        for name in _FREE_CALLS:
            calls.add_rule(ALLOW, name)
        # Landlock does not govern O_PATH, nor O_TRUNC before Linux 6.2.
        not_reading = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_PATH
        calls.add_rule(ALLOW, "open", Arg(1, MASKED_EQ, not_reading, 0))
        calls.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, not_reading, 0))
        # Shared memory can outlast its mapping, and so escape the limit on address space.
        calls.add_rule(ALLOW, "mmap", Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0))
        # Other commands take locks, or have signals sent to another process.
        for command in fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL:
            calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
        # The host's timer ends the process by raising its signal again.
        calls.add_rule(ALLOW, "tgkill", Arg(0, EQ, os.getpid()), Arg(2, EQ, signal.SIGPROF))
        # Python does without it, given this answer.
        calls.add_rule(ERRNO(errno.ENOTTY), "ioctl")
        calls.load()


@contextmanager
def _needing(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "strerror", None) or error
        raise Unavailable(f"the sandbox needs {what} ({cause})") from error


def _kit() -> Iterator[Path]:
    for name in KIT:
        yield from map(Path, import_module(name).__path__)


def _standard_library() -> Iterator[Path]:
    """Its parts one by one, since installed packages can lie in the same folder."""
    for path in Path(sysconfig.get_path("stdlib")).iterdir():
        is_module = path.name.removesuffix(".py") in sys.stdlib_module_names
        if is_module or path.name.startswith(("__pycache__", "_sysconfigdata")):
            yield path
    yield from (Path(entry) for entry in sys.path if entry.endswith("lib-dynload"))
