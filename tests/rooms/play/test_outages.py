"""Time in which nobody could play counts against nobody."""

import pytest

from protocol import frames
from rooms.play import absence, leases, outages, timers
from rooms.play.outages import RECONNECT_SECONDS
from rooms.records import Match, Outages


def steps(world, group):
    return world.reading().get(Match, group.id).step


@pytest.mark.parametrize(
    ("since", "seconds", "due"),
    [(0, 10, 10), (5, 10, 25), (15, 5, 25), (20, 5, 25), (5, 16, 41), (45, 1, 46)],
)
def test_a_clock_stops_for_each_outage(since, seconds, due):
    assert Outages(id="site", spans=((10, 20), (30, 40))).after(since, seconds) == due


def test_a_turn_timer_goes_on_from_where_it_stood(world):
    (first, _), group = world.crowd(world.open_event(seats=2, turn_seconds=10), 2)
    world.wait(4)
    world.go_down(12)
    assert world.see(first, group).turn_ends_at == world.now + RECONNECT_SECONDS + 6
    world.wait(RECONNECT_SECONDS + 5.9)
    assert steps(world, group) == 0
    world.wait(0.2)
    assert steps(world, group) == 1


def test_a_short_silence_is_no_outage(world):
    (first, _), group = world.crowd(world.open_event(seats=2, turn_seconds=10), 2)
    before = world.see(first, group).turn_ends_at
    world.go_down(outages.GAP_SECONDS)
    assert world.see(first, group).turn_ends_at == before


def test_nobody_is_away_and_nothing_has_stalled(world):
    guests, group = world.crowd(world.open_event(seats=2), 2)
    world.go_down(3600)
    world.wait(leases.LEASE_SECONDS)
    assert not any(seat.away for seat in world.fresh(group).seats)
    world.wait_with(guests, group, timers.STALL_SECONDS - leases.LEASE_SECONDS)
    assert not world.fresh(group).stalled
    world.wait_with(guests, group, RECONNECT_SECONDS)
    assert world.fresh(group).stalled


def test_a_grace_period_goes_on_from_where_it_stood(world):
    _, group = world.crowd(world.open_event(grace_seconds=60), 1)
    world.wait(leases.LEASE_SECONDS + 20)
    world.go_down(3600)
    world.wait(RECONNECT_SECONDS + 39)
    assert world.fresh(group).phase == "waiting"
    world.wait(1)
    assert world.fresh(group).phase == "closed"


def test_a_match_is_not_abandoned_for_it(world):
    _, group = world.crowd(world.open_event(seats=2, grace_seconds=60), 2)
    world.wait(leases.LEASE_SECONDS + 600)
    world.go_down(3600)
    world.wait(absence.ABANDON_SECONDS - 600)
    assert world.fresh(group).phase == "playing"
    world.wait(RECONNECT_SECONDS + 60)
    assert world.fresh(group).result.kind == "abandoned"


def test_a_seat_stays_held(world):
    (first, second), group = world.crowd(world.open_event(seats=2), 2)
    world.move(first, group, "win")
    world.send(first, frames.Again, group)
    again = world.records[f"group:{world.fresh(group).again}"]
    world.wait(40)
    world.go_down(100)
    world.wait(RECONNECT_SECONDS + 4)
    assert world.fresh(again).held_for == (second.id,)
    world.wait(1)
    assert world.fresh(again).held_for == ()


def test_bots_leave_people_their_time_to_join(world):
    _, group = world.crowd(world.open_event(bots_after_seconds=6), 1)
    world.go_down(100)
    world.wait(RECONNECT_SECONDS + 5)
    assert world.fresh(group).phase == "waiting"
    world.wait(1)
    assert world.fresh(group).phase == "playing"


def test_the_clocks_of_a_restored_backup_start_again(world):
    (first, _), group = world.crowd(world.open_event(seats=2, turn_seconds=10), 2)
    world.now += 3600
    world.run(lambda draft: outages.beat(draft, 0, busy=True))
    assert world.see(first, group).turn_ends_at == world.now + RECONNECT_SECONDS + 10


def test_outages_that_touch_are_one_and_only_the_latest_are_kept(world):
    began = world.now
    world.go_down(5)
    world.go_down(5)
    assert outages.read(world.reading()).spans == ((began, world.now + RECONNECT_SECONDS),)
    for _ in range(outages.KEPT_OUTAGES + 1):
        world.wait(60)
        world.go_down(5)
    assert len(outages.read(world.reading()).spans) == outages.KEPT_OUTAGES
