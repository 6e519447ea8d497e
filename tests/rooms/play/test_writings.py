"""Striking a text from the screens, and erasing it from the store."""

from functools import partial

import pytest

from protocol.codec import encode
from protocol.errors import Code
from rooms import erasing
from rooms.events import lifecycle, organizer_actions
from rooms.playtest import history
from rooms.records import JOBS, Player, Writings
from tests.support.room_games import Riddle, begun
from tests.support.world import STRANGER, plain, refused

SIZES = [3, 20]


def stored(world):
    return encode([list(world.records.values()), world.logs])


def on_screens(world, people, group):
    return encode([world.see(person, group) for person in [*people, STRANGER]])


@pytest.mark.parametrize("size", SIZES)
def test_a_struck_text_stays_off_every_screen(world, size):
    people, event, group = begun(world, Riddle, size)
    world.move(people[0], group, {"guess": "a rude word"})
    world.move(people[1], group, {"guess": "a river"})
    world.wait(1)
    rude = plain(world.see(people[2], group).view)[0]["text"]

    world.organize(event, organizer_actions.strike_text, group.id, rude["id"])

    assert world.heard(group) == ["struck"]
    for _ in range(2):
        assert b"rude" not in on_screens(world, people, group)
        assert b"a river" in on_screens(world, people, group)
        world.move(people[2], group, "pass")
        world.wait(1 if world.see(people[2], group).turn else 20)


def test_only_a_text_of_this_match_can_be_struck(world):
    _, event, group = begun(world, Riddle, 2)
    with refused(Code.NOT_FOUND):
        world.organize(event, organizer_actions.strike_text, group.id, "nothing")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seconds", [0, 60])
def test_erasing_a_player_takes_their_texts_out_of_the_store(world, size, seconds):
    people, _, group = begun(world, Riddle, size)
    world.move(people[0], group, {"guess": "my address"})
    world.move(people[1], group, {"guess": "a river"})
    world.wait_with(people, group, seconds)

    world.run(erasing.begin, world.reading().get(Player, people[0].id))
    world.run(erasing.from_groups, people[0].id, [group.id])

    assert b"my address" not in stored(world)
    assert b"a river" in stored(world)


class Forgetful(Riddle):
    """It announces nothing, and shows only the latest guess."""

    def play(self, seat, move, step):
        self.guesses = [move["guess"]]


@pytest.mark.parametrize("size", SIZES)
def test_pruning_keeps_only_the_texts_on_show_and_those_can_still_be_erased(world, size):
    people, _, group = begun(world, Forgetful, size)
    world.move(people[0], group, {"guess": "long gone"})
    world.move(people[1], group, {"guess": "a river"})
    world.wait_with(people, group, 60)

    world.run(partial(history.prune, dry_run=False), [group.id], world.now)

    assert b"long gone" not in stored(world)
    assert b"a river" in on_screens(world, people, group)
    world.run(erasing.from_groups, people[1].id, [group.id])
    assert b"a river" not in stored(world)


def test_a_match_that_outlives_its_event_loses_its_texts_when_it_is_settled(world):
    people, event, group = begun(world, Riddle, 2)
    world.move(people[0], group, {"guess": "a river"})
    world.organize(event, lifecycle.delete_event)
    assert JOBS in world.fresh(event).index_entries()
    world.wait_with(people, group, 60)
    assert b"a river" in on_screens(world, people, group)

    world.run(history.settle, dict(world.logs))

    assert b"a river" not in stored(world)
    assert world.all(Writings) == []
