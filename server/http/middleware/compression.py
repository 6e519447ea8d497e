"""gzip for what is fetched. Most replies to commands are too short to gain from it."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class CompressionMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._plain = app
        self._compressed = GZipMiddleware(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        fetched = scope.get("method") in ("GET", "HEAD")
        await (self._compressed if fetched else self._plain)(scope, receive, send)
