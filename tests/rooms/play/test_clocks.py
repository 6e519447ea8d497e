"""A game's own clock."""

from protocol import frames
from protocol.errors import Code
from rooms.events import organizer_actions
from rooms.play.outages import RECONNECT_SECONDS
from tests.support.room_games import Riddle, begun
from tests.support.world import STRANGER, plain, refused


def riddle(world, group):
    return plain(world.see(STRANGER, group).view)[-1]["text"]


def hold(world, event, group, held):
    world.organize(event, organizer_actions.hold_clock, group.id, held)


def test_a_phase_ends_when_its_time_is_up(world):
    (ada, _), _, group = begun(world, Riddle, 2)
    for person, topic in (ada, group), (world.organizer, f"screen:{group.id}"):
        assert world.see(person, topic).ends_at == world.now + 20
    world.wait(19.9)
    assert riddle(world, group) == "riddle 0"
    world.wait(0.2)
    assert riddle(world, group) == "riddle 1"


def test_a_phase_ends_when_all_have_answered_and_the_quick_score_more(world):
    people, _, group = begun(world, Riddle, 2)
    for person in people:
        world.wait(3)
        world.move(person, group, "pass")
    assert world.see(STRANGER, group).ends_at == world.now + 20
    world.wait(20)
    assert world.fresh(group).result.scores == (17, 14)
    assert world.see(STRANGER, group).ends_at is None


def test_a_late_answer_does_not_count_for_the_next_question(world):
    (ada, _), _, group = begun(world, Riddle, 2)
    turn = world.see(ada, group).turn
    world.wait(20)
    with refused(Code.STALE_TURN):
        world.send(ada, frames.Move, group, turn, "pass")


def test_a_held_clock_stands_and_then_goes_on_from_there(world):
    people, event, group = begun(world, Riddle, 2)
    world.wait(5)
    for _ in range(2):
        hold(world, event, group, True)
        world.wait_with(people, group, 300)
    state = world.see(STRANGER, group)
    assert (state.ends_at, state.clock.left, world.fresh(group).stalled) == (None, 15, False)
    world.move(people[0], group, "pass")

    hold(world, event, group, False)

    assert world.see(STRANGER, group).ends_at == world.now + 15
    world.wait_with(people, group, 35)
    assert world.fresh(group).result.scores == (15, 0)


def test_a_match_without_a_clock_cannot_be_held(world):
    event = world.open_event(seats=2)
    with refused(Code.NOT_READY):
        hold(world, event, world.crowd(event, 2)[1], True)


def test_an_outage_costs_neither_time_nor_points(world):
    people, _, group = begun(world, Riddle, 2)
    world.wait(4)
    world.go_down(100)
    assert world.see(STRANGER, group).ends_at == world.now + RECONNECT_SECONDS + 16
    world.wait_with(people, group, RECONNECT_SECONDS + 1)
    world.move(people[0], group, "pass")
    world.wait_with(people, group, 35)
    assert world.fresh(group).result.scores == (15, 0)


def test_the_turn_timer_does_not_answer_for_a_person_while_a_clock_runs(world):
    (ada, _), _, group = begun(world, Riddle, 2, {"turn_seconds": 10})
    world.wait(19)
    assert plain(world.see(ada, group).moves) == ["pass"]


def test_a_bot_answers_before_the_time_is_up(world):
    (ada, ben), _, group = begun(world, Riddle, 2)
    world.send(ben, frames.Leave, group)
    world.wait(10)
    assert world.see(ada, group).acting == (0,)
