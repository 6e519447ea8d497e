"""Windows's accept loop, which every system's asyncio has, over a stand-in for its proactor."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import suppress
from unittest.mock import Mock

import pytest

from server.http.transport.accepting import accept_next

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("guarded", [False, True])
async def test_an_aborted_connection_closes_the_listener_unless_guarded(guarded):
    outcomes, ended = [OSError(64, "aborted"), ("connection", "address")], asyncio.Event()

    async def accept(_):
        outcome = outcomes.pop(0) if outcomes else await asyncio.Future()
        if isinstance(outcome, OSError):
            raise outcome
        return outcome

    loop = Mock(_accept_futures={}, call_soon=asyncio.get_running_loop().call_soon)
    loop.is_closed.return_value = False
    loop._proactor.accept = lambda listener: asyncio.create_task(
        accept_next(accept, listener) if guarded else accept(listener)
    )
    loop._make_socket_transport = loop.call_exception_handler = lambda *_, **__: ended.set()
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(loop, Mock(), listener)
        await ended.wait()
        assert (listener.fileno() != -1, outcomes == []) == (guarded, guarded)
        for accepting in loop._accept_futures.values():
            accepting.cancel()
            with suppress(asyncio.CancelledError, OSError):
                await accepting


async def test_it_gives_up_on_a_closed_listener():
    with socket.socket() as listener:
        pass
    with pytest.raises(OSError, match="closed"):
        await accept_next(Mock(side_effect=OSError("closed")), listener)
