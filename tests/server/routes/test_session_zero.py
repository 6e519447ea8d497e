"""Session zero over HTTP and the socket, and in what a backup holds."""

import json
import shutil

import msgpack
import pytest

from tests.support import backups
from tests.support.clients import Organizer, Phone, refusal
from tests.support.clocked import ClockedServer

SHEETS = [
    {"tone": "dark", "experience": "veteran", "comfort": "No spiders"},
    {"tone": "light", "experience": "first_time", "comfort": "no spiders"},
    {"tone": "dark", "comfort": "Łagodnie z krwią"},
]


def seated(server, table, names="AB"):
    return [Phone(server).sit(table, name) for name in names]


def answer(phone, answers):
    phone.command("answer", group=phone.group, answers=answers)


def test_templates_are_listed_and_fetched_by_name(server):
    phone = Phone(server)
    listed = phone.api("GET", "/session-zero/templates")
    assert (listed["default"], len(listed["templates"])) == ("campaign", 5)
    assert phone.api("GET", "/session-zero/templates/online") in listed["templates"]
    assert refusal(phone.api, "GET", "/session-zero/templates/epic").status == 404


def test_an_event_and_a_table_are_set_over_the_api(organizer):
    assert organizer.open_event()["session_zero"] is None
    assert organizer.change(session_zero="online")["session_zero"] == "online"
    template = organizer.steer("GET", "/session-zero")["session_zero"]
    assert organizer.change(session_zero=template)["session_zero"] == "online"

    path, own = "/tables/1/session-zero", {"key": "pets", "kind": "text", "prompt": " Pets? "}
    edits = {"base": "convention", "remove": ["tone"], "questions": [own]}
    reply = organizer.steer("PUT", path, session_zero=edits)
    assert reply == organizer.steer("GET", path)
    assert reply["session_zero"]["questions"][3:] == [own | {"prompt": "Pets?", "required": False}]
    assert organizer.steer("DELETE", path) == {"session_zero": template, "own": False}
    assert refusal(organizer.steer, "GET", "/tables/2/session-zero").code == "not_found"
    assert organizer.change(session_zero=None)["session_zero"] is None


def test_only_the_game_master_reads_or_sets_the_settings(server, organizer):
    (guest,) = seated(server, organizer.open_table(), "A")
    table = f"/events/{organizer.code}/tables/1/session-zero"
    event = f"/events/{organizer.code}/session-zero"
    for who in guest, Phone(server).sign_up("Not the game master"):
        for method, path in ("GET", event), ("GET", table), ("PUT", table), ("DELETE", table):
            assert refusal(who.api, method, path, session_zero="online").code == "forbidden"


def test_a_refused_answer_names_its_question(server, organizer):
    ada, _ = seated(server, organizer.open_table(session_zero="convention"))
    refused = refusal(answer, ada, {"tone": "silly"})
    assert (refused.code, "tone" in refused.message) == ("invalid", True)
    assert msgpack.unpackb(ada.frames[-1])["question"] == "tone"


def test_the_pacts_page_is_for_its_players_and_the_game_master(server, organizer):
    ada, ben = seated(server, organizer.open_table(session_zero="convention"))
    page = f"/g/{ada.group}/pact"
    answer(ada, SHEETS[0])
    assert organizer.http.get(page).status_code == 404
    answer(ben, SHEETS[1])
    for who in ada, organizer:
        assert "No spiders" in who.http.get(page).text
    assert Phone(server).http.get(page).status_code == 403

    organizer.steer("POST", f"/groups/{ada.group}/end")
    for who, listing in (ada, "/matches"), (organizer, f"/events/{organizer.code}/matches"):
        assert f'href="{page}"' in who.http.get(listing).text
        assert "No spiders" in who.http.get(page).text


