"""`tableside game preview`."""

import json

import pytest
from click.testing import CliRunner

from server.cli import main

QUIZ = "Name,Question,Answer,Wrong 1,Wrong2,Seconds\nAda,Six times seven?,42.0,36,,20\n"


@pytest.fixture
def preview(tmp_path):
    def run(text, *options):
        (file := tmp_path / "mine.csv").write_text(text)
        arguments = ["game", "preview", str(file), *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_cards_have_their_other_columns_as_labelled_values(preview):
    sheet = "Name,Color,Question,Answer,Cost\nSphinx,Red,Who?,Me,\n"
    card = {"name": "Sphinx", "count": 1, "text": "", "image": None, "deck": None, "colour": "red"}
    assert json.loads(preview(sheet, "--json").stdout) == {
        "kind": "cards",
        "cards": [card | {"values": {"question": "Who?", "answer": "Me"}}],
    }
    assert "question: Who? | answer: Me | colour: red\n\n1 card of 1 kind." in preview(sheet).stdout


def test_a_quiz_is_known_by_its_columns(preview):
    question = {"question": "Six times seven?", "answer": "42", "wrong": ["36"], "seconds": 20}
    assert json.loads(preview(QUIZ, "--json").stdout) == {
        "kind": "quiz",
        "questions": [question | {"image": None}],
    }
    assert "1. Six times seven?\n      right: 42\n      wrong: 36" in preview(QUIZ).stdout


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (QUIZ + ",Why?,So,,,", "row 3, column D (Wrong 1): A question needs at least one wrong"),
        (QUIZ + ",Why?,So,No,So,", "row 3, column E (Wrong2): “So” is among this question's"),
        ("question,answer\nWhy?,So", "row 1: The header needs a column “wrong 1”"),
        ("question,wrong 1\nWhy?,So", "row 1: The header needs a column “answer”"),
        ("name,count\n" + "A,x\n" * 60, "And 10 more."),
    ],
)
def test_a_bad_sheet_exits_with_1_and_prints_no_json(preview, sheet, message):
    refused = preview(sheet, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert f"mine.csv: {message}" in refused.stderr


def test_a_missing_file_is_a_bad_one(tmp_path):
    refused = CliRunner().invoke(main, ["game", "preview", str(tmp_path / "gone.csv")])
    assert (refused.exit_code, "gone.csv: This cannot be read" in refused.stderr) == (1, True)
