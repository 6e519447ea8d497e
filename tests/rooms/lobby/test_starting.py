import pytest

from protocol import frames
from rooms.events import table_games
from tests.support.world import STRANGER, Relay, refused


@pytest.mark.parametrize(
    ("start", "phase"), [("auto", "playing"), ("player", "waiting"), ("organizer", "waiting")]
)
def test_a_full_group_starts_by_itself_only_under_auto(world, start, phase):
    _, group = world.crowd(world.open_event(start=start), 4)
    assert group.phase == phase


@pytest.mark.parametrize("start", ["auto", "player"])
def test_a_seated_player_may_start_a_ready_group(world, start):
    (_, second), group = world.crowd(world.open_event(start=start), 2)
    world.send(second, frames.Start, group)
    assert world.heard(group) == ["started"]
    assert world.see(second, group).phase == "playing"


def test_a_player_may_not_start_under_organizer(world):
    (first, *_), group = world.crowd(world.open_event(start="organizer"), 4)
    with refused("forbidden"):
        world.send(first, frames.Start, group)


@pytest.mark.parametrize("start", ["auto", "player", "organizer"])
def test_the_organizer_may_start_a_ready_group_under_every_rule(world, start):
    _, group = world.crowd(world.open_event(start=start), 2)
    world.send(world.organizer, frames.Start, group)
    assert world.fresh(group).phase == "playing"


def test_nobody_else_may_start_a_group(world):
    _, group = world.crowd(world.open_event(), 2)
    with refused("forbidden"):
        world.send(world.account(), frames.Start, group)
    with refused("sign_in_required"):
        world.send(STRANGER, frames.Start, group)


@pytest.mark.parametrize("size", [1, 3])
def test_counts_can_have_holes(world, size):
    (first, *_), group = world.crowd(world.open_event(game="pairs"), size)
    for person in (first, world.organizer):
        with refused("not_ready"):
            world.send(person, frames.Start, group)


def test_a_group_starts_once(world):
    (first, second), group = world.crowd(world.open_event(), 2)
    world.send(first, frames.Start, group)
    with refused("not_ready"):
        world.send(second, frames.Start, group)


def test_a_game_that_fails_to_set_up_leaves_its_group_seated_and_marked(world):
    event = world.open_event(game="broken", seats=2)
    (first, second), group = world.crowd(event, 2)
    assert world.waiting(event) == [[first.id, second.id]]
    assert world.see(first, group).faulted
    with refused("game_fault"):
        world.send(first, frames.Start, group)


def test_an_update_to_a_mended_game_starts_the_groups_that_it_failed(world):
    event = world.open_event(game="broken", seats=2)
    (first, _), group = world.crowd(event, 2)
    world.publish("broken", (2,), Relay)
    world.organize(event, table_games.update_versions)
    state = world.see(first, group)
    assert (state.phase, state.faulted) == ("playing", False)
