"""Which store a command uses, and that it says so."""

import click
import pytest

from server.cli.store import data_folder


@pytest.mark.parametrize(
    ("present", "chosen"),
    [
        ([], "own"),
        (["own/tableside.db"], "own"),
        (["data/tableside.db"], "data"),
        (["data/tableside.db", "own/tableside.db"], "data"),
        (["data/.keep"], "data"),
        (["data/.keep", "own/tableside.db"], "own"),
    ],
)
def test_the_default_is_where_the_data_is(tmp_path, monkeypatch, present, chosen):
    monkeypatch.setattr(data_folder, "PACKAGES", tmp_path)
    monkeypatch.setattr(click, "get_app_dir", lambda _: str(tmp_path / "own"))
    for name in "scripts/start", *present:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert data_folder.default() == tmp_path / chosen

    # In an installed copy, `data` would be some other package.
    (tmp_path / "scripts/start").unlink()
    assert data_folder.default() == tmp_path / "own"


@pytest.mark.parametrize("line", ["game fetch hats", "reset-link Ada", "export a", "import b"])
def test_a_command_names_its_store_even_as_it_fails(server, tmp_path, line):
    *words, name = line.split()
    (tmp_path / "b").touch()
    data = tmp_path / "elsewhere"
    said = server.run(*words, tmp_path / name, "--data", data, succeeds=False)
    assert said.startswith(f"There is no store yet in {data}\n")
    assert server.stdout == ""
