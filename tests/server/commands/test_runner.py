"""Two workers on one store. Neither listens for notices, so each one's cache goes stale."""

import asyncio
import gc
import weakref
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.requests import ChangeEvent, OpenEvent
from rooms.events import lifecycle, settings
from rooms.people.callers import OPERATOR
from rooms.records import Event, Group, Player, Table
from server.commands.batches import Deferred
from server.games import bundled
from server.storage.formats import NewerFormat
from server.worker import Worker
from state.redis_store import RedisStore
from state.sqlite_store import SqliteStore
from state.store import ABSENT, Commit, StoreUnavailable
from tests.support.guests import sit_as_guest
from tests.support.servers import TIMEOUT_SECONDS

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["redis", "sqlite"])
async def workers(request, tmp_path):
    def open_store():
        if request.param == "redis":
            return RedisStore.from_url(request.getfixturevalue("redis").url)
        return SqliteStore(tmp_path / "store.db")

    one, other = Worker(open_store()), Worker(open_store())
    async with one.running(serving=False), other.running(serving=False):
        yield one, other


@pytest.fixture
async def event(workers):
    settings = OpenEvent(name="Games night", game="liars-dice", seats=4, tables=1)
    await workers[0].run(bundled.publish)
    return await workers[0].run(
        lambda draft: lifecycle.open_event(draft, draft.get(Player, OPERATOR), settings)
    )


def sit(worker, event, guest):
    return worker.run(lambda draft: sit_as_guest(draft, event.tables[1], "Ada", f"{guest}"))


def pause(worker, event, paused):
    change = ChangeEvent(paused=paused)
    return worker.run(
        lambda draft: settings.change_settings(draft, draft.get(Event, event.id), change)
    )


def read(worker, kind, id):
    return worker.run(lambda draft: draft.find(kind, id))


def rename(name, draft):
    player = draft.get(Player, OPERATOR)
    return draft.put(replace(player, name=name(player.name))).name


def count_trips(store):
    trips, commit = [], store.commit
    store.commit = lambda batch: trips.append(len(batch)) or commit(batch)
    return trips


async def stored(store, key):
    return (await store.commit([Commit({key: ABSENT})])).fresh[key]


async def test_200_seats_are_one_trip_to_the_store(workers, event):
    trips = count_trips(workers[0].store)
    groups = await asyncio.gather(*(sit(workers[0], event, guest) for guest in range(200)))
    assert list(Counter(group.id for group in groups).values()) == [4] * 50
    assert trips == [200]


async def test_workers_that_conflict_decide_again(workers, event):
    trips = [count_trips(worker.store) for worker in workers]
    groups = await asyncio.gather(*(sit(workers[guest % 2], event, guest) for guest in range(200)))
    assert list(Counter(group.id for group in groups).values()) == [4] * 50
    assert 2 < sum(map(len, trips)) < 20


async def test_no_update_is_lost(workers):
    tally = partial(rename, lambda name: f"{name}|")
    await asyncio.gather(*(worker.run(tally) for worker in workers * 25))
    assert (await read(workers[0], Player, OPERATOR)).name.count("|") == 50


async def test_a_seat_is_not_given_on_a_stale_cache(workers, event):
    await pause(workers[1], event, True)
    with pytest.raises(Refusal, match="paused"):
        await sit(workers[0], event, 1)


async def test_a_refusal_is_not_given_on_a_stale_cache(workers, event):
    await pause(workers[0], event, True)
    await pause(workers[1], event, False)
    assert len((await sit(workers[0], event, 1)).seats) == 1


async def test_a_command_that_seems_to_change_nothing_is_checked_too(workers, event):
    await pause(workers[0], event, True)
    await pause(workers[1], event, False)
    await pause(workers[0], event, True)
    assert (await read(workers[1], Event, event.id)).paused


async def test_a_retry_draws_what_the_first_attempt_drew(workers):
    draws = []
    await workers[1].run(partial(rename, str.upper))
    await workers[0].run(lambda draft: draws.append((draft.new_id(), rename(str, draft))))
    assert draws == [(draws[0][0], "Operator"), (draws[0][0], "OPERATOR")]


async def test_a_cache_is_not_fooled_by_a_restored_backup(workers):
    one, other = workers
    key = f"player:{OPERATOR}"
    backup = await stored(one.store, key)
    await one.run(partial(rename, lambda _: "Lost"))
    await other.store.commit([Commit({}, backup.revision, {key: backup.value})])
    # As many writes as were lost, so that a counter would be back where `one` last saw it.
    await other.run(partial(rename, lambda name: f"{name}, restored"))
    assert (await read(one, Player, OPERATOR)).name == "Operator, restored"


