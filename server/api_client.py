"""A server as its clients reach it. Nothing here follows a redirect, which could leak a token."""

import json
import ssl
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from protocol.frames import V1, V2

NEWEST_FIRST = V2, V1
TIMEOUT_SECONDS = 30
UPLOAD_SECONDS = 900
"""The server answers an upload only once it has scaled every picture."""


class ClientError(Exception):
    """What went wrong, in words for the user. A refusal has its `code`."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


class ApiClient:
    def __init__(self, url: str, token: str, subprotocols: Sequence[str] = NEWEST_FIRST) -> None:
        self.url = url
        self._subprotocols = list(map(Subprotocol, subprotocols))
        self._parts = urlsplit(url)
        self._token = token
        self._tls = ssl.create_default_context() if self._parts.scheme == "https" else None

    def call(self, method: str, path: str, **body: object) -> Any:
        """Make an API request, over a connection of its own. It blocks."""
        sent = json.dumps(body).encode() if body else None
        return self._request(method, path, sent, "application/json", TIMEOUT_SECONDS)

    def upload(self, path: str, archive: bytes, **fields: str) -> Any:
        """Post a zip file and some fields, as a form does."""
        boundary = token_hex()
        parts = {f'name="{name}"': text.encode(errors="replace") for name, text in fields.items()}
        parts['name="files"; filename="game.zip"'] = archive
        sent = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode()
            + content
            + b"\r\n"
            for names, content in parts.items()
        )
        sent += f"--{boundary}--\r\n".encode()
        form = f"multipart/form-data; boundary={boundary}"
        return self._request("POST", path, sent, form, UPLOAD_SECONDS)

    def socket(self, token: str) -> connect:
        return connect(
            f"ws{self.url.removeprefix('http')}/ws",
            subprotocols=self._subprotocols,
            additional_headers=_bearer(token),
            ssl=self._tls,
            proxy=None,
            compression=None,
            max_size=None,
            ping_interval=None,
            open_timeout=TIMEOUT_SECONDS,
            close_timeout=1,
        )

    def _request(
        self, method: str, path: str, body: bytes | None, content_type: str, seconds: float
    ) -> Any:
        headers = _bearer(self._token) | {"content-type": content_type}
        try:
            with closing(self._connection(seconds)) as http:
                http.request(method, f"{self._parts.path}/api{path}", body, headers)
                response = http.getresponse()
                content = response.read()
        except (OSError, HTTPException) as error:
            raise ClientError(f"Cannot reach {self.url}: {error}") from None
        try:
            reply: Any = None if response.status == 204 else json.loads(content)
            if response.status >= 300:
                raise ClientError(reply["message"], reply["code"])
        except (ValueError, LookupError, TypeError):
            raise ClientError(
                f"{self.url} answered {response.status} {response.reason}, and not as Tableside."
            ) from None
        return reply

    def _connection(self, seconds: float) -> HTTPConnection:
        if self._tls:
            return HTTPSConnection(self._parts.netloc, timeout=seconds, context=self._tls)
        return HTTPConnection(self._parts.netloc, timeout=seconds)


def _bearer(token: str) -> dict[str, str]:
    return {"authorization": f"Bearer {token}"}
