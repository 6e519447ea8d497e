import pytest
from msgspec.structs import replace

from protocol import frames
from protocol.options import Option
from protocol.requests import AddBots, ChangeTable, HostMatch
from rooms.catalog import publishing
from rooms.events import hosting, lifecycle, organizer_actions, table_games, tables, takedowns
from rooms.records import Event, Game, Group
from tests.rooms.invariants import check_all
from tests.support.room_games import Riddle
from tests.support.world import STRANGER, Relay, refused


@pytest.fixture(autouse=True)
def all_is_well_afterwards(world):
    yield
    check_all(world)


def listed_under(world, game):
    return publishing.events_of(world.reading(), game).events


def upload(world, id, member):
    world.publish(id, (2, 4), Relay, to=("latest", "playtest"))
    game = world.reading().get(Game, id)
    return world.run(lambda draft: draft.put(replace(game, uploaded="cards", members=(member.id,))))


def test_each_table_starts_its_own_game_at_its_own_size(world):
    event = world.change_table(world.open_event(), 2, game="ballot", seats=3, name=" By the door ")
    (_, first), (_, second) = world.crowd(event, 3, table=1), world.crowd(event, 3, table=2)
    assert (first.game, first.phase) == ("relay", "waiting")
    assert (second.game, second.version) == ("ballot", event.played_at(2).version)
    for topic in event.key, f"projector:{event.id}":
        shown = world.see(world.organizer, topic).tables
        assert [(each.title, each.seats, each.name) for each in shown] == [
            ("relay", 4, None),
            ("ballot", 3, "By the door"),
        ]


def test_another_game_takes_the_nearest_seats_and_its_own_options(world):
    world.publish("pairs", (2, 4), options={"rain": Option("It rains", False)})
    event = world.change_table(world.open_event(seats=3), 1, game="pairs")
    assert (event.played_at(1).seats, event.played_at(1).options) == (4, {"rain": False})
    event = world.change_table(event, 1, options={"rain": True})
    assert world.crowd(event, 4)[1].options == {"rain": True}


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"game": "chess"}, "not_found"),
        ({"game": "pairs", "seats": 3}, "invalid"),
        ({"seats": 0}, "invalid"),
        ({"options": {"rain": True}}, "invalid"),
        ({"game": "pairs", "name": "x" * 41}, "invalid"),
        ({"channel": "latest"}, "forbidden"),
    ],
)
def test_a_change_that_cannot_be_is_refused(world, asked, code):
    event = world.open_event()
    with refused(code):
        world.change_table(event, 1, by=world.account(), **asked)


def test_a_hosted_match_keeps_its_game(world):
    host = world.records[f"player:{world.account().id}"]
    group = world.run(hosting.host_match, host, HostMatch("relay"))
    event = world.reading().get(Event, group.event)
    with refused("forbidden"):
        world.run(table_games.change_table, event, 1, ChangeTable(game="pairs"), host)


def test_an_unpublished_upload_goes_on_a_table_at_its_playtest_channel(world):
    upload(world, "prototype", world.account("Designer"))
    event, helper = world.open_event(), world.account("Helper")
    assert world.change_table(event, 1, helper, game="prototype").played_at(1).channel == "playtest"
    with refused("forbidden"):
        world.change_table(event, 1, helper, channel="latest")
    world.change_table(event, 1, channel="latest")
    assert world.change_table(event, 1, helper, seats=2).played_at(1).channel == "latest"


def test_a_running_match_keeps_its_game_and_those_who_wait_are_told(world):
    event = world.open_event()
    (players, match), ((waiting,), lobby) = world.crowd(event, 4), world.crowd(event, 1)
    world.change_table(event, 1, game="ballot")
    assert world.heard(lobby) == ["game_changed"]
    assert world.see(waiting, lobby).lobby.game == "ballot"
    world.move(players[0], match, "win")
    world.send(players[0], frames.Again, match)
    again = world.reading().get(Group, world.fresh(match).again)
    assert (world.fresh(match).game, again.game) == ("relay", "ballot")


def test_fewer_seats_split_a_group_and_cost_nobody_their_place(world):
    event = world.open_event(game="ballot", seats=6)
    guests, group = world.crowd(event, 5)
    world.change_table(event, 1, seats=2)
    matches = [each.players for each in world.all(Group) if each.phase == "playing"]
    ids = [guest.id for guest in guests]
    assert (matches, world.waiting(event)) == ([ids[:2], ids[2:4]], [ids[4:]])
    assert world.see(guests[2], group).reason == "moved"


