"""`game.toml`: what the server must know of a game without running it."""

import re
import tomllib
from typing import Annotated, Any, NoReturn

import msgspec
from msgspec import Meta, Struct

from games.runtime.declared_options import read_options
from games.runtime.declared_questions import read_questions
from games.runtime.faults import BadFolder, BadSyntax, Keys
from games.runtime.texts import decode
from protocol.feedback import FeedbackQuestion
from protocol.options import Option
from protocol.steps import MAX_SEATS

FILE = "game.toml"


class Manifest(Struct):
    title: Annotated[str, Meta(pattern=r"\S", max_length=60)]
    players: Annotated[list[Annotated[int, Meta(ge=1, le=MAX_SEATS)]], Meta(min_length=1)]
    summary: Annotated[str, Meta(max_length=200)] = ""
    replay: bool = True
    stand_in: bool = True
    in_person: bool = False
    latecomers: bool = False
    minutes: Annotated[int, Meta(ge=1, le=1440)] | None = None
    options: dict[str, Option] = {}
    questions: tuple[FeedbackQuestion, ...] = ()


_WANTED = {
    "title": "a text of 1 to 60 characters, in quotes",
    "players": (
        f"a list of player counts from 1 to {MAX_SEATS}, such as [2, 3, 4], "
        "or a range, such as { from = 3, to = 12 }"
    ),
    "summary": "a text of at most 200 characters, in quotes",
    "replay": "true or false",
    "stand_in": "true or false",
    "in_person": "true or false",
    "latecomers": "true or false",
    "minutes": "a whole number from 1 to 1440",
    "options": "tables, such as [options.length]",
    "questions": "tables, each headed [[questions]]",
}


def parse(content: bytes) -> Manifest:
    text = decode(FILE, content)
    values = _read_toml(text)

    def refuse(keys: Keys, cause: str) -> NoReturn:
        raise BadFolder(FILE, _line_of_keys(keys, text), cause) from None

    match values.get("players"):
        case {"from": int(least), "to": int(most), **other} if not other and 0 < least <= most:
            # Cut short, yet still too long to pass.
            values["players"] = list(range(least, most + 1)[: MAX_SEATS + 1])
    if "options" in values:
        values["options"] = read_options(values["options"], refuse)
    if "questions" in values:
        values["questions"] = read_questions(values["questions"], refuse)
    for key in values:
        if key not in _WANTED:
            refuse([key], f"there is no key {key!r}. The keys are {', '.join(_WANTED)}")
    for field in msgspec.structs.fields(Manifest):
        key = field.name
        if key in values:
            try:
                msgspec.convert(values[key], field.type)
            except msgspec.ValidationError:
                refuse([key], f"{key} must be {_WANTED[key]}")
        elif field.required:
            raise BadFolder(FILE, 1, f"{key} is missing. It must be {_WANTED[key]}")
    return Manifest(**values)


def _read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the line is only in the message, which ends "(at line 3, column 9)".
        cause, _, place = str(error).rpartition(" (at ")
        lines = text.removesuffix("\n").split("\n")
        line = int(place.split()[1].rstrip(",")) if "line" in place else len(lines)
        # Quoted, so that a no-break space shows.
        quoted = repr(lines[line - 1][:80])
        raise BadSyntax(FILE, line, f"{quoted} is not valid TOML: {cause}") from None


def _line_of_keys(keys: Keys, text: str) -> int | None:
    """The line by which the file has given the value at this path, or else the table above it."""
    lines = text.split("\n")
    name = [key for key in keys if isinstance(key, str)][-1]
    named = re.compile(rf"""(^|[\s\[.{{,"']){re.escape(name)}[ \t"']*[=.\]]""")
    for number, line in enumerate(lines, 1):
        if named.search(line) and _gives(keys, lines, number):
            return number
    return _line_of_keys(keys[:-1], text) if keys[1:] else None


def _gives(keys: Keys, lines: list[str], number: int) -> bool:
    """Whether the file has this path once the statement at this line has ended."""
    for end in range(number, len(lines) + 1):
        try:
            found: Any = tomllib.loads("\n".join(lines[:end]))
        except tomllib.TOMLDecodeError:
            continue
        for key in keys:
            found = dict(enumerate(found)) if isinstance(found, list) else found
            found = found.get(key) if isinstance(found, dict) else None
        return found is not None
    return False
