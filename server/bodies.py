"""What a request sends: JSON for the API, a form for pages."""

from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.requests import ClientDisconnect, Request

from protocol import codec
from protocol.errors import Code, Refusal

MAX_BODY_BYTES = 64 * 1024

T = TypeVar("T")


async def read_json(request: Request, shape: type[T]) -> T:
    try:
        fields = msgspec.json.decode((await _read(request)).strip() or b"{}")
    except (ValueError, RecursionError):
        raise Refusal(Code.INVALID, "The body must be a JSON object.") from None
    codec.check_plain(fields)
    return codec.convert(fields, shape)


async def read_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await _read(request)).decode(errors="replace")))


async def _read(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise Refusal(
                    Code.LIMIT, "A request can hold at most {limit} bytes.", limit=MAX_BODY_BYTES
                )
    except ClientDisconnect:
        raise Refusal(Code.INVALID, "The request was cut short.") from None
    return body
