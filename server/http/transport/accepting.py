"""An event loop for Windows that goes on listening after a client has aborted its connection.

asyncio's own takes any error in accepting for the listener's, and closes that for good (CPython
issue 93821). Its other loop has no such fault, but serves only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

RETRY_SECONDS = 0.01

T = TypeVar("T")


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """The next connection that can be accepted. It fails only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())


def loop_setting(workers: int) -> str:
    """uvicorn's `loop`. For several workers it takes the other loop by itself."""
    return f"{__name__}:new_loop" if sys.platform == "win32" and workers == 1 else "auto"
