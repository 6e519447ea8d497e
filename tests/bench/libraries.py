"""Puts a library in the place of each piece of plumbing that is ours, to measure what ours gains.

These are good enough for the benchmark's well-behaved clients, and for nothing else.
"""

import asyncio
from functools import partial
from types import SimpleNamespace

import uvicorn
from redis.asyncio import Redis
from starlette.routing import WebSocketRoute
from websockets import Frame, Opcode, ServerProtocol

from protocol.frames import V2
from server import serving
from server.http import sign_ins
from server.http.context import hashed_address, worker_of
from server.i18n.languages import language_of
from server.realtime import framing, handshakes, outbox, sessions
from server.realtime.intake import Intake
from server.realtime.shares import share_of
from server.routes import api
from state import redis_store


def uvicorn_socket():
    """uvicorn's own protocol, with the frames going through ASGI."""

    async def serve(websocket):
        await websocket.accept(V2)
        frames, worker = asyncio.Queue(), worker_of(websocket)
        connection = SimpleNamespace(
            loop=asyncio.get_running_loop(),
            intake=Intake(None, share_of(websocket.scope), None, None),
            reply=frames.put_nowait,
            show=lambda topic, frame, update: frames.put_nowait(frame),
            forget=lambda topic: None,
        )
        address = partial(hashed_address, worker, websocket.client)
        caller = sign_ins.credentials(websocket), language_of(websocket), address
        session = sessions.Session(connection, worker, *caller, patches=False)

        async def write():
            while True:
                await websocket.send_bytes(await frames.get())

        writing = asyncio.create_task(write())
        async for frame in websocket.iter_bytes():
            session.received(frame)
        session.closed()
        writing.cancel()

    sessions.Outbox = lambda connection, patches: connection
    api.routes[0] = WebSocketRoute("/ws", serve)
    serving.Connection = "websockets-sansio"
    uvicorn.Config = partial(uvicorn.Config, ws_per_message_deflate=False)


def websockets_frames():
    """Our protocol, with every frame read and written by websockets."""
    framing.decode_frame = lambda *_: None
    outbox.encode_frame = lambda payload: Frame(Opcode.BINARY, payload).serialize(mask=False)


def websockets_handshake():
    """Our protocol, with the handshake read and answered by websockets."""

    def read(data, client):
        protocol = ServerProtocol(subprotocols=[V2])
        protocol.receive_data(data)
        (request,) = protocol.events_received()
        response = protocol.accept(request)
        protocol.parser.close()
        headers = request.headers.raw_items()
        scope = {
            "type": "websocket",
            "scheme": "ws",
            "client": client,
            "path": request.path,
            "query_string": b"",
            "headers": [(name.lower().encode(), value.encode()) for name, value in headers],
            "subprotocols": [V2],
        }
        return scope, response

    handshakes.read = read
    handshakes.acceptance = lambda response, _: response.serialize()


def redis_client():
    """Every command through redis-py's client."""
    redis_store.DirectConnection = Redis.from_pool
