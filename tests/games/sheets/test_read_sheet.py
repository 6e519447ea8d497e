"""`read_sheet`: the types of a row's fields, and a sheet on its way through a game's tools."""

import subprocess
import sys
from dataclasses import dataclass, field, make_dataclass
from enum import Enum
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from games.checks.problems import Kind
from games.kit import Translated, translated
from games.runtime.folder import BadFolder, load_rules
from games.sheets.mistakes import BadSheet
from games.sheets.rows import columns_of, read_rows
from games.sheets.tables import find_table
from server.dev.dev_match import DevMatch
from tests.games.sheets.saved import as_csv, as_xlsx
from tests.games.toys import first_problem, write_toy
from tests.support.servers import CHECKOUT


class Suit(Enum):
    SEA_SALT = "salt"
    PEPPER = 2


def rows(content, row_type, **options):
    table = find_table("sheet", content, columns_of(row_type))
    return read_rows(table, row_type, **options).checked()


def value(kind, cell, separator=","):
    row_type = make_dataclass("Row", [("name", str), ("value", kind)])
    return rows(as_csv([["name", "value"], ["A", cell]], separator), row_type)[0].value


@pytest.mark.parametrize(
    ("kind", "cell", "expected"),
    [
        (str, "007", "007"),
        (int, "+3", 3),
        (int, "\N{MINUS SIGN}2", -2),
        (int, "1E+3", 1000),
        (int, "1\N{NO-BREAK SPACE}200", 1200),
        (int, "1,200", 1200),
        (int, "1,234,567", 1234567),
        (float, "2", 2.0),
        (float, "0,125", 0.125),
        (float, "1.125", 1.125),
        (float, "1.234,5", 1234.5),
        (float, "1,234.5", 1234.5),
        (bool, "PRAWDA", True),
        (bool, "x", True),
        (bool, "No", False),
        (bool, "", False),
        (int | None, "", None),
        (Literal["red", "sky blue"], "Sky-Blue", "sky blue"),
        (Literal[1, -1] | None, "-1.0", -1),
        (Suit, "Sea salt", Suit.SEA_SALT),
        (Suit, "2", Suit.PEPPER),
    ],
)
def test_a_cell_is_read_as_its_fields_type(kind, cell, expected):
    found = value(kind, cell)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("kind", "cell", "message"),
    [
        (int, "3 coins", "not a whole number"),
        (int, "1.200", "could be 1.2 or 1200"),
        (int, "1.000", "could be 1 or 1000"),
        (float, "1,125", "could be 1.125 or 1125"),
        (float, "NaN", "not a number"),
        (float, "1,2,3", "not a number"),
        (bool, "maybe", "neither yes nor no"),
        (Literal["red", "blue"], "green", "not one of: red, blue"),
        (Annotated[int, Meta(le=9)], "10", "out of bounds: <= 9"),
        (str, "", "must not be empty"),
    ],
)
def test_a_cell_that_does_not_fit_is_refused(kind, cell, message):
    with pytest.raises(BadSheet, match=rf"row 2, column B \(value\): .*{message}"):
        value(kind, cell)


def test_between_semicolons_the_comma_is_the_decimal_mark():
    assert value(float, "1,125", ";") == 1.125
    with pytest.raises(BadSheet, match="could be"):
        value(float, "1.125", ";")


def test_defaults_fill_empty_cells_and_missing_columns_and_other_columns_are_left_alone():
    class Row(Struct, frozen=True):
        card_name: str
        color: str = "grey"
        rare: bool = True

    content = b"Notes,Colour,Card name,Done\n#REF!,,Imp,TRUE\n,red,Elf,FALSE\n,,,FALSE"
    assert rows(content, Row) == [Row("Imp"), Row("Elf", "red")]


def test_a_translated_field_takes_a_column_for_each_language():
    @dataclass
    class Row:
        name: Translated
        name_id: int
        text: Translated | None = None

    content = b"name,Name (PL),name_de,name id,text pl\nFish,Ryba,Fisch,1,Hej\nEgg,,,2,"
    assert rows(content, Row) == [
        Row(translated(en="Fish", pl="Ryba", de="Fisch"), 1, translated(pl="Hej")),
        Row(translated(en="Egg"), 2),
    ]
    assert rows(b"name,name id\nRyba,1", Row, language="pl")[0].name == translated(pl="Ryba")


def test_a_row_types_own_refusal_gets_the_rows_number():
    @dataclass
    class Row:
        cost: int

        def __post_init__(self):
            if self.cost % 2:
                raise ValueError("Costs are {even}.")

    with pytest.raises(BadSheet, match=r"row 3: Costs are \{even\}\."):
        rows(b"cost\n2\n3", Row)


@pytest.mark.parametrize("row_type", [dict, make_dataclass("Row", [("tags", list[str], field())])])
def test_a_type_that_no_sheet_can_fill_is_the_codes_mistake(row_type):
    with pytest.raises(TypeError, match=r"dataclass|'tags'"):
        columns_of(row_type)


def game_reading(folder, name):
    write_toy(folder, "def shown(self, seat): return [Text(PLACES[0].x)]")
    with (folder / "game.py").open("a") as source:
        source.write(f"\nPLACES = read_sheet({name!r}, Place)\n")
    return folder


def test_a_name_without_a_suffix_finds_the_sheet(tmp_path):
    (game_reading(tmp_path, "places") / "places.tsv").write_text("x\ty\n1\ttwo\n")
    assert first_problem(tmp_path).place == "places.tsv"


def test_check_shows_a_bad_sheet_as_such(tmp_path):
    (game_reading(tmp_path, "places.csv") / "places.csv").write_text("x,y\n1,two\n")
    problem = first_problem(tmp_path)
    assert (problem.kind, problem.place) == (Kind.SHEET, "places.csv")
    assert problem.cause == "row 2, column B (y): “two” is not a whole number."


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Places.csv", "but it has “places.csv”"), ("../outside.csv", "has no such file")],
)
def test_only_a_file_that_the_server_will_have_is_read(tmp_path, name, cause):
    folder = game_reading(tmp_path / "game", name)
    for file in folder / "places.csv", tmp_path / "outside.csv":
        file.write_text("x,y\n1,2\n")
    with pytest.raises(BadFolder, match=cause):
        load_rules(folder)


@pytest.mark.anyio
async def test_dev_reloads_for_a_saved_workbook_and_not_for_its_lock_files(tmp_path):
    workbook = game_reading(tmp_path, "places.xlsx") / "places.xlsx"
    workbook.write_bytes(as_xlsx(A=[["x", "y"], [1, 2]]))
    match = DevMatch(tmp_path, step_seconds=3)
    try:
        await match.reload()
        for lock in "~$places.xlsx", ".~lock.places.xlsx#":
            (tmp_path / lock).write_text("open")
        assert not await match.reload()
        workbook.write_bytes(as_xlsx(A=[["x", "y"], [77, 2]]))
        assert await match.reload()
        assert b"text" + bytes([77]) in bytes(match.position.public_view)
    finally:
        match.close()


def test_importing_the_kit_loads_no_reader():
    code = "import sys, games.kit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, text=True).split()
    assert "games.kit.sheets" in loaded
    assert not {"games.sheets", "python_calamine", "charset_normalizer"} & set(loaded)
