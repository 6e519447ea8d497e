from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from games.sheets.mistakes import Mistake
from games.uploads import unpacking
from games.uploads.unpacking import Upload, require_tree, unpack
from tests.games.sheets.saved import zipped


@contextmanager
def refused(file, cause):
    with pytest.raises(Mistake, match=cause) as raised:
        yield
    assert raised.value.place.file == file


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(files):
        uploads = []
        for number, (name, content) in enumerate(files.items()):
            (path := tmp_path / str(number)).write_bytes(content)
            uploads.append(Upload(name, str(path)))
        return {name: each.read() for name, each in unpack(uploads).items()}

    return unpacked


def test_a_macs_zip_of_a_folder_gives_what_is_in_the_folder(unpacked):
    clutter = "__MACOSX/Game/._cards.csv", "Game/.DS_Store", "Game/~$cards.xlsx", "Game/art/"
    # A Mac writes a name decomposed and in UTF-8, without the flag that says so.
    archive = zipped({"Game/cards.csv": "a", "Game/art/z__.png": "b"} | dict.fromkeys(clutter, ""))
    archive = archive.replace(b"z__.png", "z\u0307.png".encode())
    assert unpacked({"Game.ZIP": archive}) == {"cards.csv": b"a", "art/\u017c.png": b"b"}


def test_a_file_beside_a_zip_takes_the_place_of_the_one_in_it(unpacked):
    files = {"Dragon.png": b"new", "art.zip": zipped({"art\\dragon.png": "old", "art/b.png": "b"})}
    assert unpacked(files) == {"Dragon.png": b"new", "b.png": b"b"}


@pytest.mark.parametrize("name", ["../a.png", "art/../../a.png", "/etc/a", "C:\\a", "..\\a"])
def test_no_name_leads_out_of_the_folder(unpacked, name):
    for files in {name: b""}, {"a.zip": zipped({name: ""})}:
        with pytest.raises(Mistake, match="leads out"):
            unpacked(files)


def test_a_zip_past_a_limit_is_refused_before_any_of_it_is_unpacked(
    unpacked, tmp_path, monkeypatch
):
    monkeypatch.setattr(unpacking, "MAX_MEGABYTES", 1)
    with refused("big.zip", "at most 1 MiB"):
        unpacked({"big.zip": zipped({"a": bytes(2**19), "b": bytes(2**19 + 1)})})
    with refused("many.zip", "at most 1200 files"):
        unpacked({"many.zip": zipped(dict.fromkeys(map(str, range(1201)), ""))})
    assert [path.name for path in tmp_path.iterdir()] == ["0"]


def test_a_zip_that_cannot_be_read_safely_is_named(unpacked):
    with refused("cut.zip", "damaged"):
        unpacked({"cut.zip": zipped({"a": "a"})[:-9]})
    with ZipFile(file := BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a", "a")
    with refused("odd.zip", "unusual compression"):
        unpacked({"odd.zip": file.getvalue()})


def test_a_file_cannot_also_be_a_folder():
    require_tree(["art/a.png", "art.png"])
    with refused("art/a.png", "the name of a file"):
        require_tree(["art/a.png", "Art"])
