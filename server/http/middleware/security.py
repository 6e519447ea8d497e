"""What every request passes first: the path prefix, the origin check and protective headers."""

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from protocol.errors import Code, Refusal
from server.http.addresses import canonical_origin
from server.i18n.languages import language_of
from server.settings import ServerSettings

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # Addresses hold codes and keys.
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_RAW_HEADERS = Headers(HEADERS).raw
# A policy does nothing for a script or a style sheet, and a first visit fetches a hundred of them.
_NOSNIFF = [(b"x-content-type-options", b"nosniff")]
_NO_DOCUMENTS = b"text/javascript", b"text/css"


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._root = settings.root
        self._public_origin = canonical_origin(
            (settings.public_url or "?").removesuffix(settings.root)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        # A proxy may pass the prefix on or strip it. Either way routes see the same.
        if self._root:
            scope["root_path"] = self._root
            # Under /games, only the proxy knows whether /games/x has been stripped already.
            stripped = Headers(scope=scope).get("x-forwarded-prefix", "").rstrip("/") == self._root
            if stripped or not f"{scope['path']}/".startswith(f"{self._root}/"):
                scope["path"] = self._root + scope["path"]

        # Scanners and keyboards capitalize addresses. Every first segment of ours is in lower case.
        first, slash, rest = scope["path"][len(self._root) + 1 :].partition("/")
        if first != first.lower():
            scope["path"] = f"{self._root}/{first.lower()}{slash}{rest}"

        only_reads = scope.get("method") in ("GET", "HEAD")
        app = self._app if only_reads or self._own_origin(Headers(scope=scope)) else _refuse(scope)
        if scope["type"] == "websocket":
            return await app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                is_part = own.get(b"content-type", b"").startswith(_NO_DOCUMENTS)
                added = _NOSNIFF if is_part else _RAW_HEADERS
                message["headers"] += [each for each in added if each[0] not in own]
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _own_origin(self, headers: Headers) -> bool:
        """Whether a request is from our pages, or from no browser at all."""
        origin = headers.get("origin")
        if origin is None:
            return True
        scheme = origin.partition("://")[0]
        own = canonical_origin(f"{scheme}://{headers.get('host', '?')}")
        return canonical_origin(origin) in (own, self._public_origin)


def _refuse(scope: Scope) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose()
    refusal = Refusal(Code.FORBIDDEN, "That request came from another site.")
    message = language_of(HTTPConnection(scope)).explain(refusal)
    return JSONResponse({"code": refusal.code, "message": message}, 403)
