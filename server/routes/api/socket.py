"""`/ws`: agrees on the subprotocol, and hands the socket to a session."""

from functools import partial

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from protocol import codec, frames
from protocol.errors import Close, Code, Refusal
from server.http import sign_ins
from server.http.context import hashed_address, worker_of
from server.i18n.languages import language_of
from server.realtime import framing
from server.realtime.connections import connection_of
from server.realtime.sessions import Session


async def open_socket(websocket: WebSocket) -> None:
    connection, offered = connection_of(websocket), websocket.scope["subprotocols"]
    if agreed := next((name for name in offered if name in frames.SUBPROTOCOLS), None):
        await websocket.accept(agreed)
        worker = worker_of(websocket)
        connection.listener = Session(
            connection,
            worker,
            sign_ins.credentials(websocket),
            language_of(websocket),
            partial(hashed_address, worker, websocket.client),
            patches=agreed == frames.V2,
        )
        return
    # A browser drops a socket that agrees to none of its offers, before it can read why.
    await websocket.accept(offered[0] if offered else None)
    ours = ", ".join(frames.SUBPROTOCOLS)
    refusal = Refusal(Code.UNSUPPORTED_VERSION, "This server speaks {version}.", version=ours)
    message = language_of(websocket).explain(refusal)
    error = frames.Error(None, refusal.code, message, supported=list(frames.SUBPROTOCOLS))
    connection.write(framing.encode_frame(codec.encode(error)))
    connection.close(Close.UNSUPPORTED_VERSION, frames.V1)


routes = [WebSocketRoute("/ws", open_socket)]
