from protocol.requests import ChangeTable
from rooms.catalog import publishing
from rooms.events import copying, moderation, quotas, settings, table_games, tables
from rooms.people import helpers, rights
from rooms.records import Player
from tests.support.tournaments import Night
from tests.support.world import refused


def record(world, person):
    return world.reading().get(Player, person.id)


def copy(world, event, name=None, by=None):
    return world.organize(event, copying.copy_event, record(world, by or world.organizer), name)


def change_table(world, event, number, **asked):
    by = record(world, world.organizer)
    world.organize(event, table_games.change_table, number, ChangeTable(**asked), by)


def test_a_copy_has_the_same_settings_and_tables_under_new_codes(world):
    event = world.open_event(tables=3, start="player", turn_seconds=30, session_zero="one-shot")
    change_table(world, event, 3, game="ballot", seats=5, name="By the window")
    world.organize(event, settings.set_table_session_zero, 3, "campaign")
    event = world.organize(event, tables.delete_table, 2)

    made = copy(world, event)

    assert (made.name, made.settings()) == (event.name, event.settings())
    assert [made.played_at(at) for at in made.tables] == [event.played_at(1), event.played_at(3)]
    for kept in "table_names", "session_zero", "table_session_zero":
        assert getattr(made, kept) == getattr(event, kept) != {}
    assert not {made.room, *made.tables.values()} & {None, event.room, *event.tables.values()}
    assert world.sit(world.guest(), made, table=3).game == "ballot"
    assert made.id in publishing.events_of(world.reading(), "ballot").events
    assert made in rights.own_events(world.reading(), record(world, world.organizer))
    assert list(world.organize(made, tables.add_tables, 1).tables) == [1, 3, 4]


def test_a_copy_has_nothing_of_what_happened(world):
    night = Night(world, 4, win_points=2)
    night.play_round()
    night.do(moderation.remove, next(iter(night.people)))
    night.do(helpers.add, record(world, world.account()))
    world.change(night.event, paused=True)

    made = copy(world, night.event, "Next week")

    state, rounds = (world.see(world.organizer, f"{t}:{made.id}") for t in ("event", "rounds"))
    assert (state.name, state.paused, state.removed, state.helpers) == ("Next week", False, [], [])
    assert (rounds.kind, rounds.points.win, rounds.round, rounds.standings) == ("swiss", 2, 0, [])


def test_a_copy_plays_what_each_channel_points_to_now_with_the_nearest_seats(world):
    event = world.open_event(seats=4)
    change_table(world, event, 2, game="ballot", seats=3)
    relay, ballot = world.publish("relay", (2, 3)), world.publish("ballot", (3,))
    played = [(each.version, each.seats) for each in copy(world, event).all_played]
    assert played == [(relay, 3), (ballot, 3)]


def test_a_copy_opens_no_channel_and_no_quota_to_whoever_makes_it(world):
    organizer = world.set_organizer(world.account())
    with refused("forbidden"):
        copy(world, world.open_event(channel="latest"), by=organizer)
    event = world.open_event(by=organizer)
    for _ in range(quotas.MAX_EVENTS - 1):
        copy(world, event, by=organizer)
    with refused("limit"):
        copy(world, event, by=organizer)
