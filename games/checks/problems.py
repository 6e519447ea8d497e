"""What can be wrong with a game."""

import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from reprlib import Repr
from typing import NamedTuple

from msgspec import Struct

from games.checks.tracing.lines import Line, Stack, definition
from games.runtime.faults import BadFolder, BadSpreadsheet, BadSyntax, locate_error

_repr = Repr()
_repr.maxstring = _repr.maxother = 60
brief = _repr.repr
"""A value as Python writes it, cut short to fit in a sentence."""


class Kind(StrEnum):
    FOLDER = "Bad folder"
    SYNTAX = "Syntax error"
    SHEET = "Bad spreadsheet"
    LOADING = "Exception while loading"
    METHOD = "Bad method"
    EXCEPTION = "Exception"
    STUCK = "Step that never returns"
    DEAD_END = "Dead end"
    ENDLESS = "Endless match"
    STORAGE = "State that does not survive storage"
    SIZE = "Step that is too large"
    REPLAY = "Replay that differs"
    VIEW = "Bad view"
    MOVE = "Bad move"
    INPUT = "Bad input"
    CLOCK = "Bad clock"
    ERASED = "Exception after a text is erased"
    MESSAGE = "Bad message"
    BOT = "Illegal move by the bot"
    RESULT = "Bad result"
    LEAK = "Leak"
    TOLD = "Secret that is told"
    UNWRAPPED = "Secret that is not in a Hidden"
    CHANGED = "State that is changed by looking"
    TALLY = "Tally that is left out"
    NEVER_LEGAL = "Move that is never legal"
    UNCALLED = "Method that is never called"
    BARE_TEXT = "Text that cannot be struck"
    OVERDUE = "Countdown that is already over"
    UNTIMED = "Secret phase with no countdown"
    WHO_ACTED = "Secret turn that shows"


BEFORE_ANY_MATCH = Kind.FOLDER, Kind.SYNTAX, Kind.SHEET, Kind.LOADING


class Problem(Exception):
    def __init__(self, kind: Kind, cause: str, file: str = "game.py", line: int | None = None):
        super().__init__(kind, cause, file, line)
        self.kind = kind
        self.cause = cause
        self.file = file
        self.line = line

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}\n  {self.cause}"


class Finding(NamedTuple):
    """The cause of a warning: the game can be played, and its designer may even mean it."""

    kind: Kind
    cause: str
    stack: Stack


class Flaw(Exception):
    """A problem that raised nothing, laid at the method or the class that is to blame.

    `parts` are the blocks and words that hold the mistake, from the outermost in. `line` is
    the very line, where that is known.
    """

    def __init__(
        self,
        kind: Kind,
        culprit: Callable[..., object],
        cause: str,
        parts: Sequence[Struct] = (),
        line: Line | None = None,
    ) -> None:
        self.kind = kind
        self.culprit = culprit
        self.cause = cause
        self.parts = parts
        self.line = line


def problem_from(error: BaseException, folder: Path) -> Problem:
    if isinstance(error, BadFolder):
        cause = error.cause + _suggestion(error.__cause__)
        return Problem(_loading_kind(error), cause, error.file, error.line)
    if not isinstance(error, Flaw):
        fault = locate_error(error, folder)
        return Problem(Kind.EXCEPTION, fault.cause + _suggestion(error), fault.file, fault.line)
    for file, line in _places(error):
        if Path(file).is_relative_to(folder):
            return Problem(error.kind, error.cause, Path(file).relative_to(folder).as_posix(), line)
    return Problem(error.kind, error.cause)


def _loading_kind(error: BadFolder) -> Kind:
    if isinstance(error, BadSyntax):
        return Kind.SYNTAX
    if isinstance(error, BadSpreadsheet):
        return Kind.SHEET
    raised = error.__cause__ and not isinstance(error.__cause__, SyntaxError)
    return Kind.LOADING if raised else Kind.FOLDER


def _suggestion(error: BaseException | None) -> str:
    if isinstance(error, AttributeError) and error.name:
        for name in get_close_matches(error.name, set(dir(error.obj)) - {error.name}, 1, 0.7):
            return f". Did you mean {name!r}?"
    return ""


def _places(flaw: Flaw) -> Iterator[tuple[str, int]]:
    """The lines that made the flaw's parts, if `tracemalloc` saw that, and then its culprit's."""
    if flaw.line:
        yield flaw.line
    for part in reversed(flaw.parts):
        for frame in reversed(tracemalloc.get_object_traceback(part) or ()):
            yield frame.filename, frame.lineno
    yield definition(flaw.culprit)


def viewer_name(seat: int | None) -> str:
    return "the public" if seat is None else f"seat {seat}"
