"""Joining a match that is running."""

from protocol import frames
from tests.support.room_games import Prowl, Riddle, begun
from tests.support.world import STRANGER, plain


def test_a_latecomer_takes_a_new_seat_and_can_answer(world):
    (ada, _), event, group = begun(world, Riddle, 2, latecomers=True)
    turn, late = world.see(ada, group).turn, world.guest("Guest 1")
    assert world.see(STRANGER, world.table(event)).joinable

    assert world.sit(late, event).id == world.sit(late, event).id == group.id

    state = world.see(late, group)
    assert (state.you, state.acting, plain(state.moves)) == (2, (0, 1, 2), ["pass"])
    assert len({seat.name for seat in state.seats}) == 3
    world.send(ada, frames.Move, group, turn, "pass")


def test_only_a_game_that_says_so_takes_latecomers(world):
    _, event, group = begun(world, Riddle, 2)
    assert not world.see(STRANGER, world.table(event)).joinable
    assert world.sit(world.guest(), event).id != group.id


def test_nobody_joins_a_match_that_is_full(world):
    _, event, group = begun(world, Riddle, 200, latecomers=True)
    assert world.sit(world.guest(), event).id != group.id


def test_whoever_has_left_takes_no_second_seat(world):
    (ada, _), event, group = begun(world, Riddle, 2, latecomers=True)
    world.send(ada, frames.Leave, group)
    world.sit(ada, event)
    assert len(world.fresh(group).seats) == 2


def test_if_the_game_fails_to_make_room_they_wait_for_the_next_match(world):
    _, event, group = begun(world, Prowl, 2, latecomers=True)
    assert world.sit(world.guest(), event).phase == "waiting"
    assert (world.fresh(group).faulted, len(world.fresh(group).seats)) == (True, 2)
