"""Two workers that hear each other: what each is told, and when it must ask the store."""

import asyncio

import pytest
from msgspec import msgpack

from protocol import frames
from rooms.people.callers import Credentials
from rooms.records import Match, SignIn
from rooms.views import topics
from server.commands import runner
from state.redis_store import RedisStore
from state.store import Gap, StoreUnavailable
from tests.support.movers import open_hall
from tests.support.servers import wait_until

pytestmark = pytest.mark.anyio


async def until(condition):
    await asyncio.to_thread(wait_until, condition)


class Room:
    """A match that is played through the first worker, and a seat that the second may watch."""

    def __init__(self, hall, guests, group):
        self.hall, self.guests, self.group = hall, guests, group
        self.here, self.there = hall.workers[1], hall.workers[0]
        self.credentials = Credentials((guests[1],))
        self.frames, self.heard, self.checks = [], [], []
        self.deliver = self.here._runner.hear
        self.here._runner.hear = lambda notice: self.hear(notice)
        commit = self.here.store.commit
        self.here.store.commit = lambda batch: self.checks.extend(batch) or commit(batch)

    def hear(self, notice):
        self.heard.append(notice)
        self.deliver(notice)

    def show(self, topic, frame, update):
        self.frames.append(msgpack.decode(frame))

    async def watch(self):
        self.here.feeds.watch(self, self.group.key, topics.parse_topic(self.group.key))
        await until(lambda: self.frames and Gap(self.group.key) in self.heard)
        await self.here.run(lambda _: None)

    async def move(self, worker=0):
        turns = (await self.hall.read(Match, self.group.id)).turns
        seat, turn = next((seat, turn) for seat, turn in enumerate(turns) if turn)
        await self.hall.send(
            self.guests[seat], frames.Move, self.group, turn.token, 0, worker=worker
        )

    def moves_told(self):
        return [each for each in self.heard if isinstance(each, bytes) and b"moved" in each]

    async def hold_back_moves(self, count):
        """The notices of some moves, which the watching worker has not been given."""
        self.hear = self.heard.append
        for _ in range(count):
            await self.move()
        await until(lambda: len(self.moves_told()) == count)
        return self.moves_told()

    async def shows_the_match(self):
        def fresh(draft):
            topic = topics.parse_topic(self.group.key)
            return msgpack.encode(topics.snapshot(draft, topic, topics.Audience(1)))

        state = msgpack.decode(await self.there.run(fresh))
        await until(lambda: self.frames[-1]["state"] == state)


@pytest.fixture
async def room(redis):
    async with open_hall(*(RedisStore.from_url(redis.url) for _ in range(2)), serving=True) as hall:
        event = await hall.open_event(2, "four-in-a-row")
        (ada, _, _), (ben, group, _) = await hall.sit(event), await hall.sit(event)
        yield Room(hall, [ada, ben], group)


async def test_a_worker_hears_of_moves_only_while_it_watches_their_group(redis, room):
    await room.move()
    await room.watch()
    await room.move()
    await room.shows_the_match()
    room.here.feeds.unwatch(room, room.group.key)
    with redis.client() as client:
        await until(lambda: not client.pubsub_channels("*:group:*"))
    await room.move()
    last = await room.hall.open_event(2, "four-in-a-row")
    await until(lambda: any(last.key.encode() in each for each in room.heard))
    assert len(room.moves_told()) == 1


async def test_anothers_move_is_shown_without_asking_the_store(room):
    await room.watch()
    # Alone, since a move that is heard together with another change is rightly checked.
    [notice] = await room.hold_back_moves(1)
    await room.here.run(lambda _: None)
    room.checks.clear()
    room.deliver(notice)
    await room.shows_the_match()
    assert [change["kind"] for change in room.frames[-1]["changes"]] == ["moved"]
    assert not any(f"match:{room.group.id}" in each.expect for each in room.checks)


@pytest.mark.parametrize("order", [[1], [1, 0], [0, 1, 0]])
async def test_lost_swapped_and_repeated_notices_leave_the_latest_position(room, order):
    await room.watch()
    notices = await room.hold_back_moves(2)
    for index in order:
        room.deliver(notices[index])
        await room.here.run(lambda _: None)
    await room.shows_the_match()


async def test_a_move_between_reading_and_subscribing_is_shown(room):
    subscribe, room.here.store.subscribe = room.here.store.subscribe, lambda _: None
    room.here.feeds.watch(room, room.group.key, topics.parse_topic(room.group.key))
    await until(lambda: room.frames)
    await room.move()
    subscribe(room.group.key)
    await room.shows_the_match()


async def test_no_move_after_signing_out_is_shown_to_the_seat(room):
    await room.watch()
    before, held = len(room.frames), []
    room.hear = held.append
    await room.there.run(lambda draft: draft.drop(draft.get(SignIn, room.guests[1])))
    await room.move()
    await until(lambda: any(b"moved" in each for each in held))
    for notice in held:
        room.deliver(notice)
    await until(lambda: room.frames[before:])
    assert {frame["state"]["you"] for frame in room.frames[before:]} == {None}


async def test_an_own_move_whose_answer_was_lost_is_shown(monkeypatch, room):
    monkeypatch.setattr(runner, "CATCH_UP_SECONDS", 0.01)
    await room.watch()
    commit = room.here.store.commit

    async def lose_the_answer(batch):
        result = await commit(batch)
        if any(each.appends and taken for each, taken in zip(batch, result.accepted, strict=True)):
            raise StoreUnavailable
        return result

    room.here.store.commit = lose_the_answer
    with pytest.raises(StoreUnavailable):
        await room.move(worker=1)
    await room.shows_the_match()


@pytest.mark.parametrize("notice", [b"\xc1", b"\x07", b"\x94\xc4\x00\x91\xa1\xff\x90\x90"])
async def test_a_notice_that_cannot_be_read_counts_as_a_gap(room, notice):
    await room.watch()
    await room.hold_back_moves(1)
    room.deliver(notice)
    await room.shows_the_match()
