import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Phone, refusal


def in_phase(phase):
    return lambda state: state["phase"] == phase


def test_ping_is_answered_and_unknown_fields_are_ignored(server):
    phone = Phone(server)
    phone.send(type="ping", from_the_future=[1, 2])
    assert phone.receive() == {"type": "pong"}
    assert phone.socket.subprotocol == "tableside.v1"


@pytest.mark.parametrize("offered", [None, ["tableside.v3"]])
def test_an_unknown_version_is_told_ours_and_closed(server, offered):
    socket = Phone(server).connect(offered)
    error = msgpack.unpackb(socket.recv())
    assert (error["type"], error["id"], error["code"]) == ("error", None, "unsupported_version")
    assert error["supported"] == ["tableside.v1", "tableside.v2"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv()
    assert closed.value.rcvd.code == 4100


@pytest.mark.parametrize("numbers", [(3, 1), (3, 2, 1), (3, 1, 2)])
def test_the_first_offer_that_is_ours_is_picked(server, numbers):
    offered = [f"tableside.v{number}" for number in numbers]
    assert Phone(server).connect(offered).subprotocol == offered[1]


def test_a_match_is_played_to_its_result(match):
    ada, ben = match
    first, second = ada.wait_for(), ben.wait_for()
    assert [seat["name"] for seat in first["seats"]] == ["Ada", "Ben"]
    assert (first["you"], first["moves"], first["result"]) == (0, [0, 1, 2, 3, 4, 5, 6], None)
    assert (second["you"], second["moves"], second["turn"]) == (1, [], None)
    for phone, column in [(ada, 0), (ben, 1)] * 3 + [(ada, 0)]:
        phone.move(column)
    for phone in match:
        assert phone.wait_for(in_phase("finished"))["result"] == {
            "kind": "won",
            "winners": [0],
            "scores": None,
            "roles": None,
        }
        revisions = [frame["rev"] for frame in phone.snapshots()]
        assert revisions == sorted(set(revisions))
        assert len({frame["epoch"] for frame in phone.snapshots()}) == 1
    kinds = [change["kind"] for frame in ada.snapshots() for change in frame["changes"]]
    assert kinds == ["seated", "started", *["moved"] * 7, "finished"]


def test_a_spectator_follows_without_names_or_moves(server, match):
    spectator, topic = Phone(server), f"group:{match[0].group}"
    spectator.watch(topic)
    match[0].move(3)
    state = spectator.wait_for_change("moved", topic)["state"]
    assert (state["you"], state["moves"], state["acting"]) == (None, [], [1])
    assert not any(b"Ada" in frame for frame in spectator.frames)


def test_a_command_sent_again_has_no_second_effect(match):
    ada, ben = match
    move = {"id": "once", "group": ada.group, "turn": ada.wait_for()["turn"], "move": 3}
    ada.command("move", **move)
    ben.move(3)
    before = ada.watch(f"group:{ada.group}")
    ada.hang_up()
    ada.command("move", **move)
    assert ada.watch(f"group:{ada.group}") == before


def test_a_player_starts_a_group_once_it_is_ready(server, organizer):
    table = organizer.open_table("liars-dice", 4, start="player")
    ada = Phone(server).sit(table, "Ada")
    assert refusal(ada.command, "start", group=ada.group).code == "not_ready"
    ben = Phone(server).sit(table, "Ben")
    ada.command("start", group=ada.group)
    assert len(ben.wait_for_change("started")["state"]["seats"]) == 2


def test_leaving_frees_a_seat_and_hanging_up_does_not(server, organizer):
    table = organizer.open_table("liars-dice", 4)
    ada, ben, cy = (Phone(server).sit(table, name) for name in ("Ada", "Ben", "Cy"))
    ada.hang_up()
    ben.command("leave", group=ben.group)
    assert [seat["name"] for seat in cy.wait_for_change("left")["state"]["seats"]] == ["Ada", "Cy"]


def test_those_who_play_again_stay_together(organizer, match):
    organizer.steer("POST", f"/groups/{match[0].group}/end")
    for phone in match:
        phone.command("again", group=phone.group)
    (group,) = {phone.wait_for(lambda state: state["next"])["next"] for phone in match}
    assert match[0].watch(f"group:{group}")["phase"] == "playing"


def test_nothing_follows_an_unwatch(match):
    ada, ben = match
    ben.command("unwatch", topic=f"group:{ben.group}")
    ada.move(3)
    ben.send(type="ping")
    assert ben.receive() == {"type": "pong"}


def test_a_seat_and_a_start_reach_every_topic(server, organizer):
    table = organizer.open_table()
    topics = [f"table:{table}", f"event:{organizer.code}"]
    for topic in topics:
        organizer.watch(topic)
    ada = Phone(server).sit(table, "Ada")
    for topic in topics:
        assert organizer.wait_for_change("seated", topic)["changes"] == [
            {"kind": "seated", "table": 1, "group": ada.group, "seat": 0}
        ]
    Phone(server).sit(table, "Ben")
    assert organizer.wait_for_change("started", topics[0])["state"]["playing"] == 1
    assert organizer.wait_for_change("started", topics[1])["state"]["tables"][0]["playing"]


@pytest.mark.parametrize(
    ("kind", "method", "path", "body", "reason"),
    [
        ("reset", "POST", "/tables/1/reset", {}, "reset"),
        ("paused", "PATCH", "", {"paused": True}, "paused"),
        ("deleted", "DELETE", "/tables/1", {}, "deleted"),
        ("deleted", "DELETE", "", {}, "deleted"),
        ("rules_changed", "PATCH", "", {"start": "player"}, None),
        ("rules_changed", "PATCH", "", {"access": "signed_in"}, "sign_in_required"),
    ],
)
def test_an_organizers_action_reaches_every_topic(
    server, organizer, kind, method, path, body, reason
):
    table = organizer.open_table()
    phone = Phone(server).sit(table, "Ada")
    phone.watch(f"table:{table}")
    organizer.watch(f"event:{organizer.code}")
    organizer.steer(method, path, **body)
    state = phone.wait_for_change(kind)["state"]
    assert (state["phase"], state["reason"]) == ("closed" if reason else "waiting", reason)
    assert phone.wait_for_change(kind, f"table:{table}")["state"]["taken"] == (0 if reason else 1)
    assert organizer.wait_for_change(kind, f"event:{organizer.code}")
