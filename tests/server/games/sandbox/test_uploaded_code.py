"""Code that an account uploads to a real server: who may, and that it never leaves the sandbox."""

import pytest

from server.settings import DATABASE
from tests.support import prying, uploads
from tests.support.clients import Organizer, Phone, refusal
from tests.support.game_repos import FILES, GAME, GameRepo, write_game
from tests.support.prying import ALL_DONE, ALL_REFUSED
from tests.support.sandboxes import needs_sandbox, without
from tests.support.servers import Server

pytestmark = needs_sandbox

OPEN = "--code-from", "accounts"


class ServerWithoutLandlock(Server):
    # The last part is not a module's name, so that it gets an interpreter of its own.
    command = without("Landlock", [Server.command[0], "-mserver"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("code"), *OPEN) as server:
        yield server


@pytest.fixture(scope="module")
def designer(server):
    return Phone(server).sign_up("Designer")


def upload(phone, files=FILES, game=None, **fields):
    return uploads.post(phone, files, game, **{"kind": "code", "title": "Relay"} | fields)


def uploaded(phone, files=FILES):
    """The new game's id."""
    response = upload(phone, files)
    assert response.status_code == 201, response.text
    return response.json()["game"]


def assert_refused(response, status, words):
    assert words in response.json()["message"]
    assert response.status_code == status


def seated(server, game, channel="playtest"):
    table = Organizer(server).open_table(game, channel=channel)
    phones = [Phone(server).sit(table, name) for name in ("Ada", "Ben")]
    for phone in phones:
        phone.wait_for(lambda state: state["phase"] == "playing")
    return phones


def views_with_a_bot(server, game):
    """The views of a match between a person and a bot, and its id."""
    organizer = Organizer(server)
    ada = Phone(server).sit(organizer.open_table(game, channel="playtest"), "Ada")
    organizer.steer("POST", "/bots", group=ada.group)
    begun = ada.wait_for(lambda state: state["phase"] == "playing")
    ada.move()
    return [begun["view"], ada.wait_for(lambda state: state["result"])["view"]], ada.group


@pytest.mark.parametrize("sandboxed", [True, False], ids=["uploaded", "added"])
def test_prying_when_checked_played_and_replayed_on_other_workers(tmp_path, redis, sandboxed):
    store = redis.directory / "appendonlydir" / "appendonly.aof.manifest"
    with (
        prying.bait(tmp_path, store) as bait,
        Server(tmp_path / "first", *OPEN, redis_url=redis.url) as first,
        Server(tmp_path / "second", redis_url=redis.url) as second,
    ):
        if sandboxed:
            game = uploaded(Phone(first).sign_up("Designer"), bait.files)
        else:
            game = "prying"
            first.run("game", "add", write_game(tmp_path / game, bait.files), "--channel=playtest")
        on_arrival = bait.traces()

        views, group = views_with_a_bot(second, game)
        steps = Organizer(first).api("GET", f"/groups/{group}/replay")["steps"]
        assert len(steps) == 3
        for view in views + [step["view"] for step in steps]:
            assert prying.reports(view) == [ALL_REFUSED if sandboxed else ALL_DONE] * 2
        assert on_arrival == bait.traces() == (set() if sandboxed else {"file", "connection"})


def test_a_worker_without_a_sandbox_takes_no_code_and_runs_none_from_a_backup(
    server, designer, tmp_path
):
    with prying.bait(tmp_path, server.data / DATABASE) as bait:
        game = uploaded(designer, bait.files)
        ada, _ = seated(server, game)
        assert prying.reports(ada.move()["view"]) == [ALL_REFUSED] * 2
        server.run("export", tmp_path / "backup")

        lacking = ServerWithoutLandlock(tmp_path, *OPEN)
        lacking.run("import", tmp_path / "backup")
        with lacking:
            assert "the sandbox needs Landlock" in lacking.log
            assert_refused(upload(Organizer(lacking), bait.files), 403, "needs Landlock")
            table = Organizer(lacking).open_table(game, channel="playtest")
            phones = [Phone(lacking).sit(table, name) for name in ("Cy", "Di")]
            assert phones[0].wait_for(lambda state: state["faulted"])["phase"] != "playing"
        assert not bait.traces()


def test_by_default_not_even_an_admin_may_upload_code(tmp_path):
    with Server(tmp_path) as server:
        assert_refused(upload(Organizer(server)), 403, "--code-from")


def test_code_from_admins_holds_for_new_games_and_for_versions(tmp_path):
    with Server(tmp_path, "--code-from", "admins") as server:
        admin, member = Organizer(server), Phone(server).sign_up("Member")
        game = uploaded(admin)
        admin.api("POST", f"/games/{game}/members", name="Member")
        assert_refused(upload(member), 403, "only admins")
        assert_refused(upload(member, game=game), 403, "only admins")


def test_code_from_accounts_is_not_for_guests_nor_for_another_s_game(server, designer):
    guest = Phone(server).sit(Organizer(server).open_table(), "Guest")
    assert upload(Phone(server)).status_code == 401
    assert upload(guest).status_code == 403
    for game in uploaded(designer), "four-in-a-row":
        assert upload(Phone(server).sign_up(game[:12]), game=game).status_code == 403


def test_a_faulty_version_is_refused_with_its_file_and_line_and_changes_nothing(designer):
    game = uploaded(designer)
    before = designer.api("GET", "/games")
    for files, finding in [
        ({"game.py": GAME.replace("(seat + 1)", "seat / 0")}, "game.py:22: ZeroDivisionError"),
        ({"game.py": "from . import deck", "deck.py": "\ndef"}, "deck.py:2: SyntaxError"),
        ({"game.toml": 'title = "Relay"\nplayers = 2'}, "game.toml:2: players must be"),
    ]:
        assert_refused(upload(designer, FILES | files, game), 400, finding)
    assert designer.api("GET", "/games") == before


def test_a_loop_holds_up_no_other_match(server, designer):
    # No time passes between the moves of the check on arrival, so it gets through.
    looping = GAME.replace("self.winner =", "while step.time: pass\n        self.winner =")
    stuck, partner = seated(server, uploaded(designer, FILES | {"game.py": looping}))
    others = [
        seated(server, uploaded(designer))[0],
        seated(server, "four-in-a-row", "published")[0],
    ]
    stuck.send(type="move", id="loop", group=stuck.group, turn=stuck.wait_for()["turn"], move="win")
    for other in others:
        other.move()
    assert not partner.refresh()["faulted"]
    assert stuck.receive_until(lambda frame: frame.get("id") == "loop")["code"] == "game_fault"


def test_code_among_a_spreadsheet_s_files_is_not_run(designer, tmp_path):
    files = {"game.py": f"open({str(tmp_path / 'ran')!r}, 'w')", "game.toml": FILES["game.toml"]}
    files["quiz.csv"] = "question,answer,wrong 1\nTwo and two?,4,5\n"
    game = upload(designer, files, kind="quiz").json()["game"]
    assert upload(designer, files, game, kind="code").status_code == 201
    assert not (tmp_path / "ran").exists()


def test_no_token_can_name_a_folder_or_a_git_url(server, tmp_path):
    admin, repo = Organizer(server), GameRepo(tmp_path / "repo")
    game = uploaded(admin)
    before = admin.api("GET", "/games")
    for source in repo.url, str(repo.path):
        fields = {
            "kind": "code",
            "title": "Relay",
            "source": source,
            "url": source,
            "files": source,
        }
        for path in "/games", f"/games/{game}/versions":
            parts = {name: (None, value) for name, value in fields.items()}
            assert admin.http.post(f"/api{path}", files=parts).status_code == 400
            assert refusal(admin.api, "POST", path, **fields).status == 400
        assert "no source" in refusal(admin.api, "POST", f"/games/{game}/fetch", **fields).message
    assert admin.api("GET", "/games") == before


def test_a_round_of_several_matches_is_played_and_counted(server, designer):
    organizer = Organizer(server)
    event = organizer.open_event(uploaded(designer), tables=2, channel="playtest", rounds="swiss")
    phones, path = {}, f"/tables/{event['room']['code']}/seat"
    for name in "ABCD":
        phone = Phone(server)
        phones[phone.api("POST", path, name=name)["player"]] = phone

    for group in organizer.steer("POST", "/rounds")["groups"]:
        seated = [phones[player] for player in group["players"]]
        for phone in seated:
            phone.group = group["group"]
        while not (states := [phone.refresh() for phone in seated])[0]["result"]:
            seated[[bool(state["moves"]) for state in states].index(True)].move()
    assert [row["played"] for row in organizer.steer("GET", "/standings")["standings"]] == [1] * 4
