"""Each gets an error that names the cause, and changes nothing."""

import sqlite3
from contextlib import closing, suppress

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Phone, refusal
from tests.support.servers import Server

EVENT = {"name": "Games night", "game": "liars-dice", "seats": 3, "tables": 2}


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """Its own, since the timers of other tests' groups would change the store."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(autouse=True)
def nothing_changes(server, organizer, match, table):
    """Presence and the count of wrong codes are stored too, and those may change."""
    own = f"event:{organizer.code}", f"table:{table}", f"match:{match[0].group}"
    kinds = "event:", "table:", "group:", "player:", "sign-in:"

    def stored():
        with closing(sqlite3.connect(server.data / "tableside.db")) as store:
            records = dict(store.execute("SELECT key, value FROM records"))
        return [records[key] for key in own], {key for key in records if key.startswith(kinds)}

    before = stored()
    yield
    assert stored() == before


@pytest.fixture
def table(organizer, match):
    return organizer.event()["tables"][0]["code"]


@pytest.mark.parametrize("code", ["AAAAAA", "-", "%00", "%ff", "żółw", "C" * 2000], ids=range(6))
def test_a_wrong_code(server, code):
    phone = Phone(server)
    refused = refusal(phone.sit, code, "Ada")
    assert (refused.status, refused.code) == (404, "not_found")
    for path in f"/t/{code}", f"/t/{code}/qr.png", f"/join?code={code}", f"/g/{code}":
        assert phone.http.get(path).status_code == 404
    assert refusal(phone.watch, f"table:{code[:50]}").code == "not_found"


@pytest.mark.parametrize(
    ("name", "cause"),
    [(None, "name"), ("", "name"), (" \t\u200b", "name"), ("n" * 41, "40"), (7, "$.name")],
)
def test_a_blank_or_overlong_name(server, table, name, cause):
    phone = Phone(server)
    refused = refusal(phone.sit, table, name)
    assert (refused.status, refused.code) == (400, "invalid")
    assert cause in refused.message
    assert not phone.http.cookies


@pytest.mark.parametrize(
    ("settings", "code", "cause"),
    [
        ({"name": " "}, "invalid", "name"),
        ({"name": "n" * 81}, "invalid", "80"),
        ({"game": "chess"}, "not_found", "game"),
        ({"seats": 7}, "invalid", "2, 3, 4, 5, 6"),
        ({"seats": "3"}, "invalid", "$.seats"),
        ({"tables": 0}, "invalid", "at least 1"),
        ({"tables": 101}, "limit", "100"),
        ({"tables": 2**70}, "invalid", "2^53"),
        ({"start": "never"}, "invalid", "$.start"),
    ],
)
def test_bad_settings(organizer, settings, code, cause):
    refused = refusal(organizer.open_event, **EVENT | settings)
    assert (refused.code, refused.status // 100) == (code, 4)
    assert cause in refused.message


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("PATCH", "", {"paused": True, "start": "never"}, "invalid"),
        ("PUT", "", {}, "invalid"),
        ("POST", "/tables", {}, "invalid"),
        ("POST", "/tables", {"count": 100}, "limit"),
        ("DELETE", "/tables/9", {}, "not_found"),
        ("DELETE", "/tables/one", {}, "not_found"),
        ("POST", "/tables/9/reset", {}, "not_found"),
        ("POST", "/start", {"group": "none"}, "not_found"),
        ("POST", "/bots", {}, "not_found"),
        ("POST", "/move", {"player": "none", "table": 1}, "not_found"),
        ("POST", "/groups/none/end", {}, "not_found"),
    ],
)
def test_a_bad_organizer_action(organizer, method, path, body, code):
    assert refusal(organizer.steer, method, path, **body).code == code


BODIES = {
    "cut short": (b'{"name":', "invalid"),
    "a form": (b"name=Ada", "invalid"),
    "a list": (b"[]", "invalid"),
    "not UTF-8": (b'{"name": "\xff"}', "invalid"),
    "half a character": (rb'{"name": "\ud800"}', "invalid"),
    "deep": (b"[" * 20_000 + b"]" * 20_000, "limit"),
    "oversized": (b" " * 70_000, "limit"),
}


@pytest.mark.parametrize(("body", "code"), BODIES.values(), ids=BODIES)
def test_a_malformed_or_oversized_body(server, table, body, code):
    response = Phone(server).http.post(f"/api/tables/{table}/seat", content=body)
    assert response.is_client_error
    assert response.json()["code"] == code


@pytest.mark.parametrize("move", [7, -1, "3", 3.0, True, None, [3], {"column": 3}], ids=repr)
def test_an_illegal_move(match, move):
    ada = match[0]
    refused = refusal(ada.command, "move", group=ada.group, turn=ada.wait_for()["turn"], move=move)
    assert refused.code == "illegal_move"


def test_a_move_out_of_turn(match):
    ada, ben = match
    refused = refusal(ben.command, "move", group=ben.group, turn=None, move=3)
    assert (refused.code, refused.message) == ("illegal_move", "It is not your turn.")
    for turn in None, 99, "1":
        assert refusal(ada.command, "move", group=ada.group, turn=turn, move=3).code == "stale_turn"


FRAMES = {
    "text": ('{"type": "ping"}', "invalid", "binary"),
    "empty": (b"", "invalid", "map"),
    "not msgpack": (b"\xc1", "invalid", "map"),
    "a list": (msgpack.packb(["ping"]), "invalid", "map"),
    "two maps": (msgpack.packb({"type": "ping"}) * 2, "invalid", "one"),
    "a false length": (b"\xdd\xff\xff\xff\xff", "invalid", "map"),
    "no type": (msgpack.packb({}), "invalid", "type"),
    "an unknown type": (msgpack.packb({"type": "dance"}), "invalid", "dance"),
    "no id": (msgpack.packb({"type": "watch", "topic": "table:X"}), "invalid", "id"),
    "an extension": (msgpack.packb({"x": msgpack.ExtType(1, b"")}), "invalid", "Extension"),
    "deep": (b"\x81\xa1x" + b"\x91" * 3000 + b"\x00", "limit", "nested"),
    "oversized": (msgpack.packb({"type": "ping", "x": "x" * 70_000}), "limit", "65536"),
}


@pytest.mark.parametrize(("frame", "code", "cause"), FRAMES.values(), ids=FRAMES)
def test_a_malformed_or_oversized_frame(server, frame, code, cause):
    phone = Phone(server)
    phone.socket.send(frame)
    error = phone.receive()
    assert (error["type"], error["id"], error["code"]) == ("error", None, code)
    assert cause in error["message"]
    phone.send(type="ping")
    assert phone.receive() == {"type": "pong"}


def test_a_frame_too_large_to_read_closes_the_socket(server):
    socket = Phone(server).connect()
    with suppress(ConnectionClosed):
        socket.send(bytes(1024 * 1024 + 1))
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv()
    assert closed.value.rcvd.code == 1009


def test_an_unknown_topic(server):
    assert refusal(Phone(server).watch, "everything").code == "invalid"


def test_too_many_topics(server, table):
    phone = Phone(server)
    for spaces in range(16):
        phone.command("watch", topic=f"table:{table}{' ' * spaces}")
    assert refusal(phone.watch, f"table:{table.lower()}-").code == "limit"
