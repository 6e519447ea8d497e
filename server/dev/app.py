"""The page and socket of `game dev`. They show every secret, so they serve this computer alone."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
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
from protocol.errors import GameRefusal, Refusal
from rooms.people.callers import Caller
from server.dev import commands, pictures, states
from server.dev.dev_match import DevMatch
from server.http.assets import Assets
from server.http.middleware.security import HEADERS, SecurityMiddleware
from server.http.rendering import Viewer, render_for
from server.http.transport import accepting
from server.i18n.languages import language_of
from server.settings import ServerSettings

HOST = "127.0.0.1"
TICK_SECONDS = 0.4
"""How often the folder is read, and how fast bots play."""

FRAMES = ("/public", "/screen", "/seats/{seat:int}")

# Each seat is a frame, so that it has a phone's viewport and board modules of its own.
POLICY = HEADERS["content-security-policy"].replace(
    "frame-ancestors 'none'", "frame-ancestors 'self'; frame-src 'self'"
)


class Sockets:
    """Runs one change to the match at a time, and shows it to every open page and frame."""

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
                command: commands.Command
                command = codec.convert(codec.unpack(frame), commands.Command)  # type: ignore[arg-type]
                await websocket.send_bytes(codec.encode(await self._perform(command)))
        except WebSocketDisconnect:
            pass
        except (Refusal, KeyError):
            await websocket.close(WS_1003_UNSUPPORTED_DATA, "That is not a command.")
        finally:
            self._open.discard(websocket)

    async def tick(self) -> None:
        while True:
            await self._change(lambda: self._match.reload() or self._match.tick())
            await asyncio.sleep(TICK_SECONDS)

    async def _perform(self, command: commands.Command) -> states.Reply:
        try:
            await self._change(partial(commands.perform, self._match, command))
        except GameRefusal as refusal:
            return states.Reply(refusal.words)
        return states.Reply()

    async def _change(self, work: Callable[[], bool | None]) -> None:
        """Run `work`, and show the match to everyone unless it returns False."""
        async with self._lock:
            if await asyncio.to_thread(work) is not False:
                for websocket in list(self._open):
                    await self._show(websocket)

    async def _show(self, websocket: WebSocket) -> None:
        language, viewer = language_of(websocket), websocket.path_params
        state: object
        if websocket.url.path == "/ws":
            state = states.dev_state(self._match, language)
        elif websocket.url.path == "/screen/ws":
            state = states.screen_frame(self._match, language)
        else:
            state = states.seat_frame(self._match, viewer.get("seat"), language)
        with suppress(WebSocketDisconnect, RuntimeError):
            await websocket.send_bytes(codec.encode(state))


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
            *(Route(path, partial(_page, match)) for path in ("/", *FRAMES)),
            *(WebSocketRoute(f"{path}/ws", sockets.serve) for path in ("", *FRAMES)),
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
    shows = {"/": "workspace", "/screen": "screen"}.get(request.url.path, "phone")
    data = {"shows": shows, "title": match.title, "hosted": True}
    response = render_for(Viewer(Caller(), []), request, "dev.html", data)
    response.headers["content-security-policy"] = POLICY
    return response
