"""Which line of a game's own code is running, has made a part, or has changed the state."""

import ast
import inspect
import re
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from msgspec import Struct

from games.checks.tracing.trees import UNENCODABLE, Keys, children, structs_along
from games.kit import Game
from games.runtime.importer import PREFIX
from protocol.codec import encode

TRACED_FRAMES = 5
"""Enough to get from inside the kit back to the game's own line."""


class Line(NamedTuple):
    file: str
    number: int

    def within(self, folder: Path) -> str:
        return f"{Path(self.file).relative_to(folder).as_posix()}:{self.number}"


Stack = tuple[Line, ...]
"""A line, and then the game's own lines that called it."""


def folder_of(rules: type[Game]) -> Path:
    return Path(inspect.getfile(rules)).parent


def definition(defined: Callable[..., object]) -> Line:
    """The line with the `def` of a method, or the `class` of a class."""
    source, first = inspect.getsourcelines(defined)
    decorators = takewhile(lambda line: line.lstrip().startswith("@"), source)
    return Line(inspect.getfile(inspect.unwrap(defined)), first + len(list(decorators)))


def stack_at(frame: FrameType | None) -> Stack:
    lines = []
    while frame:
        if _is_own(frame):
            lines.append(Line(frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return tuple(dict.fromkeys(lines))


@contextmanager
def stepping(pause: Callable[[FrameType, Stack, object], None]) -> Iterator[None]:
    """Call `pause` between the game's lines, with the line to come and what was just returned."""

    def trace(frame: FrameType, event: str, returned: object) -> Any:
        if not _is_own(frame):
            return None
        pause(frame, stack_at(frame.f_back if event == "return" else frame), returned)
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)


def writes(rules: type[Game], run: Callable[[], object]) -> list[tuple[Stack, bytes]]:
    """Each state that `run` takes a game through, after the line that brought it about.

    A state that was there before any line ran has an empty stack.
    """
    history: list[tuple[Stack, bytes]] = []
    game: Game | None = None
    running: Stack = ()

    def note(frame: FrameType, coming: Stack, returned: object) -> None:
        nonlocal game, running
        if game is None:
            at_hand = returned, *frame.f_locals.values()
            game = next((each for each in at_hand if isinstance(each, rules)), None)
        with suppress(*UNENCODABLE):
            if game is not None and not (history and history[-1][1] == encode(game)):
                history.append((running, encode(game)))
        running = coming

    with stepping(note):
        run()
    return history


def maker(make: Callable[[], object], keys: Keys, folder: Path) -> Line | None:
    """The line that makes the block or the words which hold this part of what `make` returns."""
    tracemalloc.start(TRACED_FRAMES)
    try:
        for part in reversed(structs_along(make(), keys)):
            for frame in reversed(tracemalloc.get_object_traceback(part) or ()):
                if Path(frame.filename).is_relative_to(folder):
                    return Line(frame.filename, frame.lineno)
        return None
    finally:
        tracemalloc.stop()


def declaration(game: Game, keys: Keys) -> Line:
    """The line that declares the innermost field on the way to a part of the state."""
    found = Line(inspect.getfile(type(game)), inspect.getsourcelines(type(game))[1])
    owner: object = game
    for key in keys:
        is_record = isinstance(owner, Struct) or is_dataclass(owner)
        for kind in type(owner).__mro__ if is_record else ():
            if kind.__module__.startswith(PREFIX) and key in inspect.get_annotations(kind):
                source, first = inspect.getsourcelines(kind)
                declaring = (n for n, text in enumerate(source) if re.match(rf"\s*{key} *:", text))
                found = Line(inspect.getfile(kind), first + next(declaring, 0))
        owner = children(owner).get(key)
    return found


def origin(rules: type[Game], made_at: Line, field: str) -> Line:
    """Where a field gets its first value, if `made_at` is the line that makes the whole state."""
    nodes = list(ast.walk(ast.parse(Path(made_at.file).read_bytes())))
    for call in nodes:
        if not isinstance(call, ast.Call) or call.lineno != made_at.number:
            continue
        if ast.unparse(call.func) not in ("cls", rules.__name__):
            continue
        given = dict(zip(rules.__struct_fields__, call.args, strict=False))
        given |= {each.arg: each.value for each in call.keywords if each.arg}
        match given.get(field):
            case ast.Name(name):
                return made_at._replace(number=_last_write(nodes, name, call.lineno))
            case ast.expr() as value:
                return made_at._replace(number=value.lineno)
    return made_at


def _last_write(nodes: list[ast.AST], name: str, before: int) -> int:
    """The last line above this one, in its function, that sets a variable or calls its method."""
    starts = (node.lineno for node in nodes if isinstance(node, ast.FunctionDef))
    start = max((number for number in starts if number <= before), default=0)
    found = []
    for node in nodes:
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()) | ast.Expr():
                found.append((node.lineno, ast.unparse(node)))
    own = (n for n, text in found if start < n < before and re.match(rf"{name}\b", text))
    return max(own, default=before)


def _is_own(frame: FrameType) -> bool:
    # A dataclass's methods belong to its module, but have no file.
    generated = frame.f_code.co_filename.startswith("<")
    return frame.f_globals.get("__name__", "").startswith(PREFIX) and not generated
