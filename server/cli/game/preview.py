"""`tableside game preview`: what Tableside reads in a spreadsheet of cards or questions."""

from collections.abc import Iterator
from pathlib import Path

import click
from msgspec import json

from games.sheets import cards, quizzes
from games.sheets.cards import SheetCard
from games.sheets.files import read_bytes
from games.sheets.mistakes import BadSheet
from games.sheets.quizzes import SheetQuestion
from games.sheets.tables import Table, find_table


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program to read.")
@click.option("--sheet", help="The sheet of a workbook. By default, the first with the columns.")
def preview(file: Path, as_json: bool, sheet: str | None) -> None:
    """Print the cards or questions in a spreadsheet."""
    shown: dict[str, object]
    try:
        content = read_bytes(file, file.name)
        table = find_table(file.name, content, cards.COLUMNS, quizzes.COLUMNS, sheet=sheet)
        if _is_quiz(table):
            questions = quizzes.questions_in(table).checked()
            shown, lines = {"kind": "quiz", "questions": questions}, _question_lines(questions)
        else:
            deck = cards.cards_in(table).checked()
            shown, lines = {"kind": "cards", "cards": deck}, _card_lines(deck)
    except BadSheet as bad:
        click.echo(bad, err=True)
        raise SystemExit(1) from None
    # Sorted, so that the order of the columns makes no difference.
    encoded = json.format(json.encode(shown, order="deterministic"))
    click.echo(encoded if as_json else "\n".join(lines))


def _is_quiz(table: Table) -> bool:
    # Cards may have a question and an answer among their values, and a quiz a column of names.
    asks = table.columns("question") and table.columns("answer")
    return bool(asks and (quizzes.wrong_columns(table) or not table.columns("name")))


def _card_lines(deck: list[SheetCard]) -> Iterator[str]:
    for card in deck:
        yield f"{card.count:3} \N{MULTIPLICATION SIGN} {click.style(card.name, bold=True)}"
        yield from (f"      {line}" for line in card.text.splitlines())
        yield from _details(
            {**card.values, "deck": card.deck, "colour": card.colour, "image": card.image}
        )
    copies = sum(card.count for card in deck)
    yield f"\n{_counted(copies, 'card')} of {_counted(len(deck), 'kind')}."


def _question_lines(questions: list[SheetQuestion]) -> Iterator[str]:
    for number, each in enumerate(questions, 1):
        yield f"{number:4}. {click.style(each.question, bold=True)}"
        yield f"      right: {each.answer}"
        yield f"      wrong: {' | '.join(each.wrong)}"
        yield from _details({"seconds": each.seconds, "image": each.image})
    yield f"\n{_counted(len(questions), 'question')}."


def _details(values: dict[str, object]) -> Iterator[str]:
    if filled := [f"{label}: {value}" for label, value in values.items() if value]:
        yield f"      {' | '.join(filled)}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
