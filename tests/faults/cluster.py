"""Two workers on one Redis, each a process with a port of its own, and what can befall them."""

import signal
from contextlib import ExitStack, contextmanager
from pathlib import Path

from redis import Redis

from tests.support.redis_server import RedisServer
from tests.support.servers import CHECKOUT, Server

LEDGER = Path(__file__).with_name("ledger")


def entries(state):
    """The moves so far in a match of Ledger, each as `seat:move`."""
    return state["view"][0]["text"].split()


class Cluster:
    """Each fault lasts for as long as its `with` block."""

    def __init__(self, directory, checkout=CHECKOUT):
        self.redis = RedisServer(directory / "redis")
        self.workers = [Server(directory / name, redis_url=self.redis.url) for name in "ab"]
        for worker in self.workers:
            worker.cwd = checkout

    def __enter__(self):
        with ExitStack() as running:
            for each in self.redis, *self.workers:
                running.enter_context(each)
            self.workers[0].run("game", "add", LEDGER, "--channel", "published")
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    @property
    def log(self):
        return "".join(worker.log for worker in self.workers)

    def tell_redis(self, command):
        with Redis.from_url(self.redis.url) as redis:
            return redis.execute_command(*command.split())

    @contextmanager
    def killed(self, *processes):
        for each in processes:
            each.kill()
        try:
            yield
        finally:
            for each in processes:
                each.start()

    @contextmanager
    def frozen(self, worker):
        worker.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            worker.process.send_signal(signal.SIGCONT)

    @contextmanager
    def pubsub_cut(self):
        # Or the workers would subscribe again at once.
        self.tell_redis("ACL SETUSER default -subscribe")
        self.tell_redis("CLIENT KILL TYPE pubsub")
        try:
            yield
        finally:
            self.tell_redis("ACL SETUSER default +subscribe")

    @contextmanager
    def redis_full(self):
        self.tell_redis("CONFIG SET maxmemory 1")
        try:
            yield
        finally:
            self.tell_redis("CONFIG SET maxmemory 0")
