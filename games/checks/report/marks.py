"""The comments with which a designer says that a warning's cause is meant."""

import ast
import re
import tokenize
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from games.checks.tracing.lines import Line, Stack

ADVICE = "If it is meant, say so on this line or above it:  # meant: REASON"

_MARK = re.compile(r"#\s*meant:\s*\S", re.IGNORECASE)


class Mark(NamedTuple):
    line: Line
    covered: range
    """The lines of the statement that it is on or above, with the body of an `if` or a `def`."""

    def covers(self, stack: Stack) -> bool:
        return any(file == self.line.file and number in self.covered for file, number in stack)


def read(folder: Path, stacks: Iterable[Stack]) -> list[Mark]:
    """Those of the files beside `game.py`, and of any other that these stacks pass through."""
    files = {*folder.resolve().glob("*.py"), *(Path(file) for each in stacks for file, _ in each)}
    return [mark for file in sorted(files) if file.is_file() for mark in _marks_in(file)]


def _marks_in(file: Path) -> Iterator[Mark]:
    source = file.read_bytes()
    if b"meant" not in source.lower():
        return
    try:
        statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    except (SyntaxError, ValueError):
        return
    spans = [_span(statement) for statement in statements]
    waiting = []
    for token in tokenize.tokenize(BytesIO(source).readline):
        number = token.start[0]
        if token.type == tokenize.COMMENT and _MARK.search(token.string):
            waiting.append(Line(str(file), number))
        elif token.type == tokenize.NEWLINE:
            # The end of a statement, or of the heading of one that has a body.
            covered = min((span for span in spans if number in span), key=len, default=range(0))
            yield from (Mark(line, covered) for line in waiting)
            waiting = []
    yield from (Mark(line, range(0)) for line in waiting)


def _span(statement: ast.stmt) -> range:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return range(first, (statement.end_lineno or first) + 1)
