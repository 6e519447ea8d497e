"""What a request sends: JSON for the API, a form for pages, and the query of its address."""

from hashlib import sha256
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.requests import ClientDisconnect, Request

from protocol import codec
from protocol.errors import Code, Refusal
from server.http.middleware.sharing import too_much_at_once
from server.http.sign_ins import run_as_caller
from server.realtime.shares import share_of

MAX_BODY_BYTES = 64 * 1024
MAX_TEMPLATE_BYTES = 2 * 1024 * 1024
"""For a body with `session_zero`. The largest template fits, even with every character escaped."""

MAX_FORM_FIELDS = 500

MIN_KEY_LENGTH = 16

T = TypeVar("T")


async def read_json(request: Request, shape: type[T]) -> T:
    takes_template = "session_zero" in getattr(shape, "__struct_fields__", ())
    body = await _read(request, MAX_TEMPLATE_BYTES if takes_template else MAX_BODY_BYTES)
    if b'"session_zero"' not in body:
        _require_size(len(body), MAX_BODY_BYTES)
    _require_few_values(body)
    try:
        fields = msgspec.json.decode(body.strip() or b"{}")
    except RecursionError:
        codec.refuse_nesting()
    except ValueError:
        raise Refusal(Code.INVALID, "The body must be a JSON object.") from None
    codec.check_plain(fields)
    return codec.convert(fields, shape)


async def read_form(request: Request) -> dict[str, str]:
    text = (await _read(request)).decode(errors="replace")
    try:
        return dict(parse_qsl(text, max_num_fields=MAX_FORM_FIELDS))
    except ValueError:
        codec.refuse_count(MAX_FORM_FIELDS)


def read_query(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(Code.INVALID, "That address is not valid: {cause}", cause=error) from None


def request_id(request: Request, account: str = "") -> str | None:
    """What a request shares only with its own repeats, if it has an idempotency key.

    A page's form cannot set a header, so it has the key in its address. Read the body first.
    Where the reply is the caller's own, give their `account`.
    """
    key = request.headers.get("idempotency-key") or request.query_params.get("idempotency_key")
    # The reply to a repeat can hold a token, so a key that could be guessed counts as none.
    if not key or len(key) < MIN_KEY_LENGTH:
        return None
    body = getattr(request.state, "body", b"")
    return sha256(codec.encode([key, account, request.method, request.url.path, body])).hexdigest()[
        :32
    ]


async def _read(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    share, body = share_of(request.scope), bytearray()
    try:
        async for chunk in request.stream():
            before = len(body)
            body += chunk
            if not share.hold(before, len(body)):
                raise too_much_at_once()
            _require_size(len(body), limit)
            if before <= MAX_BODY_BYTES < len(body):
                # Only a template is so large, and whoever may set one has an account.
                await run_as_caller(request, lambda _, caller: caller.require_account())
    except ClientDisconnect:
        raise Refusal(Code.INVALID, "The request was cut short.") from None
    finally:
        share.hold(len(body), 0)
    request.state.body = whole = bytes(body)
    return whole


def _require_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(Code.LIMIT, "A request can hold at most {limit} bytes.", limit=limit)


def _require_few_values(json: bytes) -> None:
    """Count the values without decoding them: each follows a comma or an opening bracket."""
    if len(json) > codec.MAX_VALUES:
        unescaped = json.replace(b"\\\\", b"").replace(b'\\"', b"")
        # A value and its key have four quotes at most.
        most_quotes = 4 * codec.MAX_VALUES
        parts = unescaped.split(b'"', most_quotes + 1)
        outside_strings = b"".join(parts[::2])
        if (
            len(parts) > most_quotes + 1
            or sum(map(outside_strings.count, b",[{")) > codec.MAX_VALUES
        ):
            codec.refuse_count()
