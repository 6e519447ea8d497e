"""What a move writes, and what it leaves in the store."""

from itertools import count

import pytest
from msgspec import msgpack

from protocol import frames
from rooms import erasing
from rooms.records import Match
from server.commands.cache import Cache, ReadSet
from server.commands.commits import commit_of
from server.storage import formats
from state.sqlite_store import SqliteStore
from tests.support.movers import open_hall
from tests.support.room_games import Riddle, begun
from tests.support.world import World


class CommittingWorld(World):
    """Also keeps the bytes that a store would."""

    def __init__(self):
        self.cache, self.values, self.commits = Cache(), {}, []
        self.revisions = count()
        super().__init__()

    def _commit(self, draft):
        commit, entries = commit_of(draft, ReadSet(self.cache), next(self.revisions).to_bytes(8))
        self.cache.update(entries)
        self.commits.append(commit)
        self.values |= commit.writes
        for key, beginning in commit.overwrites.items():
            self.values[key] = beginning + self.values[key][len(beginning) :]
        super()._commit(draft)


def test_a_move_writes_a_fraction_of_its_match():
    world = CommittingWorld()
    people, _, group = begun(world, Riddle, 12)
    key = f"match:{group.id}"
    for person in people[:3]:
        world.move(person, group, "pass")
        assert formats.load_record(key, world.values[key]) == world.records[key]
    assert len(world.commits[-1].overwrites[key]) < len(world.stored[key]) / 5


@pytest.mark.parametrize("stand_in", [True, False])
def test_an_erased_text_stays_in_no_base(stand_in):
    world = CommittingWorld()
    people, _, group = begun(world, Riddle, 16, stand_in=stand_in)
    key = f"match:{group.id}"
    world.move(people[0], group, {"guess": "my address"})
    assert b"my address" in formats.base_of(world.values[key]).value

    world.run(erasing.from_groups, people[0].id, [group.id])

    assert bool(world.commits[-1].appends) != stand_in
    assert world.values[key] == world.stored[key]
    assert b"my address" not in world.values[key]


@pytest.mark.anyio
async def test_a_worker_goes_on_from_the_delta_that_another_wrote(tmp_path):
    async with open_hall(*(SqliteStore(tmp_path / "store.db") for _ in range(2))) as hall:
        event = await hall.open_event(2, game="four-in-a-row")
        guests, (group, _), _ = zip(*[await hall.sit(event) for _ in range(2)], strict=True)
        stored = []
        for number in range(6):
            match = await hall.read(Match, group.id)
            [seat] = match.position.acting
            turn, move = match.turns[seat].token, msgpack.decode(match.position.moves[seat])[number]
            await hall.send(guests[seat], frames.Move, group, turn, move, worker=number)
            stored.append((await hall.workers[0].store.read_all()).records[match.key])
        assert (await hall.read(Match, group.id)).step == 6
    assert formats.base_of(stored[0]) == formats.base_of(stored[-1]) is not None
