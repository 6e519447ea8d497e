import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.uploads import differences, samples, sheet_games, sheets
from games.uploads.reading import Accepted, Job, read
from games.uploads.sheets import KINDS, Cells
from games.uploads.unpacking import Upload
from protocol.uploads import CounterSetup, TableSetup, UploadFields
from tests.games.sheets.saved import as_csv, as_ods, as_xlsx, zipped
from tests.support.pictures import GREEN, plain
from tests.support.uploads import DECK, ROWS

PICTURES = {name: DECK[name] for name in ("Dragon.PNG", "knight.jpg")}


@pytest.fixture
def reading(tmp_path_factory):
    def reading(files, earlier=None, kind="cards", **fields):
        folder = tmp_path_factory.mktemp("upload")
        job = Job(kind, UploadFields(**({} if earlier else {"title": "Dragons"}) | fields), [])
        for number, (name, content) in enumerate(files.items()):
            (folder / str(number)).write_bytes(content)
            job.uploads.append(Upload(name, str(folder / str(number))))
        if earlier:
            job.earlier_files, job.earlier_pictures = earlier.files, digests(earlier)
        return read(job)

    return reading


def digests(accepted):
    return {name: picture.digest for name, picture in accepted.pictures.items()}


def cards(accepted):
    return sheets.read_kept(KINDS["cards"], accepted.files["cards.csv"])[1]


def places(reviewed):
    return [(each.place.file, each.place.row, each.place.column) for each in reviewed.findings]


def test_a_picture_is_found_in_another_letter_case_or_by_its_cards_name(reading):
    assert [card.image for card in cards(reading(DECK))] == ["Dragon.PNG", "knight.jpg"]


@pytest.mark.parametrize(
    "files",
    [
        {"deck.xlsx": as_xlsx(Notes=[["To do"]], Deck=[["My game"], [], *ROWS])} | PICTURES,
        {"deck.ods": as_ods(ROWS), "art.zip": zipped({f"art/{n}": c for n, c in PICTURES.items()})},
        {"pasted.tsv": as_csv(ROWS, "\t", line_end="\n"), "notes.txt": b"Hello"} | PICTURES,
        {"all.zip": zipped({"DECK.CSV": as_csv(ROWS, ";", "utf-16")} | PICTURES)},
        {"new.csv": as_csv(ROWS), "all.zip": zipped({"old.csv": as_csv(ROWS[:2])} | PICTURES)},
    ],
    ids=["xlsx", "ods", "pasted", "zip", "beside a zip"],
)
def test_every_way_to_bring_a_deck_gives_the_same_version(reading, files):
    assert reading(files).files == reading(DECK).files


def test_every_mistake_is_found_with_its_place_and_the_sheet_comes_back(reading):
    rows = [["Title"], ROWS[0], ["A", "two"], [], ["", 1, "No name"], ["C", 1, "", "c.png"]]
    reviewed = reading({"deck.xlsx": as_xlsx(Deck=rows)})
    assert places(reviewed) == [("deck.xlsx", 3, 2), ("deck.xlsx", 5, 1), ("deck.xlsx", 6, 4)]
    assert [each.missing_picture for each in reviewed.findings] == [False, False, True]
    assert reviewed.cells.rows[5] == ["", "1", "No name", "", ""]


