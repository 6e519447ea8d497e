"""Through a real server, so these also fail if uvicorn's connection comes to work differently."""

import socket
from contextlib import suppress
from http.client import HTTPResponse

import pytest

from server.http.transport.connections import MAX_HEAD_BYTES, MAX_HEAD_VALUES, MAX_URL_BYTES
from server.realtime.shares import MAX_HELD_BYTES
from tests.support.clients import Phone
from tests.support.operations import altered
from tests.support.servers import ADMIN_TOKEN, TIMEOUT_SECONDS, Server, wait_until

GET = b"GET /api/time HTTP/1.1\r\nHost: venue.test\r\n"
POST = b"POST /api/matches HTTP/1.1\r\nHost: venue.test\r\n"

HURRIED = """
from server.http.transport import connections as c
c.REQUEST_SECONDS = c.UNREAD_REPLY_SECONDS = c.KEEP_ALIVE_SECONDS = 0.5
c.CHECK_SECONDS = 0.05
"""
SMALL = """
from server.http.transport import connections as c
from server.realtime import shares as s
s.MAX_CONNECTIONS, c.CROWD, c.KEEP_ALIVE_SECONDS_IN_CROWD = 5, 2, 0.1
"""


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    with altered(Server(tmp_path_factory.mktemp("hurried")), HURRIED) as server:
        yield server
    assert server.log == ""


def send(server, data):
    client = socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS)
    with suppress(ConnectionError):
        client.sendall(data)
    return server.clients.enter_context(client)


def status(client):
    """Of the next reply, or None if the connection ends first."""
    with suppress(ConnectionError), HTTPResponse(client) as reply:
        reply.begin()
        reply.read()
        return reply.status


def until_closed(client):
    received = b""
    with suppress(ConnectionError):
        while data := client.recv(2**16):
            received += data
    return received


HEADS = {
    "a large cookie": (GET + b"Cookie: a=" + b"b" * (MAX_HEAD_BYTES - 100), 200),
    "a larger one": (GET + b"Cookie: a=" + b"b" * (MAX_HEAD_BYTES + 4096), 431),
    "many headers": (GET + b"a:b\r\n" * MAX_HEAD_VALUES + b"a:b", 431),
    "many cookies": (GET + b"Cookie: " + b"a=b;" * MAX_HEAD_VALUES, 431),
    "many languages": (GET + b"Accept-Language: " + b"a," * MAX_HEAD_VALUES, 431),
    "many fields": (b"GET /?" + b"a=b&" * (MAX_HEAD_VALUES + 1) + b" HTTP/1.1", 431),
    "a long address": (b"GET /" + b"a" * MAX_URL_BYTES + b" HTTP/1.1", 431),
}


@pytest.mark.parametrize(("head", "expected"), HEADS.values(), ids=HEADS)
def test_a_head_has_limits(server, head, expected):
    assert status(send(server, head + b"\r\n\r\n")) == expected


@pytest.mark.parametrize("before", [GET, POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\n"])
def test_an_endless_header_or_trailer_is_cut_off(server, before):
    with pytest.raises(ConnectionError):
        send(server, before + b"a: ").sendall(b"b" * 20_000_000)


UNFINISHED = {
    "nothing": (b"", 0),
    "half a head": (GET, 0),
    "half a body": (POST + b"Content-Length: 9\r\n\r\n{", 0),
    "half of the second": (GET + b"\r\n" + GET, 1),
    "a body that nobody reads": (GET + b"Content-Length: 9\r\n\r\n{", 1),
}


@pytest.mark.parametrize(("data", "replies"), UNFINISHED.values(), ids=UNFINISHED)
def test_an_unfinished_request_is_closed(hurried, data, replies):
    assert until_closed(send(hurried, data)).count(b"200 OK") == replies


def test_blank_lines_do_not_keep_a_connection_open(hurried):
    client = send(hurried, GET + b"\r\n")
    assert status(client) == 200
    client.sendall(b"\r\n")
    assert until_closed(client) == b""


def test_a_client_that_reads_no_replies_is_dropped(hurried):
    client = send(hurried, b"GET /static/css/controls.css HTTP/1.1\r\n\r\n" * 3000)

    def was_dropped():
        try:
            client.send(b"\r\n")
        except ConnectionError:
            return True

    wait_until(was_dropped)


def test_pipelined_requests_are_all_answered(server):
    client = send(server, (GET + b"\r\n") * 300 + GET + b"Connection: close\r\n\r\n")
    assert until_closed(client).count(b"200 OK") == 301


def test_one_address_can_leave_only_so_many_bodies_unfinished(server):
    size, admin = 2_000_000, f"Authorization: Bearer {ADMIN_TOKEN}\r\n".encode()
    head = POST + admin + b"Content-Length: %d\r\n\r\n" % (size + 1)
    clients = [send(server, head + b" " * size) for _ in range(MAX_HELD_BYTES // size + 2)]
    for client in clients:
        client.setblocking(False)

    def is_turned_away(client):
        try:
            return client.recv(12) in (b"", b"HTTP/1.1 429")
        except BlockingIOError:
            return False
        except ConnectionError:
            return True

    wait_until(lambda: any(map(is_turned_away, clients)))
    assert Phone(server).api("GET", "/games")


def test_an_address_has_only_so_many_connections_and_in_a_crowd_idle_ones_go(tmp_path):
    with altered(Server(tmp_path), SMALL) as server:
        silent = [send(server, b"") for _ in range(5)]
        assert status(send(server, GET + b"\r\n")) is None
        for client in silent[:2]:
            client.close()
        wait_until(lambda: b"200 OK" in until_closed(send(server, GET + b"\r\n")))


def test_a_trusted_proxy_has_any_number(tmp_path):
    with altered(Server(tmp_path, "--trusted-proxy", "127.0.0.1"), SMALL) as server:
        assert [status(send(server, GET + b"\r\n")) for _ in range(10)] == [200] * 10
