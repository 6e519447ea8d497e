import pytest

from protocol import frames
from rooms.events import organizer_actions, tables
from rooms.views import screens, topics
from tests.support.room_games import Riddle, begun
from tests.support.world import STRANGER, refused


def table_screen(world, event):
    return world.see(world.organizer, f"table-screen:{event.id}:1")


def first_shown(world, event):
    group = screens.first_group(world.reading(), world.table(event))
    return group and group.id


def end(world, event, group):
    world.organize(event, organizer_actions.end_match, group.id)


@pytest.mark.parametrize("name", ["table-screen:a", "table-screen:a:one", "table-screen:a:1:b:c"])
def test_a_tables_screen_needs_its_number(name):
    with refused("invalid"):
        topics.parse_topic(name)


def test_it_shows_the_oldest_match_and_then_the_oldest_lobby(world):
    event = world.open_event(seats=2)
    assert (table_screen(world, event).group, first_shown(world, event)) == (None, None)
    first, second, lobby = (world.crowd(event, size)[1] for size in (2, 2, 1))
    for match in first, second:
        state = table_screen(world, event)
        assert (state.group, state.started) == (match.id, True)
        end(world, event, match)
    state = table_screen(world, event)
    assert (state.group, state.started) == (lobby.id, False)


def test_a_match_that_everyone_has_left_gives_way_to_a_lobby(world):
    event = world.open_event(seats=2)
    _, match = world.crowd(event, 2)
    world.wait(60)
    assert table_screen(world, event).group == match.id
    _, lobby = world.crowd(event, 1)
    assert table_screen(world, event).group == lobby.id


@pytest.mark.parametrize(
    ("waiting", "seconds"), [(True, screens.RESULT_SECONDS), (False, screens.IDLE_RESULT_SECONDS)]
)
def test_a_screen_that_is_opened_begins_with_a_fresh_result(world, waiting, seconds):
    event = world.open_event(seats=2)
    _, match = world.crowd(event, 2)
    end(world, event, match)
    lobby = world.crowd(event, 1)[1].id if waiting else None
    world.wait(seconds - 1)
    assert first_shown(world, event) == match.id
    world.wait(1)
    assert first_shown(world, event) == lobby


def test_the_code_is_shown_while_it_seats_people(world):
    event = world.open_event()
    renewed = world.organize(event, tables.renew_code, 1).tables[1]
    assert table_screen(world, event).code == renewed != event.tables[1]
    world.change(event, paused=True)
    assert (table_screen(world, event).status, table_screen(world, event).code) == ("paused", None)
    world.organize(event, tables.delete_table, 1)
    assert table_screen(world, event).status == "deleted"


def test_a_stranger_learns_neither_names_nor_the_code(world):
    event = world.organize(world.open_event(seats=2), organizer_actions.share_projector, True)
    (player,), lobby = world.crowd(event, 1)
    topic = f"screen:{lobby.id}"
    linked = f"{topic}:{event.projector_key}"
    for person, name in (world.organizer, topic), (player, topic), (STRANGER, linked):
        state = world.see(person, name)
        assert (state.table, state.seats[0].named, state.you) == (event.tables[1], True, None)
    state = world.see(STRANGER, topic)
    assert (state.table, state.seats[0].named) == (None, False)


@pytest.mark.parametrize("latecomers", [True, False])
def test_the_code_stays_up_in_a_match_that_takes_latecomers(world, latecomers):
    _, event, match = begun(world, Riddle, 2, latecomers=latecomers)
    state = world.see(world.organizer, f"screen:{match.id}")
    assert (state.table, state.own_screen) == (event.tables[1] if latecomers else None, True)


def test_a_players_screen_goes_on_with_them(world):
    event = world.open_event(seats=2)
    (player, other), match = world.crowd(event, 2)
    end(world, event, match)
    world.send(player, frames.Again, match)
    topic = f"screen:{match.id}"
    assert world.see(player, topic).next == world.fresh(match).again
    assert world.see(other, topic).next is None
