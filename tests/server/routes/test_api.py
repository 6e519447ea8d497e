from io import BytesIO
from secrets import token_hex

import pytest
import zxingcpp
from PIL import Image

from tests.support.clients import Phone, refusal

SETTINGS = {"name": "Games night", "game": "liars-dice", "seats": 3, "tables": 2}


def numbers(event):
    return [table["number"] for table in event["tables"]]


def test_an_event_opens_with_the_default_rules(server, organizer):
    response = organizer.http.post("/api/events", json=SETTINGS)
    event = response.json()
    defaults = {"channel": "published", "start": "auto", "access": "anyone", "spectators": "anyone"}
    assert response.status_code == 201
    assert (
        event.items()
        >= {**SETTINGS, **defaults, "paused": False, "tables": event["tables"]}.items()
    )
    assert numbers(event) == [1, 2]
    assert all(table["url"] == f"{server.url}/t/{table['code']}" for table in event["tables"])
    assert organizer.api("GET", f"/events/{event['code']}") == event


def test_a_patch_changes_only_what_it_names(organizer):
    event = organizer.open_event()
    for change in {"start": "player"}, {"access": "signed_in"}, {"spectators": "organizer"}:
        event |= change
        assert organizer.change(**change) == event == organizer.event()


def test_a_deleted_tables_number_and_code_are_gone_for_good(server, organizer):
    code = organizer.open_event(tables=2)["tables"][1]["code"]
    assert organizer.http.delete(f"/api/events/{organizer.code}/tables/2").status_code == 204
    assert numbers(organizer.steer("POST", "/tables", count=2)) == [1, 3, 4]
    assert refusal(Phone(server).sit, code, "Ada").code == "not_found"


def test_a_deleted_event_is_not_found_but_its_matches_play_on(organizer, match):
    assert organizer.http.delete(f"/api/events/{organizer.code}").status_code == 204
    gone = refusal(organizer.event)
    assert (gone.status, gone.code) == (404, "not_found")
    assert match[0].move(3)["acting"] == [1]


def test_a_paused_event_seats_nobody_until_its_join_page_hears_it_resume(server, organizer):
    table = organizer.open_table()
    join_page, topic = Phone(server), f"table:{table}"
    assert organizer.change(paused=True)["paused"]
    assert join_page.watch(topic)["status"] == "paused"
    assert refusal(Phone(server).sit, table, "Ada").code == "paused"
    assert not organizer.change(paused=False)["paused"]
    assert join_page.wait_for_change("resumed", topic)["state"]["status"] == "open"
    assert Phone(server).sit(table, "Ada").wait_for()["phase"] == "waiting"


def test_start_takes_one_group_or_all_that_are_ready(server, organizer):
    table = organizer.open_table(start="organizer")
    groups = [Phone(server).sit(table, name).group for name in "ABCDEFG"]
    assert groups[0] == groups[1] != groups[2]
    first, second, third, alone = groups[::2]
    assert organizer.steer("POST", "/start", group=second) == {"started": [second]}
    assert refusal(organizer.steer, "POST", "/start", group=alone).code == "not_ready"
    assert organizer.steer("POST", "/start") == {"started": [first, third]}
    assert organizer.steer("POST", "/start") == {"started": []}


def test_a_repeated_id_is_the_same_guest(server, organizer):
    table, id = organizer.open_table(), token_hex(16)
    first, repeat = (Phone(server).sit(table, "Ada", id=id) for _ in range(2))
    assert (first.group, first.token) == (repeat.group, repeat.token)
    assert [seat["name"] for seat in repeat.wait_for()["seats"]] == ["Ada"]


def test_the_token_of_a_seat_works_as_a_bearer_token(server, match):
    assert Phone(server, match[1].token).watch(f"group:{match[1].group}")["you"] == 1


def test_a_guest_who_sits_elsewhere_leaves_the_first_lobby(server, organizer):
    first, second = (table["code"] for table in organizer.open_event(tables=2)["tables"])
    Phone(server).sit(first, "Ada").sit(second)
    assert [len(table["waiting"]) for table in organizer.event()["tables"]] == [0, 1]


def test_an_event_for_signed_in_people_seats_no_guest(server, organizer):
    table, name = organizer.open_table(access="signed_in"), token_hex(4)
    assert refusal(Phone(server).sit, table, "Ada").code == "sign_in_required"
    assert Phone(server).sign_up(name).sit(table).wait_for()["seats"][0]["name"] == name


def test_the_organizer_can_sit_and_still_steer(organizer):
    assert organizer.sit(organizer.open_table()).wait_for()["you"] == 0
    organizer.steer("POST", "/bots", table=1)
    assert organizer.wait_for(lambda state: state["phase"] == "playing")["you"] == 0
    organizer.command("leave", group=organizer.group)


def test_bots_make_up_the_numbers_and_play(server, organizer):
    phone = Phone(server).sit(organizer.open_table(), "Ada")
    assert organizer.steer("POST", "/bots", table=1) == {"group": phone.group}
    phone.move(3)
    state = phone.wait_for(lambda state: state["moves"])
    assert ([seat["bot"] for seat in state["seats"]], state["turn"]) == ([False, True], 3)


def test_a_moved_player_is_told_where_to(server, organizer):
    phone = Phone(server).sit(organizer.open_event(tables=2)["tables"][0]["code"], "Ada")
    player = organizer.event()["tables"][0]["waiting"][0]["seats"][0]["player"]
    group = organizer.steer("POST", "/move", player=player, table=2)["group"]
    state = phone.wait_for(lambda state: state["phase"] == "closed")
    assert (state["reason"], state["next"]) == ("moved", group)


def test_an_ended_match_is_abandoned(organizer, match):
    organizer.steer("POST", f"/groups/{match[0].group}/end")
    state = match[0].wait_for(lambda state: state["phase"] == "finished")
    assert state["result"] == {"kind": "abandoned", "winners": [], "scores": None, "roles": None}


def test_a_qr_code_holds_its_tables_address(server, organizer):
    (table,) = organizer.open_event()["tables"]
    png, svg = (Phone(server).http.get(f"{table['url']}/qr.{kind}") for kind in ("png", "svg"))
    assert zxingcpp.read_barcode(Image.open(BytesIO(png.content))).text == table["url"]
    assert (png.headers["content-type"], svg.headers["content-type"]) == (
        "image/png",
        "image/svg+xml",
    )
    assert "<svg" in svg.text


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code[:3]}-{code[3:]} "])
def test_a_typed_code_leads_to_the_join_page(server, organizer, typed):
    table = organizer.open_table()
    response = Phone(server).http.get("/join", params={"code": typed(table)})
    assert response.headers["location"] == f"/t/{table}"