async def test_a_failing_command_leaves_nothing_and_spares_its_batch(workers, event):
    def crash(draft):
        sit_as_guest(draft, event.tables[1], "Ghost", "ghost")
        raise ZeroDivisionError

    worker = workers[0]
    first, crashed, last = await asyncio.gather(
        sit(worker, event, 1), worker.run(crash), sit(worker, event, 2), return_exceptions=True
    )
    assert isinstance(crashed, ZeroDivisionError)
    assert first.id == last.id
    assert [seat.name for seat in (await read(workers[1], Group, last.id)).seats] == [
        "Ada",
        "Ada 2",
    ]


async def test_an_unreadable_record_fails_only_the_commands_that_read_it(workers, event):
    worker = workers[1]
    await worker.store.commit([Commit({}, b"revision", {"table:NEWER": b"\x09"})])
    unreadable, seated = await asyncio.gather(
        read(worker, Table, "NEWER"), sit(worker, event, 1), return_exceptions=True
    )
    assert isinstance(unreadable, NewerFormat)
    assert isinstance(seated, Group)
    await worker.store.commit([Commit({}, writes={"table:NEWER": None})])
    assert await read(worker, Table, "NEWER") is None


async def test_a_check_that_meets_an_unreadable_record_spares_its_batch(workers, event):
    worker = workers[1]
    await worker.store.commit([Commit({}, b"revision", {"table:NEWER": b"\x09"})])
    with pytest.raises(NewerFormat):
        await read(worker, Table, "NEWER")
    worker._runner.recheck(["table:NEWER"])
    assert isinstance(await sit(worker, event, 1), Group)


async def test_an_answer_that_fails_spares_the_rest(workers, event):
    workers[0].submit(lambda draft: None, lambda value, error: 1 / 0)
    assert isinstance(await sit(workers[0], event, 1), Group)


async def test_a_feed_that_fails_stops_no_command(workers, event):
    workers[0].feeds.changed = lambda keys, changes: 1 / 0
    assert [len((await sit(workers[0], event, guest)).seats) for guest in (1, 2)] == [1, 2]


async def test_a_command_that_runs_off_an_iterator_is_answered(workers):
    with pytest.raises(RuntimeError, match="StopIteration"):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await workers[0].run(lambda draft: next(iter(())))


async def test_an_unreadable_record_is_freed_with_its_cache(workers):
    worker = workers[1]
    await worker.store.commit([Commit({}, b"revision", {"table:NEWER": b"\x09"})])
    (error,) = await asyncio.gather(read(worker, Table, "NEWER"), return_exceptions=True)
    error = weakref.ref(error)
    worker._cache.entries.clear()
    await read(worker, Table, "OTHER")
    gc.collect()
    assert error() is None


async def test_a_refused_command_is_freed_without_the_collector(workers):
    def refuse(_):
        raise Refusal(Code.INVALID, "No.")

    answered, freed = asyncio.Event(), weakref.ref(refuse)
    gc.disable()
    try:
        workers[0].submit(refuse, lambda *_: answered.set())
        del refuse
        await answered.wait()
        assert freed() is None
    finally:
        gc.enable()


async def test_a_deferred_command_costs_one_trip_and_is_checked_like_any_other(workers):
    one, other = workers
    names = []

    async def work():
        if len(names) == 1:
            await other.run(partial(rename, str.upper))

    def command(draft):
        if (name := draft.get(Player, OPERATOR).name) not in names:
            names.append(name)
            raise Deferred(work, "line")
        return name

    trips = count_trips(one.store)
    assert await one.run(command) == "OPERATOR"
    assert (names, trips) == (["Operator", "OPERATOR"], [1, 1])


async def test_a_deferred_command_fails_as_its_work_does(workers):
    async def work():
        raise StoreUnavailable

    def command(_):
        raise Deferred(work, "line")

    with pytest.raises(StoreUnavailable):
        await workers[0].run(command)


async def test_a_worker_stops_even_if_the_store_swallows_a_cancellation(tmp_path):
    store, called = SqliteStore(tmp_path / "store.db"), asyncio.Event()

    async def read_index(*_):
        if not called.is_set():
            called.set()
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
        return []

    store.read_index = read_index
    before = asyncio.all_tasks()
    async with asyncio.timeout(TIMEOUT_SECONDS), Worker(store).running():
        await called.wait()
    assert asyncio.all_tasks() == before


async def test_a_commit_whose_reply_was_lost_is_not_made_twice(workers, event):
    worker, commit = workers[0], workers[0].store.commit

    async def lose_the_reply(batch):
        worker.store.commit = commit
        await commit(batch)
        raise StoreUnavailable

    worker.store.commit = lose_the_reply
    with pytest.raises(StoreUnavailable):
        await sit(worker, event, 1)
    assert len((await sit(worker, event, 1)).seats) == 1
