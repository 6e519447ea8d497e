"""The checkout's `.venv`, which the scripts beside this file make and then run in.

Whichever Python 3 comes first on PATH runs this, so it keeps to what old ones understand.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
VENV = CHECKOUT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))

_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def install(requirements: str) -> None:
    """Install these pins and the checkout, unless that is done. So a second run works offline."""
    pins = CHECKOUT / requirements
    inputs = pins.read_bytes() + (CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)
    digest = hashlib.sha256(inputs).hexdigest()
    receipt = VENV / f"{pins.stem}.installed"
    if Path(PYTHON).exists() and receipt.exists() and receipt.read_text() == digest:
        return
    if not _succeeds(PYTHON, f"import pip; {_NEW_ENOUGH}"):
        _step("Making .venv", _find_python(), "-m", "venv", "--clear", str(VENV))
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    _step(f"Installing {requirements}", *pip, "-r", str(pins), "--editable", str(CHECKOUT))
    receipt.write_text(digest)


def become_python(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows has no true exec. There Ctrl+C reaches both processes, and this one only waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


def _find_python() -> str:
    for python in [sys.executable, *(f"python3.{minor}" for minor in range(11, 20))]:
        if _succeeds(python, _NEW_ENOUGH):
            return python
    sys.exit(
        f"Tableside needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Install a newer one from https://www.python.org/downloads/ and run this again."
    )


def _succeeds(python: str, code: str) -> bool:
    try:
        return subprocess.call([python, "-c", code], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _step(doing: str, *command: str) -> None:
    print(f"{doing}...", file=sys.stderr, flush=True)
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"{doing} failed. The cause is above.")