def test_limits_leave_the_server_only_as_the_strictest_answer(server, organizer):
    ada, ben = seated(server, organizer.open_table(session_zero="lines-and-veils"))
    old = ada.refresh()["questionnaire"]["wording"]
    organizer.change(session_zero={"base": "lines-and-veils", "remove": ["tone"]})
    sheet = {"limits": {"gore": "fine", "spiders": "line"}}
    late = refusal(ada.command, "answer", group=ada.group, answers=sheet, wording=old)
    assert late.code == "not_ready"
    answer(ada, sheet)
    answer(ben, {"limits": {"gore": "fine", "spiders": "veil"}})
    pact = ada.wait_for(lambda state: state["phase"] == "playing")["pact"]
    assert (pact["limits"], list(pact["tally"])) == (sheet, ["character_conflict"])
    stored = export(server)[f"pact:{ada.group}"]
    page = organizer.http.get(f"/g/{ada.group}/pact").content
    assert [each for each in (stored, *ada.frames) if b"\xa4veil" in each] == []
    assert b'"veil"' not in page


def test_the_largest_template_gets_through(organizer):
    options = [{"key": f"{number:040}", "label": "🎲" * 100} for number in range(20)]
    question = {"kind": "choices", "required": True, "prompt": "🎲" * 300, "options": options}
    template = {"questions": [question | {"key": f"{number:040}"} for number in range(50)]}
    organizer.open_event()
    body = json.dumps({"session_zero": template})
    assert organizer.http.patch(f"/api/events/{organizer.code}", content=body).is_success
    assert organizer.steer("GET", "/session-zero")["session_zero"] == template
    assert refusal(organizer.change, padding="x" * 70_000).code == "limit"
    assert refusal(organizer.change, session_zero="x" * 2**21).code == "limit"


def test_the_largest_answer_gets_through(server, organizer):
    keys = [f"{number:040}" for number in range(50)]
    questions = [{"key": key, "kind": "text", "prompt": "?"} for key in keys]
    ada, ben = seated(server, organizer.open_table(session_zero={"questions": questions}))
    for phone in ada, ben:
        answer(phone, dict.fromkeys(keys, "🎲" * 2000))
    pact = ada.wait_for(lambda state: state["phase"] == "playing")["pact"]
    assert pact["texts"] == {key: ["🎲" * 2000] * 2 for key in keys}


@pytest.mark.parametrize(("type", "size"), [("ping", 2**16), ("answer", 2**19)])
def test_other_large_frames_do_not(server, type, size):
    phone = Phone(server)
    phone.send(type=type, answers="x" * size)
    assert phone.receive()["code"] == "limit"


def export(server):
    server.run("export", str(server.directory / "backup"))
    return backups.unpack((server.directory / "backup").read_bytes()).records


def test_nothing_tells_who_gave_which_answers(tmp_path):
    """Two copies of one lobby are given the same answers by other people, in another order."""
    with ClockedServer(tmp_path / "lobby") as lobby:
        organizer = Organizer(lobby)
        table = organizer.open_table("liars-dice", 3, start="organizer", session_zero="convention")
        people = seated(lobby, table, "ABC")
    code, group = organizer.code, people[0].group

    def outcome(name, assignment):
        shutil.copytree(lobby.data, tmp_path / name / "data")
        with ClockedServer(tmp_path / name, like=lobby) as server:
            organizer = Organizer(server)
            for count, (who, sheet) in enumerate(assignment, 1):
                phone = Phone(server, people[who].token)
                phone.command("answer", group=group, answers=SHEETS[sheet])
                if count == 2:
                    assert not any(b"spiders" in value for value in export(server).values())
            seen = [organizer.watch(topic) for topic in (f"group:{group}", f"event:{code}")]
            page = organizer.http.get(f"/g/{group}/pact").text
            records = export(server)
            assert "spiders" not in server.log
        assert seen[0]["pact"]["texts"]["comfort"] == [SHEETS[n]["comfort"] for n in (2, 0, 1)]
        assert [key for key in records if b"spiders" in records[key]] == [f"pact:{group}"]
        return seen, page, records

    *one_saw, one = outcome("one", [(0, 0), (1, 1), (2, 2)])
    *other_saw, other = outcome("other", [(2, 1), (0, 2), (1, 0)])
    assert one_saw == other_saw
    assert {key for key, _ in one.items() ^ other.items()} == set()
