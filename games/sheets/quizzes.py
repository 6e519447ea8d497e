"""A sheet of a quiz's questions."""

from typing import Annotated

from msgspec import Meta, Struct

from games.sheets.mistakes import Mistake
from games.sheets.rows import Reading, cell_at, columns_of, read_rows
from games.sheets.tables import Table, find_table

WRONG_COLUMNS = [f"wrong {number}" for number in range(1, 6)]


class _QuestionRow(Struct):
    question: str
    answer: str
    wrong_1: str = ""
    wrong_2: str = ""
    wrong_3: str = ""
    wrong_4: str = ""
    wrong_5: str = ""
    seconds: Annotated[int, Meta(ge=1, le=3600)] | None = None
    image: str | None = None


class SheetQuestion(Struct):
    question: str
    answer: str
    wrong: list[str]
    seconds: int | None
    image: str | None


COLUMNS = columns_of(_QuestionRow)


def read_quiz(name: str, content: bytes, sheet: str | None = None) -> Reading[SheetQuestion]:
    """Raises `BadSheet` if the file has no table of questions at all."""
    return questions_in(find_table(name, content, COLUMNS, sheet=sheet))


def questions_in(table: Table) -> Reading[SheetQuestion]:
    plain, columns = read_rows(table, _QuestionRow), wrong_columns(table)
    reading = Reading[SheetQuestion](mistakes=plain.mistakes)
    if not columns:
        reading.mistakes.append(
            Mistake(
                table.place(table.header_row),
                "The header needs a column “wrong 1”, for a wrong answer.",
            )
        )
        return reading
    for row, each in plain.rows.items():
        with reading.collecting():
            wrong = _wrong_answers(table, row, columns, each.answer)
            reading.rows[row] = SheetQuestion(
                each.question, each.answer, wrong, each.seconds, each.image
            )
    return reading


def wrong_columns(table: Table) -> list[int]:
    return [column for heading in WRONG_COLUMNS for column in table.columns(heading)]


def _wrong_answers(table: Table, row: int, columns: list[int], answer: str) -> list[str]:
    cells = [cell_at(table, row, column) for column in columns]
    wrong: list[str] = []
    for cell in cells:
        if cell.text in (answer, *wrong):
            raise cell.mistake("“{cell}” is among this question's answers twice.")
        if cell.text:
            wrong.append(cell.text)
    if not wrong:
        raise cells[0].mistake("A question needs at least one wrong answer.")
    return wrong
