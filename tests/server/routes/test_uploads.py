"""Games that accounts make from sheets, through the API."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.games.sheets.saved import as_csv
from tests.support.clients import PASSWORD, Organizer, Phone, refusal
from tests.support.servers import Server
from tests.support.uploads import DECK, ROWS, post, upload


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="module")
def designer(server):
    return Phone(server).sign_up("Designer")


@pytest.fixture(scope="module")
def stranger(server):
    return Phone(server).sign_up("Stranger")


@pytest.fixture(scope="module")
def deck(designer):
    """A game that no test changes."""
    return upload(designer)


def channels(phone, game):
    listed = [each for each in phone.api("GET", "/games") if each["id"] == game]
    return {name: each["version"] for name, each in listed[0]["channels"].items()} if listed else {}


def test_a_deck_is_played_with_its_pictures_and_a_new_version_moves_only_latest(server, designer):
    game, first = upload(designer, setup=json.dumps({"hand": 6, "most": 2}))
    assert channels(designer, game) == {"playtest": first, "latest": first}
    _, second = upload(designer, {"b.csv": as_csv([*ROWS, ["Witch"]])}, game, note="A witch")
    assert channels(designer, game) == {"playtest": first, "latest": second}
    changed = designer.http.get(f"/api/games/{game}/versions/{second}?since={first}").json()
    assert [each["name"] for each in changed["differences"]] == ["Witch"]

    table = Organizer(server).open_table(game, channel="playtest")
    phones = [Phone(server).sit(table, name) for name in ("Ada", "Ben")]
    views = [phone.wait_for(lambda state: state["phase"] == "playing")["view"] for phone in phones]
    assert ROWS[1][2] in repr(views)
    assert phones[0].http.get(f"/versions/{first}/pictures/small/Dragon.PNG").status_code == 200


def test_a_deck_and_its_running_match_move_to_another_store(tmp_path, redis):
    with Server(tmp_path / "old") as old:
        game, version = upload(designer := Phone(old).sign_up("Designer"))
        table = Organizer(old).open_table(game, channel="playtest")
        ada, _ = (Phone(old).sit(table, name) for name in ("Ada", "Ben"))
        before = ada.move(["roll", 1, 6])
        picture = f"/versions/{version}/pictures/small/Dragon.PNG"
        drawn, cookies = ada.http.get(picture).content, designer.http.cookies
        old.run("export", tmp_path / "backup")

    new = Server(tmp_path / "new", redis_url=redis.url)
    new.run("import", tmp_path / "backup")
    with new:
        again, designer = Phone(new, ada.token), Phone(new)
        again.group, designer.http.cookies = ada.group, cookies
        assert again.refresh()["view"] == before["view"]
        assert len(again.move(["roll", 1, 6])["log"]) == len(before["log"]) + 1
        assert again.http.get(picture).content == drawn
        download = designer.http.get(f"/api/games/{game}/versions/{version}/files.zip")
        assert {"Dragon.PNG", "knight.jpg"} < set(ZipFile(BytesIO(download.content)).namelist())


def test_only_an_account_uploads_and_only_a_member_gets_at_a_game(server, stranger, deck):
    game, version = deck
    guest = Phone(server).sit(Organizer(server).open_table(), "Guest")
    assert [refusal(upload, who).status for who in (Phone(server), guest)] == [401, 403]
    assert refusal(upload, stranger, DECK, game).status == 403
    inside = f"/games/{game}/versions/{version}"
    for path in (
        f"/api{inside}",
        f"/api{inside}/files.zip",
        f"{inside}/print",
        f"/games/{game}/edit",
    ):
        assert stranger.http.get(path).status_code == 403, path
    for action in "archive", "takedown", "consent", "members":
        path = f"/games/{game}/{action}"
        assert refusal(stranger.api, "POST", path, name="Stranger", version=version).status == 403
    assert channels(stranger, game) == {}
    assert game not in stranger.http.get("/").text + stranger.http.get("/my-games").text


@pytest.mark.parametrize(
    ("files", "fields", "says"),
    [
        ({"b.csv": b"name,count\nA,1\nB,two"}, {}, "b.csv, row 3, column B (count): “two”"),
        ({"knight.jpg": b"Not a picture"}, {}, "knight.jpg"),
        ({"notes.pdf": b"%PDF"}, {}, "no spreadsheet"),
        ({}, {"setup": '{"hand": 99}'}, "hand"),
        ({}, {"title": " "}, "title"),
        ({}, {"rules": "Mine", "after": "an earlier one"}, "Another version came in"),
    ],
    ids=["cell", "picture", "no sheet", "setup", "title", "overtaken"],
)
def test_a_refusal_says_why_and_leaves_the_game_as_it_was(designer, deck, files, fields, says):
    game, version = deck
    assert says in refusal(upload, designer, files, game, **fields).message
    assert channels(designer, game)["latest"] == version


def test_a_sheet_is_reviewed_in_the_readers_language(designer):
    sent = {"data": {"kind": "cards"}, "files": {"files": ("a.csv", "name,count,image\nA,x,a.png")}}
    reply = designer.http.post("/api/sheets", **sent, headers={"accept-language": "pl"}).json()
    assert reply["sheet"]["rows"] == {"2": ["A", "x", "a.png"]}
    [mistake] = reply["mistakes"]
    assert (mistake["row"], mistake["column"]) == (2, 2)
    assert "nie jest liczbą" in mistake["message"]


def test_a_repeated_request_makes_one_game(designer):
    replies = [
        post(designer, headers={"idempotency-key": "again-and-again-and-again"}) for _ in range(2)
    ]
    assert replies[0].json() == replies[1].json()
    assert replies[1].json()["number"] == 1


def test_what_is_downloaded_holds_no_formula_and_can_be_uploaded_again(designer):
    game, version = deck = upload(
        designer, DECK | {"deck.csv": as_csv([*ROWS, ["Sum", 1, "=1+1"]])}
    )
    archive = designer.http.get(f"/api/games/{game}/versions/{version}/files.zip").content
    sheet = load_workbook(BytesIO(ZipFile(BytesIO(archive)).read("cards.xlsx"))).active
    assert (sheet["C4"].value, sheet["C4"].data_type) == ("=1+1", "s")
    assert "cover.svg" in ZipFile(BytesIO(archive)).namelist()
    designs = [deck, upload(designer, {"files.zip": archive})]
    before, after = (designer.api("GET", "/games/{}/versions/{}".format(*ids)) for ids in designs)
    assert after["sheet"] == before["sheet"]


def test_the_front_page_takes_consent_and_an_admin_can_take_a_game_down(server, designer):
    (game, version), admin, visitor = upload(designer), Organizer(server), Phone(server)
    designer.api("POST", f"/games/{game}/channels", channel="published", version=version)
    assert refusal(designer.api, "POST", f"/games/{game}/consent", version=version).status == 403
    assert channels(visitor, game) == {}
    assert "waiting for consent" in admin.http.get("/admin").text
    admin.api("POST", f"/games/{game}/consent", version=version)
    assert channels(visitor, game) == {"published": version}

    hosted = designer.api("POST", "/matches", game=game)
    admin.api("POST", f"/games/{game}/takedown")
    assert channels(visitor, game) == channels(designer, game) == {}
    assert visitor.http.get(f"/games/{game}").status_code == 404
    assert refusal(visitor.sit, hosted["table"], "Late").code in ("not_found", "closed")
    assert refusal(designer.api, "POST", "/matches", game=game, channel="latest").status == 403
    assert refusal(designer.api, "DELETE", f"/games/{game}/takedown").status == 403
    assert "taken this game down" in designer.http.get(f"/games/{game}").text


def test_a_token_acts_as_its_account_until_it_is_replaced_or_the_password_changes(server):
    owner = Phone(server).sign_up("Owner")
    first, second = (Phone(server, owner.api("POST", "/token")["token"]) for _ in range(2))
    assert refusal(upload, first).status == 401
    game, _ = upload(second)
    page = owner.http.get("/my-games").text
    assert (game in page, "works until" in page, second.token in page) == (True, True, False)
    owner.http.post("/password", data={"current_password": PASSWORD, "password": PASSWORD[::-1]})
    assert refusal(upload, second).status == 401
    assert "works until" not in owner.http.get("/my-games").text
