import pytest

from protocol.requests import HostMatch
from rooms.catalog import membership
from rooms.events import hosting
from rooms.records import Game, Player
from tests.support.world import STRANGER, plain, refused


@pytest.fixture
def designer(world):
    designer, records = world.account("Designer"), world.reading()
    game, player = records.get(Game, "ballot"), records.get(Player, designer.id)
    world.run(lambda draft: membership.set_member(draft, game, player, member=True))
    return designer


def test_a_designer_sees_their_own_tables_with_no_code_or_name(world, designer):
    event = world.change_table(world.open_event(tables=3), 2, game="ballot", seats=2)
    world.crowd(event, 5, table=1)
    world.crowd(event, 3, table=2)
    world.run(hosting.host_match, world.reading().get(Player, designer.id), HostMatch("ballot"))
    state = world.see(designer, "game:ballot")
    ((table,),) = (each.tables for each in state.events)
    assert (table.number, table.people_waiting, table.playing) == (2, 1, 1)
    for secret in event.id, event.room, *event.tables.values(), "Guest":
        assert secret not in str(plain(state))
    with refused("forbidden"):
        world.see(designer, event)


def test_a_designer_is_led_only_to_matches_of_their_own_that_anyone_may_watch(world, designer):
    event = world.open_event(seats=2, tables=1)
    world.crowd(event, 2)
    world.change_table(event, 1, game="ballot")
    _, own = world.crowd(event, 2)

    def matches():
        return [each.id for each in world.see(designer, "game:ballot").events[0].tables[0].matches]

    assert matches() == [own.id]
    world.change(event, spectators="organizer")
    assert matches() == [None]


def test_only_members_see_a_games_tables(world, designer):
    with refused("forbidden"):
        world.see(designer, "game:relay")
    with refused("sign_in_required"):
        world.see(STRANGER, "game:ballot")
