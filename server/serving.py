"""Runs the app under uvicorn: in this process, or in several that this one looks after."""

import os
import socket
import sys
from contextlib import suppress

import msgspec
import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from server.app import SETTINGS_VARIABLE
from server.games import scratch
from server.http.transport import accepting
from server.http.transport.connections import KEEP_ALIVE_SECONDS, HttpConnection
from server.monitoring import metrics, open_files
from server.realtime.connections import Connection
from server.settings import ServerSettings

BACKLOG = 2048
SHUTDOWN_SECONDS = 3

ACCEPTS_AT_ONCE = 1 if sys.platform == "win32" else 8

HUNG_SECONDS = 20
"""A worker that takes longer to start, or to answer, is replaced."""


def run(settings: ServerSettings, listener: socket.socket, workers: int) -> None:
    open_files.raise_limit()
    os.environ[SETTINGS_VARIABLE] = msgspec.json.encode(settings).decode()
    config = uvicorn.Config(
        "server.app:app_from_environment",
        factory=True,
        workers=workers,
        backlog=BACKLOG,
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        server_header=False,
        loop=accepting.loop_setting(workers),
        http=HttpConnection,
        ws=Connection,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=HUNG_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run(sockets=copies(listener))
            return
        with scratch.folder() as folder:
            os.environ[metrics.FOLDER_VARIABLE] = str(folder)
            _Supervisor(config, sockets=copies(listener)).run()


def copies(listener: socket.socket) -> list[socket.socket]:
    """Several handles on one listener, so that a busy worker lets several clients in at a time.

    In one turn of its loop uvloop accepts once from each, and a busy worker's turns are long.
    """
    return [listener, *(listener.dup() for _ in range(ACCEPTS_AT_ONCE - 1))]


class _Supervisor(Multiprocess):
    def run(self) -> None:
        super().run()
        if any(process.exitcode == STARTUP_FAILURE for process in self.processes):
            sys.exit(STARTUP_FAILURE)

    def keep_subprocess_alive(self) -> None:
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        # Or the sockets of a killed worker would be counted for ever.
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
