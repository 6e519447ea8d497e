"""Joining a match that is running."""

import pytest

from protocol import frames
from protocol.requests import HostMatch
from rooms.events import hosting, organizer_actions
from rooms.records import Event, Group, Player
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


def test_a_hosted_match_takes_latecomers_too(world):
    world.publish("room", tuple(range(1, 201)), Riddle, latecomers=True)
    host = world.account("Host")
    group = world.run(
        lambda draft: hosting.host_match(draft, draft.get(Player, host.id), HostMatch("room"))
    )
    world.send(host, frames.Start, group)
    event = world.reading().get(Event, group.event)
    assert world.see(STRANGER, world.table(event)).joinable
    assert world.sit(world.guest(), event).id == group.id


def test_a_whole_crowd_plays_again_and_the_slowest_joins_late(world):
    (slow, *others), event, group = begun(world, Riddle, 60, latecomers=True)
    world.wait_with([slow, *others], group, 41)
    for person in others:
        world.send(person, frames.Again, group)
    again = world.fresh(group).again
    assert {world.see(person, group).next for person in others} == {again}
    world.organize(event, organizer_actions.start_all)
    assert not world.see(slow, group).again.went_on

    world.send(slow, frames.Again, group)

    assert world.see(slow, group).next == again
    assert len(world.reading().get(Group, again).seats) == 60


@pytest.mark.parametrize(("people", "bots"), [(1, 5), (9, 0)])
def test_a_table_for_a_crowd_gets_few_bots_and_keeps_room_for_latecomers(world, people, bots):
    world.publish("room", tuple(range(1, 201)), Riddle, latecomers=True)
    event = world.open_event(game="room", seats=200, bots_after_seconds=6)
    _, group = world.crowd(event, people)
    world.wait(6)
    assert sum(seat.bot for seat in world.fresh(group).seats) == bots
    assert world.sit(world.guest(), event).phase == "playing"
