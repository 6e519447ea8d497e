"""`tableside.v2` against `tableside.v1`. Each `Screen` has a socket of both, and compares them."""

from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import patch

import msgpack
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from protocol import frames
from protocol.errors import Refusal
from protocol.patches import FrameReader, make_patch
from protocol.requests import MovePlayer
from rooms.events import organizer_actions
from rooms.people import accounts, administration
from rooms.records import Group, Player
from server.realtime import updates
from server.realtime.outbox import Outbox
from tests.rooms.screens import Screens
from tests.support.clients import Phone
from tests.support.world import STRANGER, World

V2 = "tableside.v2"


def kinds(sent):
    return [msgpack.unpackb(data)["type"] for data in sent]


class Room:
    """People who all watch both tables' first groups, and change what they are to them."""

    def __init__(self, world, screens):
        self.world, self.screens = world, screens
        self.event = world.open_event(seats=3)
        self.groups = [world.crowd(self.event, 1, table) for table in (1, 2)]
        self.people = [world.account(name) for name in ("Ann", "Bea", "Cy")]
        self.people += [*(guests[0] for guests, _ in self.groups), world.organizer, STRANGER]
        self.topics = [group.key for _, group in self.groups]
        self.topics += [self.event.key, f"screen:{self.groups[0][1].id}"]
        for person in self.people:
            for number in range(len(self.topics)):
                with suppress(Refusal):
                    self.watch(person, number)

    def watch(self, person, number):
        self.screens.watch(person, self.topics[number])

    def unwatch(self, person, number):
        if (person, self.topics[number]) in self.screens.watches:
            self.screens.unwatch(person, self.topics[number])

    def sit(self, person, number):
        self.world.sit(person, self.event, 1 + number // 3)

    def leave(self, person, number):
        self.world.send(person, frames.Leave, self.groups[number % 2][1])

    def move_to_a_table(self, person, number):
        asked = MovePlayer(person.id or "", table=1 + number % 2)
        self.world.organize(self.event, organizer_actions.move_player, asked)

    def sign_out(self, person, number):
        self.world.run(accounts.sign_out, self.people[number].credentials)

    def change_admin(self, person, number):
        player = self.world.reading().get(Player, self.people[number % 3].id)
        self.world.run(lambda d: administration.set_admin(d, player, admin=not player.admin))

    def play(self, person, number):
        for group in self.world.all(Group):
            for mover in self.people:
                if mover.id in group.players and self.world.see(mover, group).turn is not None:
                    return self.world.move(mover, group, "pass")
        return self.sit(person, 0)

    def stall(self, person, number):
        self.screens.of(person).stall()

    def read_on(self, person, number):
        self.screens.of(person).read_on()


ACTIONS = [Room.watch, Room.unwatch, Room.sit, Room.leave, Room.move_to_a_table, Room.sign_out]
ACTIONS += [Room.change_admin, Room.stall, Room.stall, Room.read_on, *[Room.play] * 5]
steps = st.tuples(st.sampled_from(ACTIONS), st.integers(0, 6), st.integers(0, 3), st.booleans())
QUICK = settings(
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    phases=[Phase.generate],
    report_multiple_bugs=False,
)


def run_rooms():
    """How many frames of each type the second version was sent."""
    sent = Counter()

    # At the second size, a group's frames are now small and now large.
    @QUICK
    @given(st.lists(steps, min_size=25, max_size=40), st.sampled_from([0, 560]))
    def run(steps, worth_a_patch):
        world = World()
        with Screens(world, worth_a_patch) as screens:
            room = Room(world, screens)
            for action, who, number, settle in steps:
                with suppress(Refusal):
                    action(room, room.people[who], number)
                if settle:
                    screens.check()
            for person in room.people:
                screens.of(person).read_on()
            screens.check()
            for person in room.people:
                sent.update(kinds(screens.of(person).v2.sent))

    run()
    return sent


def test_both_versions_give_the_same_frames_and_no_patch_rests_on_anothers_view():
    sent = run_rooms()
    assert min(sent["patch"], sent["state"]) > 1000


def test_an_outbox_that_patches_whatever_the_socket_had_before_is_caught(monkeypatch):
    show = Outbox.show

    def trusting(outbox, topic, frame, update):
        if update and update.before and topic in outbox._bases:
            outbox._bases[topic] = update.before
        show(outbox, topic, frame, update)

    monkeypatch.setattr(Outbox, "show", trusting)
    with pytest.raises(AssertionError, match=r"a foreign patch|the versions disagree"):
        run_rooms()


def test_a_patch_is_made_once_for_an_audience_and_not_at_all_for_nobody():
    world = World()
    people, group = world.crowd(world.open_event(seats=2), 2)
    counting = patch.object(updates, "make_patch", wraps=updates.make_patch)
    with Screens(world) as screens, counting as made:
        spectators = [screens.watch(world.guest(), group.key) for _ in range(5)]
        screens.watch(people[0], group.key).stall()
        screens.check()
        mover = next(person for person in people if world.see(person, group).turn is not None)
        world.move(mover, group, "pass")
        screens.check()
    assert [kinds(each.v2.sent) for each in spectators] == [["state", "patch"]] * 5
    assert made.call_count == 1


@pytest.mark.parametrize("shift", [-10_000, 0, 10_000])
def test_a_small_change_to_a_frame_far_past_the_reach_of_lz4_is_a_small_patch(shift):
    rows = [Random(number).randbytes(100) for number in range(3000)]
    changed = [bytes(shift), *rows] if shift >= 0 else rows[-shift // 100 :]
    before, frame = (
        msgpack.packb({"type": "state", "topic": "t", "state": state}) for state in (rows, changed)
    )
    reader, sent = FrameReader(), make_patch("t", before, frame)
    reader.read(before)
    assert reader.read(sent)["state"] == changed
    assert len(sent) < len(frame) / 10


@pytest.fixture
def ferries(server, organizer):
    """Two phones of the second version, at the start of Ferry Lines."""
    table = organizer.open_table("ferry-lines")
    phones = [Phone(server, version=V2).sit(table, name) for name in ("Ada", "Ben")]
    for phone in phones:
        phone.wait_for(lambda state: state["phase"] == "playing")
    return sorted(phones, key=lambda phone: not phone.wait_for()["moves"])


def test_a_move_in_ferry_lines_takes_under_a_quarter_of_the_bytes(server, ferries):
    new, other = ferries
    old = Phone(server, new.token)
    old.watch(topic := f"group:{new.group}")
    new.frames, old.frames = [], []
    for _ in range(6):
        state = new.move()
        old.wait_for(state.__eq__, topic)
        other.move()
    old.wait_for(new.wait_for(lambda state: state["moves"]).__eq__, topic)
    assert set(kinds(old.frames)) == {"state"}
    assert new.snapshots()[-12:] == old.snapshots(topic)[-12:]
    assert 4 * sum(map(len, new.frames)) < sum(map(len, old.frames))


def test_watching_again_brings_a_whole_snapshot_and_patches_go_on_from_it(ferries):
    mover, other = ferries
    other.frames = []
    other.refresh()
    mover.move()
    other.wait_for(lambda state: state["moves"])
    assert kinds(other.frames) == ["ok", "state", "patch"]


def test_a_small_snapshot_is_sent_whole(server, organizer):
    table, phone = organizer.open_table("liars-dice", 4), Phone(server, version=V2)
    phone.sit(table, "Ada")
    Phone(server).sit(table, "Ben")
    phone.wait_for(lambda state: len(state["seats"]) == 2)
    assert kinds(phone.frames) == ["ok", "state", "state"]
