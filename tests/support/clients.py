"""Clients that know only what the docs say: JSON over HTTP, and msgpack over the socket.

They are closed when their server stops.
"""

from functools import cached_property
from secrets import token_hex

import httpx2
import lz4.block
import msgpack
import pytest
from websockets.sync.client import connect

from tests.support.servers import ADMIN_TOKEN, TIMEOUT_SECONDS

PASSWORD = "correct horse battery"


class Refused(Exception):
    def __init__(self, code, message, status=None):
        super().__init__(f"{code}: {message}")
        self.code, self.message, self.status = code, message, status


class Phone:
    """Nobody at first. It keeps its cookies, so sitting or signing in makes it somebody."""

    def __init__(self, server, token=None, version="tableside.v1"):
        self.server = server
        self.version = version
        self.headers = {"authorization": f"Bearer {token}"} if token else {}
        # Plain http: loading the certificates would be most of the cost of a phone.
        self.http = server.clients.enter_context(
            httpx2.Client(
                base_url=server.url,
                headers=self.headers,
                timeout=TIMEOUT_SECONDS,
                trust_env=False,
                verify=False,
            )
        )
        self.token = token
        self.group = None
        self.frames = []
        """Every frame received, as it came."""
        self._latest = {}
        self._snapshots = {}

    def api(self, method, path, **body):
        """The reply's JSON. A refusal is raised."""
        response = self.http.request(method, f"/api{path}", json=body or None)
        if response.is_error:
            raise Refused(**response.json(), status=response.status_code)
        return response.json() if response.content else None

    def sign_up(self, name, path="/sign-up"):
        response = self.http.post(path, data={"name": name, "password": PASSWORD})
        assert response.status_code == 303, response.text
        return self

    def sit(self, table, name=None, **fields):
        """Take a seat at the table with this code, and watch its group."""
        reply = self.api("POST", f"/tables/{table}/seat", name=name, **fields)
        self.group, self.token = reply["group"], reply["token"]
        self.hang_up()
        self.watch(f"group:{self.group}")
        return self

    def connect(self, subprotocols=("tableside.v1",), path="/ws", **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return self.server.clients.enter_context(
            connect(
                f"ws://127.0.0.1:{self.server.port}{path}",
                subprotocols=subprotocols,
                additional_headers={"cookie": cookies, **self.headers},
                open_timeout=TIMEOUT_SECONDS,
                max_queue=None,
                proxy=None,
                **options,
            )
        )

    @cached_property
    def socket(self):
        return self.connect([self.version])

    def hang_up(self):
        """The next frame goes over a new socket, which watches nothing."""
        if socket := vars(self).pop("socket", None):
            socket.close()
        self._snapshots = {}

    def send(self, **frame):
        self.socket.send(msgpack.packb(frame))

    def receive(self):
        self.frames.append(self.socket.recv(TIMEOUT_SECONDS))
        frame = msgpack.unpackb(data := self.frames[-1])
        if frame["type"] == "patch":
            before = self._latest[frame["topic"]]
            data = b"".join(
                lz4.block.decompress(packed, size, dict=before[start:end])
                for start, end, size, packed in frame["parts"]
            )
            frame = msgpack.unpackb(data)
        if frame["type"] == "state":
            self._latest[frame["topic"]] = data
            self._snapshots.setdefault(frame["topic"], []).append(frame)
        return frame

    def receive_until(self, condition):
        while not condition(frame := self.receive()):
            pass
        return frame

    def command(self, type, id=None, **fields):
        """Send a frame and wait for its `ok`. An `error` is raised."""
        id = id or token_hex(8)
        self.send(type=type, id=id, **fields)
        reply = self.receive_until(lambda frame: frame.get("id") == id)
        if reply["type"] == "error":
            raise Refused(reply["code"], reply["message"])

    def watch(self, topic):
        """The topic's first state."""
        self.command("watch", topic=topic)
        self._snapshots.pop(topic, None)
        return self.wait_for(topic=topic)

    def refresh(self):
        """Its group's state as it is now, whatever snapshots are still on their way."""
        return self.watch(f"group:{self.group}")

    def snapshots(self, topic=None):
        """The `state` frames of a topic so far. Here and below, the default is its own group."""
        return self._snapshots.setdefault(topic or f"group:{self.group}", [])

    def wait_for(self, condition=bool, topic=None):
        """The newest state, once it meets the condition."""
        snapshots = self.snapshots(topic)
        while not (snapshots and condition(snapshots[-1]["state"])):
            self.receive()
        return snapshots[-1]["state"]

    def wait_for_change(self, kind, topic=None):
        """The first frame that lists a change of this kind."""
        while True:
            for frame in self.snapshots(topic):
                if any(change["kind"] == kind for change in frame["changes"]):
                    return frame
            self.receive()

    def move(self, move=None):
        """Wait for its turn, play the move or the last legal one, and return the state after."""
        before = self.wait_for(lambda state: state["moves"])
        move = before["moves"][-1] if move is None else move
        self.command("move", group=self.group, turn=before["turn"], move=move)
        return self.wait_for(lambda state: state["turn"] != before["turn"])


class Organizer(Phone):
    """The holder of the admin token, or with `token=None` someone who has yet to sign in."""

    def __init__(self, server, token=ADMIN_TOKEN):
        super().__init__(server, token)
        self.code = None

    def promote(self, name, role):
        """A new account, which is made an `organizer` or an `admin`."""
        person = Organizer(self.server, None).sign_up(name)
        (found,) = self.api("GET", f"/people?name={name}")
        self.api("PUT", f"/people/{found['id']}/{role}")
        return person

    def open_event(self, game="four-in-a-row", seats=2, tables=1, name="Games night", **rules):
        """The event. The methods below steer the one that was opened last."""
        event = self.api(
            "POST", "/events", name=name, game=game, seats=seats, tables=tables, **rules
        )
        self.code = event["code"]
        return event

    def open_table(self, game="four-in-a-row", seats=2, **rules):
        """The code of a new event's only table."""
        return self.open_event(game, seats, **rules)["tables"][0]["code"]

    def steer(self, method, path="", **body):
        return self.api(method, f"/events/{self.code}{path}", **body)

    def event(self):
        return self.steer("GET")

    def change(self, **rules):
        return self.steer("PATCH", **rules)


def refusal(action, *arguments, **fields):
    """What an action that must be refused is refused with."""
    with pytest.raises(Refused) as caught:
        action(*arguments, **fields)
    return caught.value