def test_pictures_that_are_missing_can_be_done_without(reading):
    accepted = reading({"deck.csv": as_csv(ROWS)}, missing_pictures="skip")
    assert [card.image for card in cards(accepted)] == [None, None]


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"a.csv": as_csv([["name", "count"], ["A", 300], ["B", 201]])}, "copies included"),
        ({"a.csv": as_csv([["name"], *[["A"]] * 501])}, "rows"),
        ({"a.csv": as_csv([["name", *range(40)], ["A"]])}, "columns"),
        ({"a.csv": as_csv([["name"], ["A" * 1001]])}, "A cell can have"),
        ({"a.csv": as_csv([["name", "count"], ["A", 0]])}, "count of 0"),
        ({"a.csv": b"name\nA", "b.csv": b"name\nB"}, "Send only one"),
        ({"a.csv": b"name,image\nA,a", "x/a.png": b"", "y/a.png": b""}, "could be the picture"),
        ({"a.csv": b"name\nA", "rules.md": bytes(200_001)}, "kB"),
        ({"a.csv": b"name\nA", "Game/rules.md": bytes(200_001)}, "at most {limit} kB"),
        ({"a.csv": b"name,image\nA,a.gif", "a.gif": b"GIF89a"}, "Save it as PNG"),
        (PICTURES, "no spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_a_game_is_refused(reading, files, says):
    assert says in reading(files).findings[0].message


def test_a_sheet_that_was_mended_in_the_editor_goes_before_the_one_in_its_folder(reading):
    dropped = {"deck.csv": b"name,count\nA,two", "Rules.md": b"Burn."} | PICTURES
    accepted = reading(
        {f"Game/{name}": content for name, content in dropped.items()} | {"cards.csv": as_csv(ROWS)}
    )
    assert [card.name for card in cards(accepted)] == ["Dragon", "Knight"]
    assert accepted.files["rules.md"] == b"Burn."


def test_a_picture_that_was_saved_in_another_format_is_found_by_its_old_name(reading):
    accepted = reading({"a.csv": b"name,image\nA,knight.heic"} | PICTURES)
    assert cards(accepted)[0].image == "knight.jpg"


def test_a_cover_must_be_a_drawing(reading):
    assert places(reading(DECK | {"cover.svg": b"Not one"}))[0][0].startswith("cover.svg")


def test_500_cards_are_taken(reading):
    rows = [["name"], *([f"Card {number}"] for number in range(500))]
    assert len(cards(reading({"a.csv": as_csv(rows)}))) == 500


def test_nothing_of_a_designers_is_run(reading):
    own = {"game.py": b"raise", "box.py": b"raise", "sitecustomize.py": b"raise", "game.toml": b""}
    assert reading(DECK | own).files == reading(DECK).files


def test_a_version_keeps_what_the_next_upload_does_not_replace(reading):
    setup = TableSetup(3, 4, 7, (CounterSetup('Coins "{x}"', 5),))
    first = reading(DECK, rules="Burn.", setup=setup)
    second = reading({"dragon.jpg": plain(GREEN, format="JPEG")}, first, summary="Hot")
    design = sheet_games.design_in("cards", second.files)
    assert (design.title, design.summary, design.setup) == ("Dragons", "Hot", setup)
    assert design.rules.strip() == "Burn."
    assert [card.image for card in cards(second)] == ["dragon.jpg", "knight.jpg"]
    assert second.pictures.keys() == {"dragon.jpg", "knight.jpg"}


def test_differences_name_the_cards_and_the_cells(reading):
    first = reading(DECK)
    rows = [ROWS[0], ["Witch"], ["Dragon", 2, ROWS[1][2], "dragon.png", 6]]
    second = reading({"deck.csv": as_csv(rows), "Dragon.PNG": plain(GREEN)}, first)
    found = differences.between(cards(first), cards(second), digests(first), digests(second))
    assert [(each.kind, each.name, each.index, each.cells) for each in found] == [
        ("added", "Witch", 0, {}),
        ("changed", "Dragon", 1, {"cost": ("5", "6"), "image": ("Dragon.PNG", "Dragon.PNG")}),
        ("removed", "Knight", None, {}),
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_a_sample_sheet_is_a_game(reading, kind):
    assert isinstance(reading({"a.csv": samples.sample(kind).as_csv()}, kind=kind), Accepted)


TEXTS = st.text('ab1,;\t"\n=.ż', min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(max_examples=60)
@given(st.lists(st.lists(TEXTS, min_size=2, max_size=2), min_size=1, max_size=4), st.integers(1, 2))
def test_a_sheet_that_is_kept_reads_back_as_it_was(rows, width):
    cells = Cells(1, ["name", "text"][:width], dict(enumerate((row[:width] for row in rows), 2)))
    assert sheets.read_kept(KINDS["cards"], cells.as_csv())[0] == cells
