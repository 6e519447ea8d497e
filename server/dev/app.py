"""The page and socket of `game dev`. They show every secret, so they serve this computer alone."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.status import WS_1003_UNSUPPORTED_DATA
from starlette.websockets import WebSocket, WebSocketDisconnect

from protocol import codec
from protocol.errors import Refusal
from server.dev import pictures, states
from server.dev.dev_match import DevMatch
from server.http.assets import Assets
from server.http.middleware.security import SecurityMiddleware
from server.http.transport import accepting
from server.i18n.languages import language_of
from server.settings import ServerSettings
from server.workspace import commands, pages
from server.workspace.scripted_match import TICK_SECONDS

HOST = "127.0.0.1"


class Sockets:
    """Runs one change to the match at a time, and shows it to every open page."""

    def __init__(self, match: DevMatch) -> None:
        self._match = match
        self._lock = asyncio.Lock()
        self._open: set[WebSocket] = set()

    async def serve(self, websocket: WebSocket) -> None:
        await websocket.accept()
        async with self._lock:
            self._open.add(websocket)
            await self._show(websocket)
        try:
            async for frame in websocket.iter_bytes():
                async with self._lock:
                    reply = await commands.perform(self._match, commands.read(frame))
                    await self._show(*self._open)
                await websocket.send_bytes(codec.encode(reply))
        except WebSocketDisconnect:
            pass
        except (Refusal, KeyError):
            await websocket.close(WS_1003_UNSUPPORTED_DATA, "That is not a command.")
        finally:
            self._open.discard(websocket)

    async def tick(self) -> None:
        while True:
            async with self._lock:
                if await self._match.reload() or await self._match.tick():
                    await self._show(*self._open)
            await asyncio.sleep(TICK_SECONDS)

    async def _show(self, *websockets: WebSocket) -> None:
        for websocket in websockets:
            update = states.update(self._match, language_of(websocket))
            with suppress(WebSocketDisconnect, RuntimeError):
                await websocket.send_bytes(codec.encode(update))


def create_app(match: DevMatch) -> Starlette:
    sockets = Sockets(match)
    settings = ServerSettings(data="")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as tasks:
            ticking = tasks.create_task(sockets.tick())
            yield
            ticking.cancel()
        match.close()

    app = Starlette(
        routes=[
            Route("/", partial(_page, match)),
            *pages.frame_routes(""),
            WebSocketRoute("/ws", sockets.serve),
            Route(pictures.ROUTE, partial(pictures.picture, match)),
            Mount("/static", Assets()),
        ],
        middleware=[
            # Another site could point a name of its own at this address, and so be the origin.
            Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
            Middleware(SecurityMiddleware, settings),
        ],
        lifespan=lifespan,
    )
    app.state.settings = settings
    return app


def listen(port: int) -> socket.socket:
    return socket.create_server((HOST, port))


def serve(match: DevMatch, listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(match),
        log_level="warning",
        timeout_graceful_shutdown=1,
        loop=accepting.loop_setting(1),
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _page(match: DevMatch, request: Request) -> Response:
    return pages.workspace(request, "", match.title)
