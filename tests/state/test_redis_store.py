"""What only a real Redis can show: being down, full or demoted."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from redis import Redis

from state import redis_dump, redis_store
from state.redis_store import RedisStore
from state.store import Commit, Gap, StoreUnavailable
from tests.state.stores import R1, R2, R3, hear, hear_again, listening, opened, read
from tests.support.redis_server import HOST, RedisServer

pytestmark = pytest.mark.anyio


@pytest.fixture
async def heard(store):
    async with listening(store) as notices:
        assert await hear(notices) == Gap()
        yield notices


async def test_it_is_unavailable_while_redis_is_down_and_then_goes_on(redis_server, store, heard):
    await store.commit([Commit({}, R1, {"a": b"one"}, [("log", b"one")], [("index", "a", 1)])])
    redis_server.kill()
    with pytest.raises(StoreUnavailable):
        await store.commit([Commit({"a": R1}, R2, {"a": b"two"})])
    with pytest.raises(StoreUnavailable):
        await store.read_log("log")
    with pytest.raises(StoreUnavailable):
        await store.read_index("index")

    redis_server.start()
    assert await hear(heard) == Gap()
    assert (await store.commit([Commit({"a": R1}, R3, {"a": b"three"})])).accepted == [True]
    assert (await store.read_log("log"), await store.read_index("index")) == ([b"one"], ["a"])


async def test_a_restart_between_two_commits_fails_neither(redis_server, store):
    await store.commit([Commit({}, R1, {"a": b"one"})])
    redis_server.kill()
    await asyncio.to_thread(redis_server.start)
    assert await read(store, "a") == {"a": b"one"}


async def test_a_full_redis_refuses_a_whole_batch_and_still_reads(admin, store):
    await store.commit([Commit({}, R1, {"a": b"one"})])
    batch = [Commit({}, R2, {"b": b"two", "a": None}, [("log", b"two")], [("index", "b", 2)])]
    admin.config_set("maxmemory", 1)
    with pytest.raises(StoreUnavailable, match="memory"):
        await store.commit(batch)
    assert await read(store, "a", "b") == {"a": b"one"}
    assert (await store.read_log("log"), await store.read_index("index")) == ([], [])

    admin.config_set("maxmemory", 0)
    assert (await store.commit(batch)).accepted == [True]


async def test_a_full_redis_finishes_a_batch_that_it_has_begun(admin, store):
    await store.commit([Commit({}, R1, {"a": b"one"})])
    admin.config_set("maxmemory", 1)
    # Redis lets a delete through even when it is full.
    await store.commit([Commit({}, R2, {"a": None, "b": b"two"}, [("log", b"two")])])
    assert await read(store, "a", "b") == {"b": b"two"}
    assert await store.read_log("log") == [b"two"]


async def test_a_full_redis_can_be_read_whole(admin, store):
    await store.commit([Commit({}, R1, {"a": b"one"})])
    admin.config_set("maxmemory", 1)
    assert (await store.read_all()).records == {"a": b"one"}
    assert admin.keys() == [b"tableside:record:a"]


async def test_a_reading_that_a_restore_interrupts_fails(monkeypatch, store, other):
    scan = redis_store.Redis.scan

    async def restore_and_scan(*arguments):
        await other.restore([Commit({}, R1, {"a": b"one"})], replace=True)
        return await scan(*arguments)

    monkeypatch.setattr(redis_store.Redis, "scan", restore_and_scan)
    with pytest.raises(StoreUnavailable, match="in between"):
        await store.read_all()


async def test_a_reading_does_not_go_on_in_a_restarted_redis(monkeypatch, redis_server, store):
    """Its cursor would skip keys there."""
    await store.commit([Commit({}, R1, {f"{n}": b"" for n in range(1000)})])
    read_page = redis_dump._read

    async def read_and_restart(*arguments):
        monkeypatch.undo()
        page = await read_page(*arguments)
        redis_server.kill()
        await asyncio.to_thread(redis_server.start)
        return page

    monkeypatch.setattr(redis_dump, "_read", read_and_restart)
    with pytest.raises(StoreUnavailable):
        await store.read_all()


async def test_a_reading_catches_up_with_more_changes_than_a_page(monkeypatch, store, other):
    late = {f"{n}": b"late" for n in range(3 * redis_dump.PAGE)}
    await store.commit([Commit({}, R1, {"a": b"gone"}, [("log", b"gone")])])
    read_page = redis_dump._read

    async def read_and_change(*arguments):
        page = await read_page(*arguments)
        await other.commit([Commit({}, R2, late | {"a": None}, dropped_logs=["log"])])
        return page

    monkeypatch.setattr(redis_dump, "_read", read_and_change)
    assert await store.read_all() == (late, {})


async def test_a_restore_spares_the_keys_of_other_programs(admin, store):
    admin.set("theirs", "kept")
    for replace in False, True:
        assert await store.restore([Commit({}, R1, {"a": b"one"})], replace=replace)
    assert admin.get("theirs") == b"kept"


async def test_it_leaves_a_demoted_primary_for_where_the_address_now_leads():
    # A socket's path is too short for pytest's folders.
    with TemporaryDirectory() as folder:
        address, old, new = (Path(folder, name) for name in ("address", "old", "new"))
        with (
            RedisServer(old, "--unixsocket", old / "socket") as demoted,
            RedisServer(new, "--unixsocket", new / "socket") as promoted,
            Redis.from_url(demoted.url) as admin,
        ):
            address.symlink_to(old / "socket")
            async with (
                opened(RedisStore.from_url(f"unix://{address}")) as store,
                opened(RedisStore.from_url(promoted.url)) as other,
                listening(store) as notices,
            ):
                await hear(notices)
                await store.commit([Commit({}, R1, {"a": b"1"})])
                await store.read_log("log")
                admin.replicaof(HOST, promoted.port)
                address.unlink()
                address.symlink_to(new / "socket")

                move = Commit({}, R2, {"a": b"2"}, [("log", b"2")])
                with pytest.raises(StoreUnavailable, match="read only"):
                    await store.commit([move])
                await store.commit([move])
                assert await read(other, "a") == {"a": b"2"}
                assert await store.read_log("log") == [b"2"]
                await hear_again(notices, other)
