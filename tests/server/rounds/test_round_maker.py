"""What can happen between planning a round and committing it."""

from types import SimpleNamespace

import pytest

from games.runtime.engine import take_step
from protocol.requests import ChangeTable
from rooms.events import table_games
from rooms.records import Group, Player, Round
from rooms.rounds import entrants
from server.rounds.round_maker import RoundMaker
from tests.support.tournaments import Night
from tests.support.world import GAMES, World, refused

pytestmark = pytest.mark.anyio


async def make_round(night, meanwhile=lambda: None):
    async def step(version, request):
        meanwhile()
        return take_step(GAMES[version.rpartition("-")[0]][0], request)

    async def run(command):
        return night.do(command)

    night.round = await RoundMaker(SimpleNamespace(step=step)).next_round("event", run, None)


async def test_someone_who_drops_out_meanwhile_is_not_placed():
    night = Night(World(), 5)
    leaver, *others = night.people
    await make_round(night, lambda: night.do(entrants.drop_out, leaver))
    assert night.placed == set(others)


async def test_one_game_that_fails_to_set_up_leaves_no_round_and_names_its_table():
    night = Night(world := World(), 4)
    organizer = world.reading().get(Player, world.organizer.id)
    night.do(table_games.change_table, 2, ChangeTable(game="broken"), organizer)
    with refused("game_fault") as caught:
        await make_round(night)
    assert caught.value.values == {"table": 2}
    assert world.all(Group) == world.all(Round) == []
