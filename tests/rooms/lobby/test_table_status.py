from protocol import frames
from protocol.requests import AddBots
from rooms.events import organizer_actions, table_games
from tests.support.world import STRANGER, refused


def test_an_outgrown_table_seats_nobody_new(world):
    event = world.open_event()
    (waiting,), group = world.crowd(event, 1)
    world.publish("relay", (2, 3))
    with refused("outgrown"):
        world.sit(world.guest(), event)
    with refused("outgrown"):
        world.organize(event, organizer_actions.fill_with_bots, AddBots(group=group.id))
    assert world.sit(waiting, event).id == group.id


def test_an_outgrown_table_does_not_start_even_a_size_that_the_game_takes(world):
    event = world.open_event()
    (first, _), group = world.crowd(event, 2)
    world.publish("relay", (2, 3))
    for person in (first, world.organizer):
        with refused("outgrown"):
            world.send(person, frames.Start, group)
    with refused("outgrown"):
        world.organize(event, organizer_actions.start_all)


def test_every_page_says_that_the_tables_are_outgrown(world):
    event = world.open_event()
    (first, _), group = world.crowd(event, 2)
    world.publish("relay", (2, 3))
    for record in (event, world.table(event), group):
        assert world.heard(record) == ["channel_moved"]
    assert world.see(STRANGER, world.table(event)).status == "outgrown"
    lobby = world.see(first, group).lobby
    assert (lobby.waiting_for, lobby.may_start) == ("outgrown", False)
    page = world.see(world.organizer, event)
    assert (page.outgrown, page.update_available) == (True, False)


def test_an_outgrown_event_cannot_be_updated(world):
    event = world.open_event()
    world.publish("relay", (2, 3))
    with refused("outgrown"):
        world.organize(event, table_games.update_versions)


def test_a_running_match_finishes_at_an_outgrown_table(world):
    (first, *_), group = world.crowd(world.open_event(), 4)
    world.publish("relay", (2,))
    world.move(first, group, "win")
    assert world.fresh(group).phase == "finished"


def test_the_tables_work_again_when_the_count_returns(world):
    event = world.open_event(start="organizer")
    _, full = world.crowd(event, 4)
    world.publish("relay", (2,))
    world.change(event, start="auto")
    assert world.fresh(full).phase == "waiting"

    world.publish("relay", (2, 4))
    assert world.fresh(full).phase == "playing"
    assert world.sit(world.guest(), event).phase == "waiting"


def test_only_the_events_own_channel_can_outgrow_it(world):
    event = world.open_event()
    world.publish("relay", (2,), to=["playtest"])
    assert world.heard(event) == []
    assert world.see(STRANGER, world.table(event)).status == "open"
