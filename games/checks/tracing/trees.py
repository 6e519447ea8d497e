"""Walks through nested values: a state, a view or a move."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

import msgpack
from msgspec import Struct
from msgspec.structs import astuple

from protocol.codec import encode

UNENCODABLE = TypeError, OverflowError, RecursionError, UnicodeError

Keys = tuple[Any, ...]
"""The way from the top of a value to a part of it."""


class Mismatch(NamedTuple):
    keys: Keys
    one: object
    other: object


class _Key(dict[Any, Any]):
    """A frozen struct that is a dict's key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(repr(self))


def unpacked(data: bytes) -> Any:
    """Decode to lists and dicts, without the types that a game's annotations would give."""
    return msgpack.unpackb(data, strict_map_key=False, object_pairs_hook=_as_dict, timestamp=3)


def plain(value: object) -> Any:
    return unpacked(encode(value))


def children(value: object) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, Struct):
        return {name: getattr(value, name) for name in value.__struct_fields__}
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return {}


def parts(value: object) -> Iterator[Any]:
    """The value and everything in it that is not None."""
    pending = [value]
    while pending:
        yield (part := pending.pop())
        if not isinstance(part, (str, int)):
            inner = astuple(part) if isinstance(part, Struct) else children(part).values()
            pending += [each for each in inner if each is not None]


def leaves(value: object) -> set[Any]:
    """The numbers, strings and bools in a value, as they would be stored."""
    if type(value) in (str, int):
        return {value}
    try:
        return {part for part in parts(plain(value)) if isinstance(part, str | int | float)}
    except UNENCODABLE:
        return set()


def keyed_parts(value: object, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Like `parts`, with the way to each, and slower."""
    yield keys, value
    for key, child in children(value).items():
        if child is not None:
            yield from keyed_parts(child, (*keys, key))


def structs_along(value: object, keys: Keys) -> list[Struct]:
    """The structs on the way from the top of a value to a part, as far as that way exists."""
    way = [value]
    for key in keys:
        if key not in children(way[-1]):
            break
        way.append(children(way[-1])[key])
    return [each for each in way if isinstance(each, Struct)]


def difference(one: object, other: object, keys: Keys = ()) -> Mismatch:
    """The first and smallest part in which two unequal values differ."""
    ours, theirs = children(one), children(other)
    if type(one) is type(other) and ours.keys() == theirs.keys():
        for key in ours:
            if ours[key] != theirs[key]:
                return difference(ours[key], theirs[key], (*keys, key))
    return Mismatch(keys, one, other)


def path_text(root: str, keys: Keys) -> str:
    """A path as Python writes it, such as `self.hands[0].value`."""
    return root + "".join(
        f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{key!r}]" for key in keys
    )


def _as_dict(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    return {key if isinstance(key, str) else _as_key(key): value for key, value in pairs}


def _as_key(key: Any) -> Any:
    if isinstance(key, list):
        return tuple(map(_as_key, key))
    return _Key(key) if isinstance(key, dict) else key
