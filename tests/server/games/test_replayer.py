import pytest

from server.games.replayer import MAX_STEPS
from tests.support.clients import Organizer, Phone, refusal
from tests.support.game_repos import GAME, write_game
from tests.support.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("replays")) as server:
        yield server


@pytest.fixture(scope="module")
def designer(server):
    return Phone(server).sign_up("Designer")


def start(designer, game):
    organizer = Organizer(designer.server)
    organizer.api("POST", f"/games/{game}/members", name="Designer")
    table = organizer.open_table(game)
    phones = [Phone(designer.server).sit(table, name) for name in ("Ada", "Ben")]
    for phone in phones:
        phone.wait_for(lambda state: state["phase"] == "playing")
    return organizer, phones


def start_outside(designer, folder, code):
    server = designer.server
    write_game(folder, {"game.py": code})
    server.run("game", "add", folder)
    Organizer(server).api("POST", f"/games/{folder.name}/members", name="Designer")
    games = designer.api("GET", "/games")
    latest = next(game for game in games if game["id"] == folder.name)["channels"]["latest"]
    path = f"/games/{folder.name}/channels"
    designer.api("POST", path, channel="published", version=latest["version"])
    return start(designer, folder.name)[1]


def steps(phone, group, query=""):
    return phone.api("GET", f"/groups/{group}/replay?{query}")


@pytest.fixture(scope="module")
def played(designer):
    """A match of Liar's Dice, and the views that two seats and a spectator had at each step."""
    organizer, phones = start(designer, "liars-dice")
    group = phones[0].group
    seen = []
    while True:
        states = [viewer.watch(f"group:{group}") for viewer in (*phones, organizer)]
        seen.append([state["view"] for state in states])
        if states[0]["result"]:
            return group, organizer, phones, seen
        phones[states[0]["acting"][0]].move()


def test_players_and_the_organizer_see_again_just_what_a_spectator_saw(played):
    group, organizer, phones, seen = played
    for viewer in (*phones, organizer):
        found = steps(viewer, group)
        assert [step["view"] for step in found["steps"]] == [views[2] for views in seen]
        assert set(found) == {"first", "steps", "diverged"}
        fields = {"view", "acting", "announcements", "time", "seats", "woke", "out", "teams"}
        assert set(found["steps"][1]) == fields
        assert not found["diverged"]
        assert refusal(steps, viewer, group, "seat=0").status == 403
        assert viewer.http.get(f"/g/{group}/replay?seat=0").status_code == 403
        assert "Ada" in viewer.http.get(f"/g/{group}/replay").text


def test_a_member_sees_again_what_each_seat_saw_without_names(designer, played):
    group, _, _, seen = played
    assert len({repr(view) for view in seen[0]}) == 3
    for seat in (0, 1):
        found = steps(designer, group, f"seat={seat}")
        assert [step["view"] for step in found["steps"]] == [views[seat] for views in seen]
    page = designer.http.get(f"/g/{group}/replay")
    assert page.is_success
    assert "Ada" not in page.text


def test_strangers_and_running_matches_are_refused(server, designer, played):
    group = played[0]
    _, (elsewhere, _) = start(designer, "liars-dice")
    assert refusal(steps, Phone(server), group).status == 401
    assert refusal(steps, elsewhere, group).status == 403
    assert elsewhere.http.get(f"/g/{group}/replay").status_code == 403
    assert refusal(steps, designer, elsewhere.group, "seat=0").code == "not_ready"
    assert refusal(steps, designer, "unknown").status == 404


@pytest.mark.parametrize("query", ["seat=2", "seat=-1", "seat=x", "step=-1", "step=9999", "step="])
def test_a_bad_query_is_refused(designer, played, query):
    assert refusal(steps, designer, played[0], query).status == 400


def test_a_long_match_comes_in_chunks_also_across_a_restart(server, designer, tmp_path):
    counting = GAME.replace("    seats: int\n", "    seats: int\n    played: int = 0\n")
    counting = counting.replace(
        "        self.winner =", "        self.played += 1\n        self.winner ="
    )
    counting = counting.replace("Text(EDITION)", "Text(str(self.played))")
    phones = start_outside(designer, tmp_path / "long", counting)
    last = 2 * MAX_STEPS + 20
    for number in range(1, last + 1):
        phones[(number - 1) % 2].move("win" if number == last else "pass")

    loaded, restarted = [], False
    while len(loaded) <= last:
        found = steps(phones[0], phones[0].group, f"step={len(loaded)}")
        assert 0 < len(found["steps"]) <= MAX_STEPS
        assert not found["diverged"]
        loaded[found["first"] :] = found["steps"]
        if found["first"] and not restarted:
            server.kill()
            restarted = server.start()
    assert restarted
    assert [step["view"][0]["text"] for step in loaded] == [str(n) for n in range(last + 1)]


def test_a_game_that_does_not_repeat_itself_is_pointed_out(designer, tmp_path):
    code = GAME.replace("Text(EDITION)", "Text(str(uuid4()))") + "\nfrom uuid import uuid4\n"
    ada, _ = start_outside(designer, tmp_path / "fickle", code)
    ada.move("win")
    assert steps(ada, ada.group)["diverged"]


def test_a_replay_goes_as_far_as_a_fault(designer, tmp_path):
    trap = tmp_path / "trap"
    fails = f"        assert move == 'pass' or not exists({str(trap)!r})\n        self.winner ="
    code = GAME.replace("        self.winner =", fails) + "\nfrom os.path import exists\n"
    ada, ben = start_outside(designer, tmp_path / "faulty", code)
    ada.move("pass")
    ben.move("win")
    trap.touch()
    assert len(steps(ada, ada.group)["steps"]) == 2
    assert refusal(steps, ada, ada.group, "step=2").code == "game_fault"
