from msgspec.structs import replace

from protocol import frames
from rooms.events import lifecycle, organizer_actions, tables
from rooms.people import rate_limits
from tests.support.room_games import Riddle
from tests.support.world import STRANGER, refused


def arrive(world, event, count, offer=None):
    return [world.sit_in_room(world.guest(), event, offer).table_number for _ in range(count)]


def offers(world, event):
    return world.see(STRANGER, f"table:{event.room}").offers


def test_groups_fill_one_at_a_time_and_then_go_round_again(world):
    event = world.open_event(seats=2, tables=3)
    assert arrive(world, event, 9) == [1, 1, 2, 2, 3, 3, 1, 1, 2]


def test_the_group_that_lacks_the_fewest_comes_first(world):
    event = world.open_event(tables=3)
    world.crowd(event, 1, table=2)
    world.crowd(event, 3, table=3)
    assert arrive(world, event, 5) == [3, 2, 2, 2, 1]


def test_a_latecomer_joins_a_match_rather_than_wait_alone(world):
    world.publish("relay", (2, 3, 4), Riddle, latecomers=True)
    event = world.open_event()
    world.crowd(event, 2, table=2)
    world.organize(event, organizer_actions.start_all)
    assert offers(world, event)[0].free == 6
    assert world.sit_in_room(world.guest(), event).phase == "playing"


def test_scanning_again_leads_to_the_same_seat_or_to_one_that_is_held(world):
    event = world.open_event(seats=2)
    (first, second), match = world.crowd(event, 2, table=2)
    world.crowd(event, 1, table=1)
    assert world.sit_in_room(second, event).id == match.id
    world.move(first, match, "win")
    world.send(first, frames.Again, match)
    assert world.sit_in_room(second, event).id == world.fresh(match).again


def test_tables_that_are_alike_make_one_offer(world):
    world.publish("ballot", (2, 3), minutes=20)
    event = world.open_event(tables=5)
    for number in 2, 4:
        world.change_table(event, number, game="ballot", seats=2)
    world.change_table(event, 5, name="Beginners")
    ballot = offers(world, event)[1]
    assert arrive(world, event, 3, ballot.id) == [2, 2, 4]
    assert [
        (each.tables, each.title, each.minutes, each.free) for each in offers(world, event)
    ] == [
        ([1, 3], "relay", None, 8),
        ([2, 4], "ballot", 20, 1),
        ([5], "relay", None, 4),
    ]


def test_someone_who_waits_can_choose_again_but_not_what_has_gone(world):
    event, guest = world.change_table(world.open_event(), 2, game="ballot"), world.guest()
    relay, ballot = offers(world, event)
    assert [world.sit_in_room(guest, event, each.id).game for each in (ballot, relay)] == [
        "ballot",
        "relay",
    ]
    world.change_table(event, 2, game="pairs")
    with refused("not_found"):
        world.sit_in_room(guest, event, ballot.id)
    assert (world.waiting(event, 1), world.waiting(event, 2)) == ([[guest.id]], [])


def test_the_room_seats_nobody_where_a_table_would_not(world):
    event = world.change_table(world.open_event(), 1, game="ballot")
    world.publish("ballot", (2,))
    assert arrive(world, event, 1) == [2]
    world.change(event, paused=True)
    with refused("paused"):
        arrive(world, event, 1)
    world.change(event, paused=False, access="signed_in")
    with refused("sign_in_required"):
        arrive(world, event, 1)
    world.organize(event, lifecycle.delete_event)
    with refused("not_found"):
        arrive(world, event, 1)


def test_a_room_without_tables_says_so(world):
    event = world.open_event(tables=1)
    world.organize(event, tables.delete_table, 1)
    with refused("not_ready"):
        arrive(world, event, 1)


def test_a_new_room_code_kills_the_old_one_and_unseats_nobody(world):
    event, guest = world.open_event(), world.guest()
    group = world.sit_in_room(guest, event)
    world.run(rate_limits.find_table, "hall", event.room)
    renewed = world.organize(event, tables.renew_room_code)
    with refused("not_found"):
        arrive(world, event, 1)
    assert (world.sit_in_room(guest, renewed).id, renewed.tables) == (group.id, event.tables)
    for _ in range(rate_limits.WRONG_CODES.burst):
        with refused("not_found"):
            world.run(rate_limits.find_table, "hall", "AAAAAA")
    with refused("limit"):
        world.run(rate_limits.find_table, "hall", renewed.room)


def test_an_event_from_before_room_codes_gets_one_once(world):
    opened = world.open_event()
    event = world.run(tables.with_room_code, replace(opened, room=None))
    assert world.run(tables.with_room_code, event).room == event.room != opened.room
    assert arrive(world, event, 1) == [1]
