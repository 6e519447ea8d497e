"""Trying a version in every seat: who may, what they are sent, and that nothing is kept."""

import re

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.workspace.trial_socket import COMMANDS
from tests.games.toys import marked_place, write_toy
from tests.support.clients import Organizer, Phone
from tests.support.sandboxes import needs_sandbox
from tests.support.servers import TIMEOUT_SECONDS, Server
from tests.support.uploads import ROWS, upload


class Trial:
    def __init__(self, phone, game, version, **options):
        self.socket = phone.connect(None, f"{page_of(game, version)}/ws", **options)
        self.shown = self.receive()

    def receive(self):
        return msgpack.unpackb(self.socket.recv(TIMEOUT_SECONDS))

    def ask(self, type, **fields):
        """The reply, or the frame that ends the trial."""
        self.socket.send(msgpack.packb({"type": type, **fields}))
        while (frame := self.receive())["type"] == "update":
            self.shown = frame
        return frame


def page_of(game, version):
    return f"/games/{game}/versions/{version}/try"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--code-from", "accounts") as server:
        yield server


@pytest.fixture
def designer(server, request):
    return Phone(server).sign_up(request.node.name[5:24])


def upload_toy(designer, folder, *changes):
    files = {path.name: path.read_bytes() for path in write_toy(folder, *changes).iterdir()}
    return upload(designer, files, kind="code")


def test_only_members_and_admins_try_a_game_and_only_its_own_versions(server, designer):
    deck, stranger = upload(designer), Phone(server).sign_up("Stranger")
    guest = Phone(server).sit(Organizer(server).open_table(), "Guest")
    own_game, _ = upload(stranger)
    for phone, asked, status, frame in [
        (Phone(server), deck, 303, "ended"),
        (guest, deck, 403, "ended"),
        (stranger, deck, 403, "ended"),
        (stranger, (own_game, deck[1]), 404, "ended"),
        (designer, deck, 200, "update"),
        (Organizer(server), deck, 200, "update"),
    ]:
        assert phone.http.get(page_of(*asked)).status_code == status
        assert Trial(phone, *asked).shown["type"] == frame
    with pytest.raises(InvalidStatus):
        Trial(designer, *deck, origin="http://other.test")


def test_a_game_from_a_folder_is_tried_by_its_members_alone(server, tmp_path):
    server.run("game", "add", str(write_toy(tmp_path / "toy")))
    member, admin = Phone(server).sign_up("Member"), Organizer(server)
    admin.api("POST", "/games/toy/members", name="Member")
    version = re.search(page_of("toy", r"(\w+)"), member.http.get("/games/toy").text)[1]
    assert Trial(member, "toy", version).shown["match"]["running"]
    assert Trial(admin, "toy", version).shown["type"] == "ended"


def test_a_takedown_ends_a_trial(server, designer):
    game, version = upload(designer)
    trial = Trial(designer, game, version)
    Organizer(server).api("POST", f"/games/{game}/takedown")
    assert trial.ask("deal", seats=2)["message"] == "An admin has taken this game down."
    with pytest.raises(ConnectionClosed):
        trial.receive()


def test_each_seat_is_sent_its_own_hand_and_nothing_of_the_code(designer):
    trial = Trial(designer, *upload(designer, setup='{"hand": 6, "most": 2}'))
    *hands, public, screen = map(repr, trial.shown["frames"].values())
    assert (len(hands), trial.shown["code"]) == (2, None)
    assert any(ROWS[1][2] in hand for hand in hands)
    assert ROWS[1][2] not in public + screen


def test_a_seat_plays_out_of_turn_and_undo_brings_back_every_view(designer):
    trial = Trial(designer, *upload(designer, setup='{"hand": 1}'))
    before = trial.shown["frames"]
    seat = max({0, 1, 2}.difference(trial.shown["match"]["acting"]))
    trial.ask("move", seat=seat, move=before[f"/seats/{seat}"]["moves"][0])
    assert trial.shown["match"]["played"] == 1
    trial.ask("undo")
    assert trial.shown["frames"] == before


def test_bad_commands_and_too_many_are_refused_and_the_trial_goes_on(designer):
    trial = Trial(designer, *upload(designer))
    assert "not valid" in trial.ask("deal", seats="many")["refusal"]
    trial.ask("deal", seats=200)
    trial.ask("show", seat=9, phone=9)
    trial.ask("move", seat=0, move="nonsense")
    assert (trial.shown["match"]["phones"], trial.shown["match"]["played"]) == ([0, 1, 2], 0)
    refusals = (trial.ask("nonsense")["refusal"] for _ in range(10 * COMMANDS.burst))
    assert any("Too many commands" in each for each in refusals)


@needs_sandbox
def test_a_match_played_to_its_end_leaves_the_report_as_it_was(designer, tmp_path):
    game, version = upload_toy(designer, tmp_path)

    def page():
        return re.sub(r'"now": [\d.]+', "", designer.http.get(f"/games/{game}").text)

    before = page()
    trial = Trial(designer, game, version)
    for seat in 0, 1, 0, 1:
        trial.ask("move", seat=seat, move="a")
    assert trial.shown["frames"]["/public"]["phase"] == "finished"
    assert page() == before


@needs_sandbox
def test_code_runs_in_the_sandbox_and_its_fault_is_shown_at_its_line(designer, tmp_path):
    changes = (
        "def bot(self, seat, *_): return 'a'",
        f"def then(self, seat, move, _): move == 'b' and os.listdir({str(tmp_path)!r})  # here",
    )
    trial = Trial(designer, *upload_toy(designer, tmp_path, *changes))
    trial.ask("move", seat=0, move="b")
    fault = trial.shown["fault"]
    assert (fault["place"], fault["cause"][:15]) == (marked_place(tmp_path), "PermissionError")
    assert dict(fault["source"])[fault["line"]].endswith("# here")
    trial.ask("undo")
    trial.ask("move", seat=0, move="a")
    assert (trial.shown["fault"], trial.shown["match"]["played"]) == (None, 1)
