import pytest

from rooms.events.demo import FOR_A_ROOM, SAMPLE, open_demo
from tests.support.world import Relay


@pytest.fixture
def demo(world):
    world.publish(SAMPLE.game, (2, 3, 4), Relay)
    return world.run(open_demo)


def test_bots_take_the_spare_seats_of_one_person(world, demo):
    (guest,), group = world.crowd(demo, 1)
    assert world.see(guest, group).lobby.waiting_for == "bots"
    world.wait(SAMPLE.bots_after_seconds)
    state = world.see(guest, group)
    assert (state.phase, [seat.bot for seat in state.seats]) == ("playing", [False] + [True] * 3)


def test_the_demo_is_what_anyone_would_get_with_its_settings(world, demo):
    stored = world.fresh(demo).settings()
    assert stored == SAMPLE.settings() == world.open_event(**SAMPLE.settings()).settings()


def test_the_next_start_uses_the_same_event_if_it_still_seats_people(world, demo):
    assert world.run(open_demo).id == demo.id
    world.change(demo, paused=True)
    assert world.run(open_demo).id != demo.id


def test_each_game_for_a_room_has_an_event_of_its_own(world, demo):
    quiz = FOR_A_ROOM[-1]
    world.publish(quiz.game, tuple(range(1, 201)), Relay)
    assert world.run(open_demo, quiz).id == world.run(open_demo, quiz).id != demo.id
