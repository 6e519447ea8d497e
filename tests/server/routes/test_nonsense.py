"""Whatever is sent, by whoever, gets a reply or a clean refusal: no 500, and no traceback.

The routes, bodies and frames come from the app and the protocol, so a new one is tried too.
"""

import json
import os
import re
import socket
import sys
from contextlib import closing, suppress
from http.client import HTTPResponse
from inspect import getsource
from random import Random
from secrets import token_hex
from typing import get_args
from unittest.mock import Mock
from urllib.parse import quote, urlencode

import msgpack
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec import inspect as shapes
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed

from protocol import frames, requests
from protocol.errors import Code
from server.app import create_app
from server.reports import report_page
from server.routes.api.replays import ReplayQuery
from server.settings import ServerSettings
from tests.support.clients import PASSWORD, Phone, refusal
from tests.support.servers import ADMIN_TOKEN, TIMEOUT_SECONDS, Server

TRIES = int(os.environ.get("TABLESIDE_NONSENSE_TRIES", 25))
"""For each route or type of frame, and each caller."""

REFUSALS = set(Code) - {Code.INTERNAL, Code.UNAVAILABLE, Code.GAME_FAULT}
CALLERS = ["nobody", "guest", "admin"]

ODD_TEXTS = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\r\nx: y",
        "\u200b",
        "\u202e",
        "\ufeff",
        "żółw",
        "İß",
        "👩‍👧",
        "²",
        "٣",
    ),
    *(".", "..", "../..", "/", "//", "\\", ":", "::", "%", "%zz", "?", "#", "[", "]", "[::", "@"),
    *("[:]", "[1]", "[::1]:99999", "a:b", "\ue000", "\uffff", "℀", "\u0301" * 30),
    *(
        "{x}",
        "{{7*7}}",
        "%s",
        "<b>",
        '"',
        "'",
        ";",
        "=",
        "*",
        "null",
        "true",
        "nan",
        "inf",
        "1e999",
    ),
    *("0", "1", "-1", "1.5", "9" * 20, "9" * 5000, "x" * 129, "x" * 5000, "\ud800"),
]
ODD_VALUES = [None, True, False, 0, 1, 2, -1, 31, 2**31, 2**53 - 1, -(2**53), 2**63, 0.5, 1e308]
ODD_VALUES += [float("nan"), float("inf"), [], {}, [[]], [None], {"": {}}]
HEADERS = [
    *("accept", "accept-encoding", "accept-language", "authorization", "content-type", "cookie"),
    *("forwarded", "host", "if-modified-since", "if-none-match", "if-range", "origin", "range"),
    *("referer", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"),
]
HEADER_STARTS = ["", "", "Bearer ", "bytes=", "bytes=0-", "http://", "127.0.0.1:", "[", "en;q="]
HEADER_STARTS += ["tableside_guest=", "tableside_account=", 'tableside_guest="\\']

BODIES = [x for x in vars(requests).values() if isinstance(x, type) and Struct in x.__mro__[1:]]
ROUTES = {
    f"{method} {route.path}": (method, route)
    for route in create_app(ServerSettings(data=""), worker=Mock()).routes
    if not isinstance(route, WebSocketRoute)
    for method in sorted(getattr(route, "methods", {"GET"}) - {"HEAD"})
}


class UnlimitedServer(Server):
    """Limits would turn most nonsense away unread, and real password hashes would make it slow."""

    command = (
        sys.executable,
        "-c",
        "from argon2 import PasswordHasher\n"
        "from rooms.people.rate_limits import RateLimit\n"
        "from server.http import passwords\n"
        "from server.cli import main\n"
        "RateLimit.spend = lambda limit, restored_at, now, tries=1: now\n"
        "passwords._hasher = PasswordHasher(1, 8, 1)\n"
        "main()",
    )


def sign_up(organizer):
    name = token_hex(8)
    response = organizer.http.post("/sign-up", data={"name": name, "password": PASSWORD})
    (person,) = organizer.api("GET", f"/people?name={name}")
    return person | {"token": response.cookies["tableside_account"]}


class Room:
    """An event with a finished match, a running one and a lobby, and nonsense that names them."""

    def __init__(self, organizer, chance):
        self.server, self.chance = organizer.server, chance
        organizer.http.headers["authorization"] = f"Bearer {ADMIN_TOKEN}"
        admin, other = sign_up(organizer), sign_up(organizer)
        organizer.api("PUT", f"/people/{admin['id']}/admin")
        organizer.api("POST", "/games/liars-dice/members", name=admin["name"])
        link = organizer.api("POST", f"/people/{other['id']}/reset-link")["url"]
        organizer.http.headers["authorization"] = f"Bearer {admin['token']}"
        event = organizer.open_event("liars-dice", 2, 2)
        table = event["tables"][0]["code"]

        def sit(token=None):
            path, body = f"/api/tables/{table}/seat", {"name": "Ada", "someone_else": not token}
            headers = {"authorization": f"Bearer {token}"} if token else {}
            return organizer.http.post(path, json=body, headers=headers).raise_for_status().json()

        guest, finished = sit()["token"], sit()["group"]
        organizer.steer("POST", f"/groups/{finished}/end")
        groups = [finished, sit(guest)["group"], sit()["group"], sit()["group"]]
        summary = organizer.event()["tables"][0]
        players = [s["player"] for g in summary["playing"] + summary["waiting"] for s in g["seats"]]
        handover = organizer.api("POST", f"/groups/{groups[-1]}/seat-code", player=players[-1])
        self.tokens = {"nobody": None, "guest": guest, "admin": admin["token"]}
        self.real = {
            "event": [event["code"]],
            "table": [table],
            "seat": [handover["code"]],
            "group": groups,
            "player": [*players, other["id"]],
            "key": [link.rpartition("/")[2]],
            "game": ["liars-dice", "four-in-a-row"],
            "version": [event["version"]],
            "number": ["1", "2"],
            "format": ["png", "svg"],
            "path": ["icon.svg", "js/socket.js", "js"],
            "name": ["Ada", admin["name"], other["name"]],
            "password": [PASSWORD],
            "move": ["liar", {"count": 1, "face": 2}],
            "topic": [f"group:{group}" for group in groups]
            + [f"table:{table}", f"event:{event['code']}", f"projector:{event['code']}"],
        }

    def often(self, share=0.8):
        return self.chance.random() < share

    def odd_text(self):
        real = str(self.chance.choice(self.chance.choice(list(self.real.values()))))
        odd = self.chance.choice(ODD_TEXTS)
        return self.chance.choice([odd, odd, odd, real, real + odd, f"{real}:{odd}"])

    def odd_value(self):
        return self.odd_text() if self.often(0.5) else self.chance.choice(ODD_VALUES)

    def named(self, name, share=0.8):
        real = self.real.get(name)
        return self.chance.choice(real) if real and self.often(share) else self.odd_text()

    def fields(self, shape):
        """Mostly of the right types, or it would never get past the first check."""
        return {
            field.name: self._value(field.name, field.type) if self.often(0.9) else self.odd_value()
            for field in shapes.type_info(shape).fields
            if self.often(0.97 if field.required else 0.4)
        }

    def _value(self, name, shape):
        match shape:
            case shapes.UnionType():
                return self._value(name, self.chance.choice(shape.types))
            case shapes.LiteralType():
                return self.chance.choice(shape.values)
            case shapes.IntType():
                return self.chance.choice([0, 1, 1, 1, 2, 2, 2, 3, 10, -1, 2**53 - 1])
            case shapes.BoolType():
                return self.often(0.5)
            case shapes.NoneType():
                return None
            case shapes.StrType():
                return self.chance.randbytes(8).hex() if name == "id" else self.named(name)
        return self.named(name) if self.often(0.5) else self.odd_value()

    def request(self, method, route, caller):
        """As bytes, since an HTTP library would refuse to send much of it."""
        headers = {"host": f"127.0.0.1:{self.server.port}"}
        if token := self.tokens[caller]:
            bearer = {"authorization": f"Bearer {token}"}
            headers |= bearer if self.often(0.5) else {"cookie": f"tableside_guest={token}"}
        while self.often(0.3):
            odd = self.chance.choice(HEADER_STARTS) + self.odd_text()
            headers[self.chance.choice(HEADERS)] = re.sub(r"[\0\r\n]", "", odd)
        body = b"" if method == "GET" else self._body(route)
        lines = [f"{method} {self._path(route)}{self._query()} HTTP/1.1"]
        lines += [f"{k}: {v}" for k, v in (headers | {"content-length": len(body)}).items()]
        return "\r\n".join([*lines, "", ""]).encode(errors="surrogatepass") + body

    def _path(self, route):
        def fill(slot):
            name = slot[2]
            if name == "code":
                name = {"e": "event", "t": "table", "s": "seat"}.get(slot[1][0], name)
            return slot[1] + quote(self.named(name, 0.7), safe="", errors="surrogatepass")

        path = f"{route.path}/{{path}}" if isinstance(route, Mount) else route.path
        return re.sub(r"(\w+[/.])\{(\w+)[^}]*\}", fill, path)

    def _query(self):
        if self.often(0.5):
            return ""
        fields = self.fields(report_page.Filters) | self.fields(ReplayQuery)
        fields |= {name: self.odd_text() for name in ("code", "key", "name", "next")}
        return "?" + urlencode(fields, errors="surrogatepass")

    def _body(self, route):
        if not self.often(0.9):
            return self.chance.randbytes(self.chance.randrange(40))
        source = getsource(route.endpoint)
        fitting = [shape for shape in BODIES if f"requests.{shape.__name__}" in source]
        if route.path.startswith("/api/"):
            return json.dumps(self.fields(self.chance.choice(fitting or BODIES))).encode()
        fields = {name: self.named("password", 0.5) for name in ("password", "current_password")}
        fields |= self.fields(requests.OpenEvent)
        return urlencode(fields, errors="surrogatepass").encode()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """Its own, since nonsense from an admin can undo anything."""
    with UnlimitedServer(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(autouse=True)
def no_traceback(server):
    logged = len(server.log)
    yield
    assert "Traceback" not in server.log[logged:]


@pytest.fixture
def new_room(organizer, request):
    chance = Random(request.node.name)
    return lambda: Room(organizer, chance)


def exchange(server, request):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        connection.sendall(request)
        with closing(HTTPResponse(connection)) as response:
            response.begin()
            return response, response.read()


def assert_answered(phone, data):
    """With one reply, on a socket that goes on working."""
    phone.socket.send(data)
    reply = phone.receive_until(lambda frame: frame["type"] != "state")
    assert reply["type"] in ("ok", "pong") or reply["code"] in REFUSALS, data
    phone.send(type="ping")
    assert phone.receive_until(lambda frame: frame["type"] == "pong")
    return reply


@pytest.mark.parametrize(("method", "route"), ROUTES.values(), ids=ROUTES)
def test_nonsense_on_a_route(server, new_room, method, route):
    room = new_room()
    for caller in CALLERS:
        for _ in range(TRIES):
            request = room.request(method, route, caller)
            response, body = exchange(server, request)
            assert response.status < 500, request
            if response.status >= 400 and response.headers["content-type"] == "application/json":
                assert json.loads(body)["code"] in REFUSALS, request
            # What was deleted, or a sign-in that has ended, would only be refused from here on.
            spent = method == "DELETE" or (method == "POST" and "set-cookie" in response.headers)
            if spent and response.status < 400 and room.often(0.3):
                room = new_room()


def test_a_host_too_long_for_a_qr_code_is_refused(organizer):
    assert organizer.http.get("/check/qr.svg", headers={"host": "x" * 5000}).status_code == 400


def test_a_number_too_long_to_read_is_not_found(organizer):
    organizer.open_event()
    assert refusal(organizer.steer, "DELETE", f"/tables/{'9' * 5000}").code == "not_found"


@pytest.mark.parametrize("caller", CALLERS)
@pytest.mark.parametrize("shape", get_args(frames.ClientFrame))
def test_nonsense_in_a_frame(server, new_room, shape, caller):
    room = new_room()
    phone = Phone(server, room.tokens[caller])
    for _ in range(TRIES):
        frame = {"type": shape.__struct_config__.tag, **room.fields(shape)}
        assert_answered(phone, msgpack.packb(frame, unicode_errors="surrogatepass"))


def spliced(valid):
    """Arbitrary bytes, alone or in the place of a part of something valid."""
    cut = st.integers(0, len(valid))
    splice = st.builds(lambda a, x, n: valid[:a] + x + valid[a + n :], cut, st.binary(), cut)
    return st.binary() | splice


on_one_server = settings(
    max_examples=4 * TRIES, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture
def phone(server):
    return Phone(server)


@on_one_server
@given(spliced(msgpack.packb({"type": "watch", "id": "1", "topic": "group:x"})) | st.text())
def test_arbitrary_bytes_in_a_frame(phone, data):
    assert_answered(phone, data)


@on_one_server
@given(spliced(b'{"name": "Games night", "game": "liars-dice", "seats": 9, "tables": 1}'))
def test_arbitrary_bytes_in_a_body(organizer, data):
    response = organizer.http.post("/api/events", content=data)
    assert response.status_code == 201 or response.json()["code"] in REFUSALS


UPGRADE = (
    b"GET /ws HTTP/1.1\r\nhost: x\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"sec-websocket-protocol: tableside.v1\r\n\r\n"
)


@on_one_server
@given(spliced(b"POST /api/events?x=1 HTTP/1.1\r\ncontent-length: 2\r\n\r\n{}") | spliced(UPGRADE))
@example(UPGRADE.replace(b"/ws", b"/static/icon.svg"))
@example(UPGRADE.replace(b"/ws", b"/nowhere"))
@example(UPGRADE.replace(b"tableside.v1", b"\xff, ,"))
def test_arbitrary_bytes_on_the_port(server, data):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        connection.sendall(data)
        # Otherwise the server would rightly wait for the rest of an unfinished request.
        connection.shutdown(socket.SHUT_WR)
        assert not connection.recv(4096).startswith(b"HTTP/1.1 5")


@on_one_server
@given(st.binary(min_size=1))
@example(b"\x81\x81\0\0\0\0\xff")
def test_arbitrary_bytes_in_the_place_of_a_frame(phone, data):
    with phone.connect() as websocket:
        websocket.socket.sendall(data)
        with suppress(OSError):
            websocket.socket.shutdown(socket.SHUT_WR)
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(lambda: websocket.recv(TIMEOUT_SECONDS), None))
    assert not closed.value.rcvd or closed.value.rcvd.code != 1011
