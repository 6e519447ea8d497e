"""Nothing that is sent to onlookers tells who acted at night.

One server plays Night Watch at several events in step, on a clock that stands still. All that is
public happens alike. The roles differ, and so do who taps and when. If an onlooker is sent the same
frames at the same moments in each, then no way of reading them can tell these nights apart.
A patch must follow from two of those frames, so that its size tells no more than they do.
"""

import re
import shutil
from itertools import product
from typing import NamedTuple

import msgpack
import pytest

from games.bundled.night_watch.game import FIRST_NIGHT_SECONDS, SUSPENSE_SECONDS
from games.runtime.folder import bundled
from protocol.frames import SUBPROTOCOLS, V2
from protocol.patches import FrameReader
from rooms.play.leases import LEASE_SECONDS
from rooms.play.timers import STALL_SECONDS
from server.realtime.updates import WORTH_A_PATCH_BYTES
from tests.support.clients import Organizer, Phone
from tests.support.clocked import ClockedServer
from tests.support.wires import read_own

SEATS = 8
TALK_SECONDS = 150
VILLAGER, VICTIM, DOZER = 0, 6, 7
"""The first two are islanders in every deal. The dozer's phone goes dark, and a bot stands in."""


class Night(NamedTuple):
    deal: str
    """The first letter of each seat's role."""
    taps: list[int | None]
    """Who taps at each moment."""


NIGHTS = [
    Night("isskwiii", [1, 2, VILLAGER, 3, 4, DOZER]),
    Night("iwiissik", [None, None, VILLAGER, None, None, 5]),
    Night("ikwsiiis", [3, 5, VILLAGER, 1, None, None]),
]

ID = r"'(?:id|player|code|projector_key)': '([^']+)'"

STACKED = """
ROLES = {"i": "islander", "s": "smuggler", "k": "keeper", "w": "watchman"}
NightWatch.deal = lambda seats, step: [ROLES[letter] for letter in step.options["deal"]]
"""
LONG_ENOUGH_FOR_PATCHES = f"""
from games.kit import Text
view, screen, tale = NightWatch.view, NightWatch.screen, Text("z" * {WORTH_A_PATCH_BYTES})
NightWatch.view = lambda game, seat: [*view(game, seat), tale]
NightWatch.screen = lambda game: [*screen(game), tale]
"""
UNTIMED = "NightWatch.wakes_at = lambda game: None if game.phase == 'night' else game.ends_at\n"
OPEN = "NightWatch.hides_acting = lambda game: False\n"


def add_night_watch(server, change):
    """The bundled game with a stacked deck, longer views, and this change."""
    folder = shutil.copytree(bundled()["night-watch"], server.directory / "stacked")
    with (folder / "game.py").open("a") as rules:
        rules.write(STACKED + LONG_ENOUGH_FOR_PATCHES + change)
    deals = ", ".join(f'{night.deal} = "{night.deal}"' for night in NIGHTS)
    option = f'label = "Deal"\nvalues = {{ {deals} }}\ndefault = "{NIGHTS[0].deal}"\n'
    manifest = (folder / "game.toml").read_text()
    manifest = re.sub("players = .*", f"players = [{SEATS}]", manifest)
    (folder / "game.toml").write_text(f"{manifest}[options.deal]\n{option}")
    server.run("game", "add", folder, "--channel", "published")


class Onlooker:
    """Keeps what one socket is sent, moment by moment."""

    def __init__(self, client, topic):
        self.client, self.topic = client, topic
        self.moments = []
        client.watch(topic)

    def wait_for(self, condition):
        self.client.wait_for(condition, self.topic)

    def note(self, change=None):
        """End a moment, once this public change has come, and whatever is ahead of a pong."""
        if change:
            self.client.wait_for_change(change, self.topic)
        self.client.send(type="ping")
        self.client.receive_until(lambda frame: frame["type"] == "pong")
        self.moments.append(self.client.frames[:-1])
        self.client.frames = []

    def transcript(self, ids):
        """Each frame's form, size and content, less the ids that any two events differ in."""
        (lobby, *moments), reader = self.moments, FrameReader()
        first_rev = max(reader.read(data).get("rev", 0) for data in lobby)

        def masked(data):
            raw = read_own(reader, data)
            frame = msgpack.unpackb(raw) | {"epoch": None, "id": None}
            if frame["type"] == "state":
                frame["rev"] -= first_rev
            text = re.sub(r"'deal': '\w+'", "", repr(frame))
            for number, id in enumerate(ids):
                text = text.replace(id, f"#{number}")
            return msgpack.unpackb(data)["type"], len(raw), text

        return [list(map(masked, frames)) for frames in moments]


