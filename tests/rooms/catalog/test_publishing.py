from msgspec.structs import replace

from protocol import frames
from rooms.core.draft import Draft
from rooms.events import table_games
from rooms.records import Game
from tests.support.world import Ballot, plain, refused


def test_only_members_of_the_game_may_play_latest(world):
    with refused("forbidden"):
        world.open_event(channel="latest")
    game = world.reading().get(Game, "relay")
    world.run(Draft.put, replace(game, members=(world.organizer.id,)))
    assert world.open_event(channel="latest").channel == "latest"


def test_an_event_opens_on_the_version_that_its_channel_points_to(world):
    version = world.publish("relay", (5,), to=["playtest"])
    assert world.open_event(channel="playtest", seats=5).version == version


def test_an_event_keeps_its_version_when_the_channel_moves(world):
    event = world.open_event(seats=2)
    assert not world.see(world.organizer, event).update_available
    world.publish("relay", (2,), Ballot)
    (first, _), group = world.crowd(event, 2)
    assert group.version == event.version
    assert "win" in plain(world.see(first, group).moves)
    assert world.see(world.organizer, event).update_available


def test_a_match_keeps_its_version_to_its_end_when_the_event_is_updated(world):
    event = world.open_event(seats=2)
    (first, _), old = world.crowd(event, 2)
    version = world.publish("relay", (2,), Ballot)
    world.organize(event, table_games.update_versions)
    assert not world.see(world.organizer, event).update_available

    (newcomer, _), new = world.crowd(event, 2)
    assert (new.version, plain(world.see(newcomer, new).moves)) == (version, ["yes", "no"])
    world.move(first, old, "win")
    assert (world.fresh(old).version, world.fresh(old).phase) == (event.version, "finished")


def test_a_group_is_ready_by_the_counts_of_the_version_that_it_would_play(world):
    event = world.open_event(game="pairs")
    (first, *_), group = world.crowd(event, 3)
    world.publish("pairs", (2, 3, 4))
    with refused("not_ready"):
        world.send(first, frames.Start, group)
    world.organize(event, table_games.update_versions)
    world.send(first, frames.Start, group)
    assert world.fresh(group).phase == "playing"
