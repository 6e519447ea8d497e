"""Rounds over the wire, with the pairing in its child process."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Organizer, Phone, refusal
from tests.support.game_repos import write_game
from tests.support.servers import Server


def join(server, code, name):
    phone = Phone(server)
    phone.seat = phone.api("POST", f"/tables/{code}/seat", name=name)
    return phone


def test_a_round_from_joining_to_the_standings(server):
    organizer = Organizer(server)
    event = organizer.open_event(tables=2, rounds="swiss")
    room = event["room"]["code"]
    codes = [room, room, event["tables"][1]["code"]]
    phones = {each.seat["player"]: each for each in map(join, [server] * 3, codes, "ABC")}
    assert event["rounds"] == "swiss"
    assert [each.seat["group"] for each in phones.values()] == [None] * 3
    for each in phones.values():
        each.watch(f"entrant:{room}")

    with ThreadPoolExecutor() as pool:
        path = f"/api/events/{event['code']}/rounds"
        clicks = list(pool.map(organizer.http.post, [path, path]))
    made, second = sorted(clicks, key=lambda response: response.status_code)
    assert (made.status_code, second.json()["code"]) == (201, "not_ready")
    (group,), (bye,) = made.json()["groups"], made.json()["byes"]
    first = phones[group["players"][0]]
    state = first.wait_for(lambda state: state["round"] == 1, f"entrant:{room}")
    assert [(each["group"], each["table"]) for each in state["groups"]] == [(group["group"], 1)]
    assert first.api("POST", f"/tables/{room}/seat")["group"] == group["group"]

    organizer.steer("POST", "/rounds/1/end")
    result = f"/rounds/1/groups/{group['group']}/result"
    organizer.steer("PUT", result, kind="won", winners=group["players"][:1])
    rows = organizer.steer("GET", "/standings")["standings"]
    assert {row["player"]: (row["points"], row["played"], row["byes"]) for row in rows} == {
        group["players"][0]: (3, 1, 0),
        group["players"][1]: (0, 1, 0),
        bye: (3, 0, 1),
    }
    assert first.api("GET", f"/tables/{room}/standings")["standings"] == rows
    first.wait_for(lambda state: state["standings"] == rows, f"entrant:{room}")

    first.api("DELETE", f"/tables/{room}/seat")
    key = {"idempotency-key": "one press of the button"}
    again, repeat = (organizer.http.post(path, headers=key).json() for _ in range(2))
    assert again == repeat
    assert set(again["groups"][0]["players"]) == {bye, group["players"][1]}


def test_an_event_without_rounds_has_standings_too(server):
    organizer = Organizer(server)
    event = organizer.open_event()
    assert organizer.steer("GET", "/standings") == {"standings": []}
    ann, _ = (join(server, event["room"]["code"], name) for name in ("Ann", "Bo"))
    organizer.steer("POST", f"/groups/{ann.seat['group']}/end")
    rows = organizer.steer("GET", "/standings")["standings"]
    assert [(row["name"], row["played"]) for row in rows] == [("Ann", 0), ("Bo", 0)]
    assert refusal(ann.api, "GET", f"/events/{event['code']}/standings").code == "forbidden"


def test_a_guest_moves_to_another_device_between_rounds(server):
    organizer = Organizer(server)
    room = organizer.open_event(rounds="swiss")["room"]["code"]
    old, new, newest = join(server, room, "Ann"), Phone(server), Phone(server)
    player = old.seat["player"]
    code = old.api("POST", f"/tables/{room}/seat-code")["code"]
    assert new.api("POST", f"/seats/{code}")["group"] is None
    assert new.api("POST", f"/tables/{room}/seat")["player"] == player
    assert refusal(old.api, "GET", f"/tables/{room}/standings").code == "sign_in_required"

    path = "/seat/" + organizer.steer("POST", f"/players/{player}/seat-code")["code"]
    assert "Ann" in newest.http.get(path).text
    taken = newest.http.post(path, follow_redirects=False)
    assert taken.headers["location"].endswith(f"/t/{room}/rounds")

    code = organizer.steer("POST", f"/players/{player}/seat-code")["code"]
    organizer.steer("POST", f"/players/{player}/remove")
    assert refusal(Phone(server).api, "POST", f"/seats/{code}").code == "not_found"


def test_only_the_organizer_steers_the_rounds_and_strangers_learn_no_names(server):
    organizer = Organizer(server)
    event = organizer.open_event(rounds="shuffle")
    room, base = event["room"]["code"], f"/events/{event['code']}"
    entrant = join(server, room, "Ann")
    stranger = join(server, Organizer(server).open_table(), "Stranger")
    steering = [
        ("POST", "/rounds", {}),
        ("GET", "/rounds/1", {}),
        ("POST", "/rounds/1/end", {}),
        ("PUT", "/rounds/1/groups/any/result", {"kind": "drawn"}),
        ("POST", f"/players/{entrant.seat['player']}/seat-code", {}),
        ("POST", "/podium", {}),
        ("DELETE", "/podium", {}),
        ("POST", "/entrants/bots", {"count": 1}),
        ("POST", f"/players/{entrant.seat['player']}/drop", {}),
        ("DELETE", f"/players/{entrant.seat['player']}/drop", {}),
    ]
    for method, path, body in steering:
        assert refusal(entrant.api, method, base + path, **body).code == "forbidden"
        assert refusal(Phone(server).api, method, base + path, **body).code == "sign_in_required"
    helper = Phone(server).sign_up("Helper")
    organizer.steer("POST", "/helpers", name="Helper")
    assert helper.watch(f"rounds:{event['code']}")["present"] == 1
    for method, path, body in steering:
        assert helper.http.request(method, f"/api{base}{path}", json=body).status_code != 403
    assert entrant.api("GET", f"{base}/standings")["standings"][0]["name"] == "Ann"
    for path in f"{base}/standings", f"/tables/{room}/standings":
        assert refusal(stranger.api, "GET", path).code == "forbidden"
        assert refusal(Phone(server).api, "GET", path).code == "sign_in_required"


def test_rounds_of_an_outside_game_go_on_from_a_backup_and_forget_an_erased_name(tmp_path):
    write_game(folder := tmp_path / "game")
    with Server(tmp_path / "first") as server:
        server.run("game", "add", folder, "--name=outside", "--channel=published")
        organizer = Organizer(server)
        room = organizer.open_event("outside", tables=2, rounds="swiss")["room"]["code"]
        seats = [join(server, room, name).seat for name in ("Ann", "Bo", "Cy", "Di")]
        made = organizer.steer("POST", "/rounds")
        assert [len(table["playing"]) for table in organizer.event()["tables"]] == [1, 1]
    server.run("export", backup := tmp_path / "backup")

    restored = Server(tmp_path / "second")
    restored.run("import", backup)
    with restored:
        code, organizer = organizer.code, Organizer(restored)
        organizer.code = code
        assert organizer.steer("GET", "/rounds/1") == made
        organizer.api("DELETE", f"/people/{seats[0]['player']}")
        rows = organizer.steer("GET", "/standings")["standings"]
        assert sorted(row["name"] for row in rows) == ["Bo", "Cy", "Di", "—"]
