"""What a request can reach of the running server."""

from typing import cast

from starlette.requests import HTTPConnection

from server.settings import Settings
from server.worker import Worker


def worker_of(connection: HTTPConnection) -> Worker:
    return cast(Worker, connection.app.state.worker)


def settings_of(connection: HTTPConnection) -> Settings:
    return cast(Settings, connection.app.state.settings)
