"""msgpack in and out. What a client sends is measured before it is believed."""

from typing import Any, NoReturn, TypeVar

import msgpack
import msgspec

from protocol.errors import Code, Refusal
from protocol.frames import ClientFrame

MAX_FRAME_BYTES = 64 * 1024
MAX_NESTING = 16
MAX_INTEGER = 2**53 - 1

T = TypeVar("T")

encode = msgspec.msgpack.Encoder().encode

encode_move = msgspec.msgpack.Encoder(order="sorted").encode
"""Equal moves give equal bytes, and `1`, `1.0` and `True` stay three different moves."""


def unpack(data: bytes) -> dict[str, Any]:
    """The map in a client's frame. msgspec's own decoder would recurse without a limit."""
    if len(data) > MAX_FRAME_BYTES:
        raise Refusal(Code.LIMIT, "A frame can hold at most {limit} bytes.", limit=MAX_FRAME_BYTES)
    try:
        # Unpacking allocates every length that the frame claims. Skipping proves them first.
        walker = msgpack.Unpacker(max_buffer_size=MAX_FRAME_BYTES)
        walker.feed(data)
        walker.skip()
        fields = msgpack.unpackb(data)
    except msgpack.StackError:
        _refuse_nesting()
    except (msgpack.OutOfData, ValueError, TypeError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(Code.INVALID, "A frame must be one binary msgpack map.")
    check_plain(fields)
    return fields


def check_plain(value: object, depth: int = 1) -> None:
    """Refuse what a browser could not have sent, and what is nested too deeply to handle."""
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            _refuse_nesting()
        if isinstance(value, dict) and not all(isinstance(key, str) for key in value):
            raise Refusal(Code.INVALID, "The keys of a map must be strings.")
        for item in value.values() if isinstance(value, dict) else value:
            check_plain(item, depth + 1)
    elif isinstance(value, int):
        if abs(value) > MAX_INTEGER:
            raise Refusal(Code.INVALID, "Integers must be below 2^53.")
    elif not (value is None or isinstance(value, str | float | bytes)):
        raise Refusal(Code.INVALID, "Extension types are not allowed.")


def convert(fields: object, shape: type[T], *, from_text: bool = False) -> T:
    """Give plain values a type, or name the field that does not fit."""
    try:
        return msgspec.convert(fields, shape, strict=not from_text)
    except msgspec.ValidationError as error:
        raise Refusal(Code.INVALID, "That is not valid: {cause}.", cause=str(error)[:200]) from None


def client_frame(fields: dict[str, Any]) -> ClientFrame:
    return convert(fields, ClientFrame)  # type: ignore[arg-type]


def _refuse_nesting() -> NoReturn:
    raise Refusal(Code.LIMIT, "Values can be nested at most {limit} deep.", limit=MAX_NESTING)
