import pytest

from protocol import frames
from rooms.events import moderation
from rooms.people import handovers
from rooms.records import Group, Player
from tests.support.guests import sit_as_guest
from tests.support.world import plain, refused


@pytest.mark.parametrize("start", ["auto", "player", "organizer"])
def test_a_crowd_overflows_into_new_groups_under_every_start_rule(world, start):
    world.crowd(world.open_event(start=start), 13)
    assert [len(group.seats) for group in world.all(Group)] == [4, 4, 4, 1]


def test_an_arrival_joins_the_oldest_group_with_a_free_seat(world):
    event = world.open_event(start="organizer")
    (leaver, *_), oldest = world.crowd(event, 4)
    _, newest = world.crowd(event, 1)
    world.send(leaver, frames.Leave, oldest)
    assert [world.sit(world.guest(), event).id for _ in range(2)] == [oldest.id, newest.id]


def test_the_next_scan_after_a_match_begins_a_new_group(world):
    event = world.open_event(seats=2)
    (first, _), match = world.crowd(event, 2)
    world.move(first, match, "win")
    group = world.sit(first, event)
    assert (group.phase, group.number) == ("waiting", 2)


def test_a_player_waits_in_one_lobby_on_the_whole_server(world):
    here, there = world.open_event(), world.open_event()
    (mover, stayer), _ = world.crowd(here, 2)
    world.sit(mover, there)
    assert (world.waiting(here), world.waiting(there)) == ([[stayer.id]], [[mover.id]])


def test_a_refused_seat_does_not_cost_the_old_one(world):
    here, there = world.open_event(), world.open_event(access="signed_in")
    (guest,), _ = world.crowd(here, 1)
    with refused("sign_in_required"):
        world.sit(guest, there)
    assert world.waiting(here) == [[guest.id]]


def test_sitting_down_twice_gives_the_same_seat(world):
    event = world.open_event()
    (first, _), group = world.crowd(event, 2)
    assert world.sit(first, event) == group
    assert world.emitted == []


def test_a_double_tap_makes_one_guest_and_one_seat(world):
    code = world.open_event().tables[1]
    groups = [world.run(sit_as_guest, code, "Ann", "token") for _ in range(2)]
    assert groups[0] == groups[1]
    assert [player.name for player in world.all(Player) if player.guest] == ["Ann"]


def test_a_scan_returns_a_player_to_their_running_match(world):
    event = world.open_event(seats=2)
    (first, _), match = world.crowd(event, 2)
    world.sit(first, event, 2)
    assert world.sit(first, event).id == match.id


def test_an_organizer_who_sits_sees_their_own_secret_alone_and_cannot_be_removed(world):
    event = world.open_event(seats=2)
    world.sit(world.organizer, event)
    (other,), match = world.crowd(event, 1)
    seen = str(plain(world.see(world.organizer, match)))
    assert ("secret-0" in seen, "secret-1" in seen) == (True, False)
    assert "secret" not in str(plain(world.see(world.organizer, event)))
    with refused("forbidden"):
        world.run_as(world.organizer, handovers.offer, match.id, other.id)
    with refused("invalid"):
        world.organize(event, moderation.remove, world.organizer.id)


@pytest.mark.parametrize("name", ["Ann", "", None])
def test_signed_in_seats_accounts_and_no_guests(world, name):
    event = world.open_event(access="signed_in")
    with refused("sign_in_required"):
        world.run(sit_as_guest, event.tables[1], name, "token")
    assert world.sit(world.account("Ann"), event).seats[0].name == "Ann"


def test_a_guest_needs_a_name(world):
    with refused("invalid"):
        world.run(sit_as_guest, world.open_event().tables[1], "  ", "token")


def test_the_group_its_table_and_its_event_hear_of_a_seat(world):
    event = world.open_event()
    _, group = world.crowd(event, 1)
    assert [world.heard(each) for each in (group, world.table(event), event)] == [["seated"]] * 3
    assert world.heard(world.table(event, 2)) == []


def test_bots_take_the_free_seats_once_nobody_has_joined_for_the_set_time(world):
    event = world.open_event(bots_after_seconds=10)
    (first,), group = world.crowd(event, 1)
    world.wait(9)
    world.sit(world.guest(), event)
    world.wait(9)
    assert world.see(first, group).lobby.waiting_for == "bots"
    world.wait(1)
    assert [seat.bot for seat in world.see(first, group).seats] == [False, False, True, True]