def test_bots_give_way_before_people(world):
    event = world.open_event(start="organizer")
    world.organize(event, organizer_actions.fill_with_bots, AddBots(table=1, count=2))
    guests, _ = world.crowd(event, 2)
    world.change_table(event, 1, seats=2)
    assert world.waiting(event) == [[guest.id for guest in guests]]


def test_more_seats_open_a_full_group_again(world):
    event = world.open_event(seats=2, start="organizer")
    _, group = world.crowd(event, 2)
    world.change_table(event, 1, seats=3)
    assert world.sit(world.guest(), event).id == group.id


def test_nobody_joins_a_match_of_the_game_that_the_table_has_left(world):
    for game in "relay", "pairs":
        world.publish(game, (2, 3, 4), Riddle, latecomers=True)
    event = world.open_event()
    world.crowd(event, 2)
    world.organize(event, organizer_actions.start_all)
    world.change_table(event, 1, game="pairs")
    assert world.sit(world.guest(), event).phase == "waiting"


def test_only_the_table_whose_game_has_moved_on_is_outgrown(world):
    event = world.change_table(world.open_event(), 2, game="ballot")
    newer = world.publish("ballot", (2, 7))
    assert "channel_moved" in world.heard(event)
    state = world.see(world.organizer, event)
    assert (state.outgrown, [table.outgrown for table in state.tables]) == (False, [False, True])
    with refused("outgrown"):
        world.sit(world.guest(), event, 2)
    with refused("outgrown"):
        world.organize(event, organizer_actions.fill_with_bots, AddBots(table=2))
    assert world.sit(world.guest(), event, 1).phase == "waiting"
    assert world.change_table(event, 2, seats=7).played_at(2).version == newer
    assert world.see(STRANGER, world.table(event, 2)).status == "open"


def test_update_moves_every_table_that_can_move(world):
    event = world.open_event(tables=3)
    world.change_table(event, 2, game="ballot")
    event = world.change_table(event, 3, game="pairs")
    newer, _ = world.publish("ballot", (4,)), world.publish("pairs", (2,))
    assert world.change_table(event, 2, name="Still old").table_games == event.table_games
    assert world.see(world.organizer, event).update_available
    updated = world.organize(event, table_games.update_versions)
    versions = [updated.played_at(number).version for number in (1, 2, 3)]
    assert versions == [event.version, newer, event.played_at(3).version]
    assert not world.see(world.organizer, event).update_available


def test_a_game_lists_an_event_for_as_long_as_a_table_plays_it(world):
    event = world.open_event(tables=3)
    for number, game in enumerate(["ballot", "pairs", "broken"], 1):
        world.change_table(event, number, game=game)
        assert listed_under(world, game) == (event.id,)
    assert 1 not in world.change_table(event, 1, game="relay").table_games
    world.organize(event, tables.delete_table, 2)
    assert listed_under(world, "ballot") == listed_under(world, "pairs") == ()
    world.organize(event, lifecycle.delete_event)
    assert listed_under(world, "broken") == listed_under(world, "relay") == ()


@pytest.mark.parametrize(("opened_with", "other"), [("relay", "prototype"), ("prototype", "relay")])
def test_taking_a_game_down_leaves_the_rest_of_the_night(world, opened_with, other):
    game = upload(world, "prototype", world.account())
    alone = world.open_event(game="prototype", channel="playtest")
    event = world.change_table(
        world.open_event(game=opened_with, channel="playtest"), 2, game=other
    )
    lobbies = [world.sit(world.guest(), event, number) for number in (1, 2)]
    world.run(takedowns.take_down, game)
    assert (world.fresh(alone).deleted, world.fresh(event).deleted) == (True, False)
    assert [world.fresh(lobby).game for lobby in lobbies] == ["relay", "relay"]
    assert listed_under(world, "prototype") == ()


def test_a_table_keeps_its_game_while_a_rounds_group_waits_there(world):
    event = world.open_event(rounds="shuffle", session_zero="one-shot")
    for _ in range(4):
        world.enter(world.guest(), event)
    world.next_round(event)
    with refused("not_ready"):
        world.change_table(event, 1, seats=2)
    assert world.change_table(event, 1, name="By the door").table_names == {1: "By the door"}
