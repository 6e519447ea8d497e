"""A cell's text as a value of the type that its field has."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from games.sheets.mistakes import Mistake, Place, brief
from games.sheets.surveys import NO_VALUE

YES = "true", "yes", "y", "x", "1", "✓", "✔", "prawda", "tak", "wahr", "vrai", "verdadero"
NO = "false", "no", "n", "0", "-", "fałsz", "nie", "falsch", "faux", "falso"

_FAILED_FORMULA = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!|CALC!"
    r"|DZIEL/0!|N/D!?|NAZWA\?|LICZBA!|ADR!|ARG!)|Err:5\d\d"
)
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?=[.,]?\d)(\d{{0,20}}|[1-9]\d{{0,2}}([{thousands}'\s]\d{{3}}){{1,5}})"
        rf"([{mark}]\d+)?([eE][+-]?\d\d?)?"
    )
    for mark, thousands in (".,", ",.")
}


class Cell(NamedTuple):
    text: str
    place: Place
    decimal_mark: str

    def mistake(self, message: str, **values: object) -> Mistake:
        return Mistake(self.place, message, cell=brief(self.text), **values)


Reader = Callable[[Cell], Any]
"""Reads a cell that is not empty. Raises `Mistake`."""


def reader_for(kind: Any) -> Reader | None:
    """None for a type that no cell can hold."""
    if get_origin(kind) is Literal:
        return partial(_choice, {str(value): value for value in get_args(kind)})
    if isinstance(kind, type) and issubclass(kind, Enum):
        by_value = {str(member.value): member for member in kind}
        return partial(_choice, by_value | dict(kind.__members__))
    readers: dict[Any, Reader] = {str: text, int: _whole_number, float: _number, bool: _yes_or_no}
    return readers.get(kind)


def text(cell: Cell) -> str:
    if cell.text == NO_VALUE:
        raise cell.mistake("This formula has no value yet. Open the file and save it again.")
    if _FAILED_FORMULA.fullmatch(cell.text):
        raise cell.mistake("The formula here has failed, with {cell}.")
    return cell.text


def _readings(cell: Cell) -> dict[str, Decimal]:
    """The cell's number by each decimal mark that makes sense of it."""
    typed = text(cell).replace("\N{MINUS SIGN}", "-")
    return {
        mark: Decimal(re.sub(rf"[^\deE+{mark}-]", "", typed).replace(mark, "."))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(typed)
    }


def _only_reading(cell: Cell, readings: dict[str, Decimal]) -> Decimal:
    numbers = sorted(set(readings.values()))
    if not numbers:
        raise cell.mistake("“{cell}” is not a number.")
    if len(numbers) > 1:
        one, other = (f"{number.normalize():f}" for number in numbers)
        raise cell.mistake(
            "“{cell}” could be {one} or {other}. Write it without a thousands separator.",
            one=one,
            other=other,
        )
    return numbers[0]


def _number(cell: Cell) -> float:
    readings = _readings(cell)
    if cell.decimal_mark in readings and cell.decimal_mark in cell.text:
        return float(readings[cell.decimal_mark])
    return float(_only_reading(cell, readings))


def _whole_number(cell: Cell) -> int:
    readings = _readings(cell)
    whole = {mark: number for mark, number in readings.items() if number == int(number)}
    if not whole:
        raise cell.mistake("“{cell}” is not a whole number.")
    return int(_only_reading(cell, whole if cell.decimal_mark in whole else readings))


def _yes_or_no(cell: Cell) -> bool:
    if text(cell).casefold() not in YES + NO:
        raise cell.mistake("“{cell}” is neither yes nor no.")
    return cell.text.casefold() in YES


def _choice(choices: Mapping[str, object], cell: Cell) -> object:
    if text(cell) in choices:
        return choices[cell.text]
    for spelling, value in choices.items():
        if _loosely(spelling) == _loosely(cell.text):
            return value
    listed = dict.fromkeys(spelling.lower() for spelling in choices)
    raise cell.mistake("“{cell}” is not one of: {choices}.", choices=", ".join(listed))


def _loosely(spelling: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "", spelling.casefold())
