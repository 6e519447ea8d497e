"""Whether a browser can draw what a game shows."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, msgpack

from games.checks.problems import Flaw, Kind, brief, viewer_name
from games.checks.tracing.trees import (
    UNENCODABLE,
    Keys,
    children,
    keyed_parts,
    parts,
    structs_along,
)
from games.checks.views.drawable import drawing_fault
from games.kit import Block, Card, Game, Picks, Plot, RoomGame, Step, Text, Translated, Typed, Words
from protocol.blocks import Announcement
from protocol.codec import encode
from protocol.words import Message

T = TypeVar("T")
Method = Callable[..., object]

_SLOT = re.compile(r"\{(\w+)\}", re.ASCII)
_WORDED = "text", "label", "caption", "action", "lead", "opposite", "confirm", "title", "hint"
_LISTS_OF_WORDS = "across", "up", "corners", "values", "prompts"


def check_view(game: Game, seat: int | None, seats: int) -> None:
    _check_blocks(game.view(seat), seats, game.view, f"The view of {viewer_name(seat)}")


def check_room(game: RoomGame, seats: int, drawn: Iterable[int]) -> None:
    """The big screen, and the teams of the `drawn` seats."""
    if (screen := game.screen()) is not None:
        _check_blocks(screen, seats, game.screen, "The big screen")
    for seat in drawn:
        if (team := game.team(seat)) is not None:
            check_words(team, seats, game.team, f"The team of seat {seat}")


def check_said(step: Step, seats: int, author: Method) -> None:
    """The announcements of a step, to everyone or to some, and its alerts."""
    for announcement in step.announcements:
        _check_announcement(announcement, seats, author)
    for line, hearers, _ in step.asides:
        _check_announcement(line, seats, author)
        if strangers := sorted(hearers.difference(range(seats))):
            cause = (
                f"An announcement is to seat {strangers[0]}, but the seats are 0 to {seats - 1}."
            )
            raise Flaw(Kind.VIEW, author, cause, [line])
    for alert in step.alerts:
        if alert is not None:
            check_words(alert, seats, author, "An alert")


def check_words(said: object, seats: int, author: Method, what: str) -> None:
    """Words that stand in no block."""
    if isinstance(said, bool) or not isinstance(said, Words):
        cause = f"{what} is {brief(said)}, not a text, words(...) or None."
        raise Flaw(Kind.MESSAGE, author, cause)
    _check_blocks([Text(said)], seats, author, what)


def _check_blocks(view: object, seats: int, author: Method, what: str) -> None:
    for index, block in enumerate(_as_sent(view, list[Block], author, what)):
        if found := _fault_in(encode(block), Block, seats):
            kind, fault, keys = found
            raise Flaw(kind, author, f"{what} {fault}", structs_along(view, (index, *keys)))


def _check_announcement(announcement: Announcement, seats: int, author: Method) -> None:
    what = "An announcement"
    sent = _as_sent(announcement, Announcement, author, what)
    if found := _fault_in(encode(sent), Announcement, seats):
        kind, fault, keys = found
        raise Flaw(kind, author, f"{what} {fault}", structs_along(announcement, keys))


def _as_sent(value: object, shape: type[T], author: Method, what: str) -> T:
    try:
        return msgpack.decode(encode(value), type=shape)
    except ValidationError as error:
        cause, keys = f"{what} is not made of valid blocks: {error}", _keys_named_by(error)
    except UNENCODABLE as error:
        cause, keys = f"{what} cannot go to a browser: {error}", _keys_to_unencodable(value)
    # A sound part in the wrong place is the mistake of whatever holds it.
    holders = structs_along(value, keys[:-1]) or structs_along(value, keys)
    raise Flaw(Kind.VIEW, author, cause, holders)


def _keys_named_by(error: ValidationError) -> Keys:
    """The keys in the path that ends msgspec's message, such as `$[0].cards[2].suit`."""
    path = str(error).rpartition("`$")[2] if "`$" in str(error) else ""
    return tuple(int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))


def _keys_to_unencodable(value: object) -> Keys:
    for key, child in children(value).items():
        try:
            encode(child)
        except RecursionError:
            return (key,)
        except UNENCODABLE:
            return (key, *_keys_to_unencodable(child))
    return ()


@lru_cache(maxsize=4096)
def _fault_in(encoded: bytes, shape: Any, seats: int) -> tuple[Kind, str, Keys] | None:
    """What is wrong with a block or an announcement, and where in it.

    Cached, since most are the same for many viewers and moves.
    """
    whole = msgpack.decode(encoded, type=shape)
    for part in parts(whole):
        kind, fault = Kind.VIEW, drawing_fault(part, seats)
        if not fault and isinstance(part, Struct) and not isinstance(part, Typed):
            kind, fault = Kind.MESSAGE, _wording_fault(part)
        if fault:
            return kind, fault, next(keys for keys, each in keyed_parts(whole) if each is part)
    return None


def _wording_fault(part: Struct) -> str | None:
    if isinstance(part, Message):
        if part.plural and not isinstance(part.values.get("count"), int | float):
            return f"has {part.key!r} with a plural form, but no number as its count."
        wordings, filled = [part.key, part.plural or ""], set(part.values)
    elif isinstance(part, Translated):
        return None if part.source in part.texts else f"has no text in its source, {part.source!r}."
    else:
        said = [getattr(part, name, None) for name in _WORDED]
        if isinstance(part, Card | Picks | Plot):
            said += _flat([getattr(part, name, ()) for name in _LISTS_OF_WORDS])
        wordings, filled = [each for each in said if isinstance(each, str)], set()
    for wording in wordings:
        for slot in _SLOT.findall(wording):
            if slot not in filled:
                spare = sorted(filled.difference(_SLOT.findall(" ".join(wordings))))
                advice = f"Fill it with words(..., {slot}=...)."
                advice += f" No slot takes {', '.join(spare)}." if spare else ""
                return f"leaves a slot empty in {wording!r}. {advice}"
    return None


def _flat(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return [each for item in value for each in _flat(item)]
    return [value]
