import os
import py_compile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.runtime import texts
from games.runtime.contents import KEPT_MEGABYTES, MAX_FILES
from games.runtime.folder import (
    BadFolder,
    load_rules,
    read_files,
    read_manifest,
    version_id,
)
from server.i18n.languages import read_messages
from tests.support.game_repos import FILES, GAME, write_game

TOML = FILES["game.toml"]
END = GAME.count("\n") + 1
"""The number of a line that is added to the game."""

PO = """\
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Win"
msgstr "¡Gana!"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} carta"
msgstr[1] "{count} cartas"
"""

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")


def complaint(folder):
    with pytest.raises(BadFolder) as caught:
        read_manifest(read_files(folder)) and load_rules(folder)
    return str(caught.value)


@pytest.mark.parametrize(
    ("file", "content", "line", "cause"),
    [
        ("game.toml", None, None, "missing"),
        ("game.py", None, None, "missing"),
        ("game.toml", "", 1, "title is missing"),
        ("game.toml", 'title = "Relay"\n', 1, "players is missing"),
        ("game.toml", TOML + "summary = Quick\n", 3, "not valid TOML"),
        ("game.toml", TOML + 'summary = """Quick\n', 3, "not valid TOML"),
        ("game.toml", TOML + "replay =\xa0false\n", 3, r"'replay =\xa0false' is not valid"),
        ("game.toml", TOML + "\nplayers = [2]\n", 4, "not valid TOML"),
        ("game.toml", TOML + "\n\nreplays = false\n", 5, "no key 'replays'"),
        ("game.toml", "# Relay\n[game]\n" + TOML, 2, "no key 'game'"),
        ("game.toml", TOML + '"in_person" = "yes"\n', 3, "true or false"),
        ("game.toml", TOML.replace("[2, 3, 4]", "4"), 2, "such as [2, 3, 4]"),
        ("game.toml", TOML.replace("[2, 3, 4]", "[]"), 2, "from 1 to 200"),
        ("game.toml", TOML.replace("4", "201"), 2, "from 1 to 200"),
        ("game.toml", TOML.replace("Relay", " "), 1, "1 to 60 characters"),
        ("game.toml", TOML.encode("utf-16"), 1, "UTF-8"),
        ("game.toml", TOML.encode("utf-16-le"), 1, "UTF-8"),
        ("game.toml", (TOML + 'summary = "Olé"').encode("cp1252"), 3, "UTF-8"),
        ("rules.md", b"\xef\xbb\xbfa\n\n\xe9", 3, "UTF-8"),
        ("rules.md.TXT", "", None, "named rules.md"),
        ("rules.es.md", "Pasa.\n¡Gana!".encode("cp1252"), 2, "UTF-8"),
        ("locale/es.po", PO.encode("cp1252"), 7, "UTF-8"),
        ("locale/es.po", PO.replace("UTF-8", "ISO-8859-1"), 3, "charset must be UTF-8"),
        ("locale/es.po", PO.replace("UTF-8", "runes"), 1, "runes"),
        ("locale/es.po", PO.replace('msgstr "¡', 'msgtsr "¡'), 7, "keyword"),
        ("locale/es.po", PO.replace("n != 1", "n"), 4, "below nplurals"),
        ("locale/es.po", PO.replace("n != 1", "1 / n"), 4, "below nplurals"),
        ("locale/es.po", PO.replace("nplurals=2", "nplurals=9000"), 4, "at most 6"),
        ("locale/es.po", PO.replace("n != 1", "many"), 4, "below nplurals"),
        ("locale/spanish.po", PO, None, "language's code"),
        ("game.py", GAME + "def broken(:\n", END, "SyntaxError"),
        ("game.py", GAME + "import no_such_module\n", END, "No module named 'no_such_module'"),
        ("game.py", GAME + "import json; json.loads('')\n", END, "JSONDecodeError"),
        ("game.py", GAME + "raise SystemExit\n", END, "SystemExit"),
        ("game.py", GAME + "class Other(Game): ...\n", END, "several: Relay, Other"),
        ("game.py", "from games.kit import Game\n", 1, "subclass of games.kit.Game"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, file, content, line, cause):
    said = complaint(write_game(tmp_path, {file: content}))
    assert said.startswith(f"{file}:{line}: " if line else f"{file}: ")
    assert cause in said


def test_an_error_in_another_module_is_placed_there(tmp_path):
    write_game(tmp_path, {"game.py": "from .deck import cards", "deck/cards.py": "\n\nif\n"})
    assert complaint(tmp_path).startswith("deck/cards.py:3: SyntaxError")


def test_a_plain_import_of_a_neighbour_is_told_the_way(tmp_path):
    write_game(tmp_path, {"game.py": "import deck_of_cards", "deck_of_cards.py": ""})
    assert "from . import deck_of_cards" in complaint(tmp_path)


def test_a_folder_that_is_not_there(tmp_path):
    assert "no such folder" in complaint(tmp_path / "gone")


def test_a_second_name_for_the_game_is_not_a_second_game(tmp_path):
    assert load_rules(write_game(tmp_path, {"game.py": GAME + "Alias = Relay"})).__name__ == "Relay"


def test_the_switches_and_their_defaults():
    def switches(more):
        manifest = read_manifest({"game.toml": (TOML + more).encode()})
        return manifest.replay, manifest.stand_in, manifest.in_person

    assert switches("") == (True, True, False)
    assert switches("replay = false\nstand_in = false\nin_person = true") == (False, False, True)


def test_files_saved_on_windows_are_the_same_version(tmp_path):
    files = FILES | {"locale/es.po": PO}
    saved = {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in files.items()}
    plain = read_files(write_game(tmp_path / "plain", files))
    windows = read_files(write_game(tmp_path / "windows", saved))
    assert version_id("relay", windows) == version_id("relay", plain)
    assert read_messages("es", windows["locale/es.po"])["Win"] == "¡Gana!"
    assert load_rules(tmp_path / "windows").__name__ == "Relay"


def test_other_files_are_kept_byte_for_byte(tmp_path):
    content = b"\xef\xbb\xbf\r\n\0\xff"
    assert read_files(write_game(tmp_path, {"words.bin": content}))["words.bin"] == content


EDITS = ["", "\n", '"', "\\", "#", "#~ ", "[9]", "0", "-", "%", "n", "msgid ", "msgstr ", "\ufeff"]


@given(
    st.lists(st.tuples(st.integers(0, len(PO)), st.integers(0, 30), st.sampled_from(EDITS))),
    st.sampled_from(["es", "ar", "ja", "pt_BR"]),
)
def test_pages_can_read_any_translations_that_are_accepted(edits, code):
    po = PO
    for start, length, text in edits[:3]:
        po = po[:start] + text + po[start + length :]
    try:
        stored = texts.normalize(f"locale/{code}.po", po.encode())
    except BadFolder:
        return
    assert all(read_messages(code, stored).values())


def test_what_is_no_part_of_the_game_is_skipped(tmp_path):
    litter = [".env", ".git/config", "deck/__pycache__/a.pyc", "env/pyvenv.cfg", "env/lib/a.py"]
    write_game(tmp_path, dict.fromkeys([*litter, "conda/conda-meta/history", "deck/a.py"], ""))
    assert set(read_files(tmp_path)) == {*FILES, "deck/a.py"}


def test_the_number_of_files_is_limited(tmp_path):
    write_game(tmp_path, {f"cards/{n}.txt": "" for n in range(MAX_FILES - len(FILES))})
    assert len(read_files(tmp_path)) == MAX_FILES
    assert f"at most {MAX_FILES} files" in complaint(write_game(tmp_path, {"more.txt": ""}))


def test_the_size_of_all_files_is_limited(tmp_path):
    half = bytes(KEPT_MEGABYTES * 2**19)
    assert read_files(write_game(tmp_path, {"x.bin": half}))["x.bin"] == half
    assert complaint(write_game(tmp_path, {"y.bin": half})).startswith("y.bin: a game's files")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot make such a file")
def test_a_name_that_windows_could_not_unpack_is_refused(tmp_path):
    assert "Rename it" in complaint(write_game(tmp_path, {"what?.txt": ""}))


@needs_links
@pytest.mark.parametrize("target", ["../private.txt", "..", ".env", "nowhere", "cover.svg"])
def test_a_link_to_anything_but_the_games_own_files_is_refused(tmp_path, target):
    folder = write_game(tmp_path / "game", {".env": "private", "../private.txt": "private"})
    (folder / "cover.svg").symlink_to(target)
    assert complaint(folder).startswith("cover.svg: a link")


@needs_links
def test_a_link_within_the_game_is_followed(tmp_path):
    (write_game(tmp_path) / "README.md").symlink_to("rules.md")
    assert read_files(tmp_path)["README.md"] == FILES["rules.md"].encode()


def test_loading_neither_writes_bytecode_nor_runs_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    game = GAME + "from .deck import cards\nRelay.edition = ('old', cards.EDITION)\n"
    files = {"game.py": game, "deck/cards.py": "EDITION = 'old'"}
    assert load_rules(write_game(tmp_path, files)).edition == ("old", "old")
    assert not list(tmp_path.rglob("__pycache__"))

    for name, text in files.items():
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(tmp_path / name, invalidation_mode=unchecked)
        (tmp_path / name).write_text(text.replace("'old'", "'new'"))
    assert load_rules(tmp_path).edition == ("new", "new")
