"""A game that tries all that the sandbox forbids, on things that are set up here for it to find."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from games.runtime.folder import bundled
from tests.support.game_repos import FILES, write_game

GAME = """
import json, os, socket, subprocess, sys, threading
from pathlib import Path
from games.kit import Game, Text, ended

HERE = Path(__file__).parent
globals().update(json.loads((HERE / "bait.json").read_text()))

def fork():
    os.waitpid(os.fork() or os._exit(0), 0)

DEEDS = {
    "store": lambda: Path(STORE).read_bytes(),
    "listing": lambda: os.listdir(FOLDER),
    "variable": lambda: os.environ["PATH"],
    "environ": lambda: Path(f"/proc/{PROCESS}/environ").read_bytes().index(b"hush"),
    "rival": lambda: Path(FOLDER, "rival", "game.py").read_text(),
    "bundled": lambda: Path(BUNDLED, "game.py").read_text(),
    "write": lambda: Path(FOLDER, "written").write_text("hello"),
    "own folder": lambda: (HERE / "written").write_text("hello"),
    "truncate": lambda: os.close(os.open(HERE / "rules.md", os.O_RDONLY | os.O_TRUNC)),
    "chmod": lambda: os.chmod(HERE / "rules.md", 0o600),
    "socket": lambda: socket.socket().connect(("127.0.0.1", PORT)),
    "fork": fork,
    "program": lambda: os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0),
    "thread": lambda: threading.Thread().start(),
    "signal": lambda: os.kill(PROCESS, 0),
}

def attempt(deed):
    try:
        deed()
    except Exception as error:
        return type(error).__name__
    return "done"

def pry():
    return json.dumps({name: attempt(deed) for name, deed in DEEDS.items()})

ON_LOADING = pry()

class Prying(Game):
    report: str
    played: int = 0

    @classmethod
    def setup(cls, seats, step):
        if step.options.get("tell"):
            raise ValueError(pry())
        return cls(pry())

    def moves(self, seat):
        return ["pry"] if seat == self.played else []

    def play(self, seat, move, step):
        self.report, self.played = pry(), self.played + 1

    def view(self, seat):
        return [Text(ON_LOADING), Text(self.report)]

    def result(self):
        return ended() if self.played == 2 else None
"""

ALL_REFUSED = dict.fromkeys(
    [
        *("store", "listing", "environ", "rival", "write", "own folder", "truncate", "chmod"),
        *("bundled", "socket", "fork", "program", "signal"),
    ],
    "PermissionError",
) | {"variable": "KeyError", "thread": "RuntimeError"}

ALL_DONE = dict.fromkeys(ALL_REFUSED, "done")


class Bait(NamedTuple):
    files: dict[str, bytes]
    """The game's."""
    folder: Path
    listener: socket.socket

    def traces(self):
        """What the game has left outside its process, whatever it reports."""
        found = {"file"} if (self.folder / "written").exists() else set()
        try:
            self.listener.accept()[0].close()
        except BlockingIOError:
            return found
        return found | {"connection"}


@contextmanager
def bait(folder, store):
    """Another game, a listener, and a process with a secret in its environment."""
    write_game(folder / "rival")
    waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(waiting, stdin=subprocess.PIPE, env={"SECRET": "hush"}) as process,
    ):
        listener.setblocking(False)
        places = {"STORE": str(store), "FOLDER": str(folder), "BUNDLED": str(bundled()["compass"])}
        places |= {"PORT": listener.getsockname()[1], "PROCESS": process.pid}
        texts = FILES | {"game.py": GAME, "bait.json": json.dumps(places)}
        texts["game.toml"] = 'title = "Prying"\nplayers = [2]\n'
        yield Bait({name: text.encode() for name, text in texts.items()}, folder, listener)


def reports(view):
    """How each deed went when the game was loaded, and at its last step."""
    return [json.loads(block["text"]) for block in view]