class Island:
    """One of the events, with its players and onlookers."""

    def __init__(self, server, night):
        self.night, self.organizer = night, Organizer(server)
        rules = {"start": "organizer", "options": {"deal": night.deal}}
        table = self.organizer.open_table("stacked", SEATS, grace_seconds=STALL_SECONDS, **rules)
        self.phones = [Phone(server).sit(table, f"Player {seat}") for seat in range(SEATS)]
        self.group, code = self.phones[0].group, self.organizer.code
        key = self.organizer.steer("POST", "/projector-link")["projector_key"]
        watches = {
            "villager": (self.phones[VILLAGER].token, f"group:{self.group}"),
            "spectator": (None, f"group:{self.group}"),
            "organizer": (self.organizer.token, f"group:{self.group}"),
            "big screen": (None, f"screen:{self.group}:{key}"),
            "dashboard": (self.organizer.token, f"event:{code}"),
            "projector": (None, f"projector:{code}:{key}"),
        }
        self.onlookers = {
            (name, version): Onlooker(Phone(server, token, version), topic)
            for name, (token, topic) in watches.items()
            for version in SUBPROTOCOLS
        }
        # Ids, codes and keys: all that chance gave the event before any role was dealt.
        self.ids = re.findall(ID, repr(self.organizer.event()))
        self.awake = set(range(SEATS)) - {DOZER}

    def start(self):
        self.organizer.steer("POST", "/start")
        self.note("started")

    def note(self, change=None):
        for onlooker in self.onlookers.values():
            onlooker.note(change)

    def tap(self, seat):
        """The gang picks the victim, whom nobody guards."""
        bystander = 1 if seat == VILLAGER else VILLAGER
        self.phones[seat].move(VICTIM if self.night.deal[seat] == "s" else bystander)
        self.awake.discard(seat)

    def hold_clock(self, *, held):
        self.organizer.steer("POST" if held else "DELETE", f"/groups/{self.group}/hold")
        self.note("clock_held" if held else "clock_resumed")

    def wait_for_clock(self, seconds):
        """Until a countdown of this length has begun, and so a new phase."""
        for (name, _), onlooker in self.onlookers.items():
            if name == "dashboard":
                onlooker.wait_for(lambda state: state["tables"][0]["playing"][0]["clock"])
            elif name != "projector":
                onlooker.wait_for(lambda state: state.get("clock", {}).get("seconds") == seconds)
        self.note()


def play_the_nights(server, *, timed):
    islands = [Island(server, night) for night in NIGHTS]
    for island in islands:
        island.start()
        for seat in island.night.taps:
            if seat is not None:
                island.tap(seat)
            island.note()
        island.phones[DOZER].hang_up()
        if timed:
            island.hold_clock(held=True)

    # Long enough for a stall, whoever is waited for.
    for seconds, change in (LEASE_SECONDS, "away"), (STALL_SECONDS, "stood_in"):
        server.pass_time(seconds)
        for island in islands:
            island.note(change)

    # With a clock the night runs out. Without, it lasts until everyone has tapped.
    for island in islands:
        if timed:
            island.hold_clock(held=False)
        else:
            for seat in sorted(island.awake):
                island.tap(seat)
    for seconds, countdown in (
        (FIRST_NIGHT_SECONDS * timed, SUSPENSE_SECONDS),
        (SUSPENSE_SECONDS, TALK_SECONDS),
    ):
        server.pass_time(seconds)
        for island in islands:
            island.wait_for_clock(countdown)
    return islands


def those_who_can_tell(tmp_path, change=""):
    with ClockedServer(tmp_path) as server:
        add_night_watch(server, change)
        islands = play_the_nights(server, timed=UNTIMED not in change)
        assert all(each.phones[VILLAGER].refresh()["out"] == [VICTIM] for each in islands)
    heard = {
        name: [island.onlookers[name].transcript(island.ids) for island in islands]
        for name in islands[0].onlookers
    }
    for name in "villager", "spectator", "organizer", "big screen":
        night = heard[name, V2][0][:-2]
        assert "patch" in {form for moment in night for form, *_ in moment}
    return {name for name, (first, *others) in heard.items() if others != [first] * len(others)}


@pytest.mark.parametrize("change", ["", UNTIMED], ids=["as it is", "without a clock"])
def test_no_onlooker_can_tell_who_acted_at_night(tmp_path, change):
    assert those_who_can_tell(tmp_path, change) == set()


def test_onlookers_can_tell_in_a_twin_that_conceals_nothing(tmp_path):
    told = those_who_can_tell(tmp_path, UNTIMED + OPEN)
    names = "villager", "spectator", "organizer", "big screen", "dashboard"
    assert told >= set(product(names, SUBPROTOCOLS))
