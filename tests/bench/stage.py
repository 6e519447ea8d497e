"""A fresh server on one core, and its load on another."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from games.runtime.folder import read_contents
from tests.bench import launcher, meters
from tests.support import uploads
from tests.support.clients import Phone
from tests.support.redis_server import RedisServer
from tests.support.servers import ADMIN_TOKEN, CHECKOUT, Server, free_port, wait_until

HERE = Path(__file__).parent
PEERS = {"colyseus": "Colyseus", "boardgame": "boardgame.io"}
VARIANTS = {
    "embedded": "The embedded store",
    "sandboxed": "An outside game, sandboxed",
    "outside": "An outside game, trusted",
    "two-workers": "Each room spread over two workers",
}
LIBRARIES = {
    "uvicorn-socket": "uvicorn's own socket, through ASGI",
    "websockets-frames": "websockets for every frame",
    "websockets-handshake": "websockets for the handshake",
    "redis-client": "redis-py's client for commits",
}
"""Each is a function of `libraries.py`."""


class BenchServer(Server):
    command = (sys.executable, "-m", launcher.__name__)


class PlainServer(Server):
    """With only the games that ship, and like the others in an interpreter of its own."""

    command = (sys.executable, "-m", "server.__main__")

    def __init__(self, directory, **options):
        super().__init__(directory, "--code-from=accounts", **options)


class Stage(ExitStack):
    """`kind` is "tableside", "commit", or a key of `VARIANTS`, `LIBRARIES` or `PEERS`."""

    def __init__(self, kind, options, *, pin=True, record=None, prepare=None, spread=True):
        """`prepare` gets Redis's URL before the server starts.

        Without `spread`, all the load goes to the first worker. `record` is "tally" or "samples",
        which the launcher then keeps in the file `self.record`.
        """
        super().__init__()
        self.kind, self.options = kind, options
        self.pids, self.redis_pids, self.ports = [], [], []
        self.played = {"game": "top-card"}
        with ExitStack() as unless_started:
            unless_started.push(self)
            self.folder = Path(self.enter_context(TemporaryDirectory(prefix="tableside-bench-")))
            self.record = self.folder / "record"
            env = {f"BENCH_{record.upper()}": str(self.record)} if record else {}
            with meters.pinned(meters.SERVER_CORE if pin else None):
                if kind in PEERS:
                    self._start_peer()
                else:
                    self._start_tableside(env, prepare)
            with meters.pinned(meters.LOAD_CORE if pin else None):
                self._start_load(self.ports if spread else self.ports[:1])
            self.ask("open")
            unless_started.pop_all()

    def ask(self, command, **fields):
        print(json.dumps({"command": command, **fields}), file=self._load.stdin, flush=True)
        if answer := self._load.stdout.readline():
            return json.loads(answer)
        logs = "".join(log.read_text()[-2000:] for log in self.folder.glob("*/log"))
        raise RuntimeError(f"The load on {self.kind} failed during {command!r}.\n{logs}")

    def measure(self, command, **fields):
        """The answer, with the `seconds` that it took and the CPU seconds of each party."""
        parties = {"server": self.pids, "redis": self.redis_pids, "load": [self._load.pid]}
        before = {name: meters.cpu_seconds(pids) for name, pids in parties.items()}
        start = time.perf_counter()
        answer = self.ask(command, **fields)
        answer["seconds"] = time.perf_counter() - start
        spent = {name: meters.cpu_seconds(parties[name]) - before[name] for name in parties}
        return answer | spent | {"cpu": spent["server"] + spent["redis"]}

    def play(self, **fields):
        got = self.measure("play", **fields)
        assert got["deliveries"] == 4 * got["moves"] > 0, f"moves were lost: {got}"
        return got

    def memory(self):
        return meters.resident_bytes(self.pids), meters.resident_bytes(self.redis_pids)

    def _start_tableside(self, env, prepare):
        url = None
        if self.kind != "embedded":
            redis = RedisServer(self.folder / "redis", "--appendfsync", self.options.fsync)
            url = self.enter_context(redis).url
            self.redis_pids.append(redis.process.pid)
        if prepare:
            prepare(url)
        if self.kind in LIBRARIES:
            env["BENCH_LIBRARY"] = self.kind
        # A port for each worker, since on a shared one the system would choose who goes where.
        for number in range(2 if self.kind == "two-workers" else 1):
            launch = PlainServer if self.kind in ("sandboxed", "outside") else BenchServer
            self.server = launch(self.folder / str(number), redis_url=url, env=env)
            if self.kind == "commit":
                self.server.cwd = check_out(self.options.commit, self.folder)
            self.server.start()
            self.callback(self.server.kill)
            self.pids.append(self.server.process.pid)
            self.ports.append(self.server.port)
        if self.kind == "outside":
            self.server.run("game", "add", launcher.GAME, "--name=top-card", "--channel=published")
        if self.kind == "sandboxed":
            designer, files = (
                Phone(self.server).sign_up("Designer"),
                read_contents(launcher.GAME).files,
            )
            game, _ = uploads.upload(designer, files, kind="code", title="Top Card")
            self.played = {"game": game, "channel": "playtest"}

    def _start_peer(self):
        port = free_port()
        peer = self._node(f"peers/{self.kind}.js", str(port), stdout=subprocess.DEVNULL)
        self.pids, self.ports = [peer.pid], [port]

        def listens():
            assert peer.poll() is None, f"{self.kind} exited"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_until(listens)

    def _start_load(self, ports):
        client = self.kind if self.kind in PEERS else "tableside"
        settings = {
            "client": client,
            "ports": ports,
            "token": ADMIN_TOKEN,
            "played": self.played,
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._load = self._node("load/main.js", json.dumps(settings), **pipes)

    def _node(self, script, argument, **pipes):
        env = os.environ | {"NODE_ENV": "production"}
        command = ["node", HERE / script, argument]
        process = self.enter_context(subprocess.Popen(command, env=env, **pipes))
        self.callback(process.kill)
        return process


def check_out(commit, folder):
    archive = folder / "commit.tar"
    subprocess.run(["git", "archive", f"--output={archive}", commit], cwd=CHECKOUT, check=True)
    shutil.unpack_archive(archive, folder / "commit", filter="data")
    return folder / "commit"


@contextmanager
def side_by_side(kinds, options):
    """A stage of each kind. Their servers share the one core, so only one may work at a time."""
    with ExitStack() as stack:
        yield {kind: stack.enter_context(Stage(kind, options)) for kind in kinds}
