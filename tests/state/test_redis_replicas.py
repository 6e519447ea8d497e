"""Nothing is answered, read or told to other workers until a replica has it."""

import asyncio

import pytest
from msgspec.structs import replace

from state import redis_listener, redis_replicas
from state.redis_store import RedisStore
from state.store import Commit, FailingOver, Gap, StoreUnavailable
from tests.state.stores import R1, R2, hear, listening, opened, read
from tests.support.redis_server import HOST, RedisServer
from tests.support.servers import wait_until

pytestmark = pytest.mark.anyio

MOVE = Commit({}, R1, {"a": b"one"}, [("log", b"one")], [("index", "a", 1)], b"moved")


@pytest.fixture
def replica(tmp_path, redis_server, admin):
    admin.config_set("repl-diskless-sync-delay", 0)
    with RedisServer(tmp_path / "replica", "--replicaof", HOST, str(redis_server.port)) as replica:
        await_replica(admin)
        yield replica


def await_replica(admin):
    admin.publish("anything", "")
    wait_until(lambda: admin.wait(1, 100))


@pytest.fixture
async def store(redis_server, replica):
    async with opened(RedisStore.from_url(redis_server.url, replicas=1)) as store:
        await read(store, "a")
        yield store


@pytest.fixture
async def hasty(redis_server):
    """Another worker, which waits for no replica."""
    async with opened(RedisStore.from_url(redis_server.url)) as store:
        yield store


async def test_a_write_that_no_replica_has_is_not_acknowledged_nor_is_its_repeat(
    admin, replica, store, hasty
):
    with replica.frozen():
        with pytest.raises(FailingOver, match="0 of 1"):
            await store.commit([MOVE])
        assert await read(hasty, "a") == {"a": b"one"}
        with pytest.raises(FailingOver):
            await read(store, "a")
        with pytest.raises(FailingOver):
            await store.commit([Commit({}, R2, {"b": b"two"})])
        assert await read(hasty, "b") == {}
    await_replica(admin)
    assert await read(store, "a") == {"a": b"one"}


async def test_no_read_shows_another_workers_write_before_a_replica_has_it(
    admin, replica, store, hasty
):
    def read_every_way(**options):
        return asyncio.gather(
            read(store, "a"),
            store.read_log("log"),
            store.read_index("index"),
            store.read_page("index", 1),
            store.read_newest("index", 1),
            store.count("index"),
            **options,
        )

    await read_every_way()
    with replica.frozen():
        await hasty.commit([MOVE])
        assert {type(each) for each in await read_every_way(return_exceptions=True)} == {
            FailingOver
        }
    await_replica(admin)
    assert await read_every_way() == [{"a": b"one"}, [b"one"], ["a"], [("a", 1)], ["a"], 1]


async def test_only_replicated_commits_are_told_and_any_other_leaves_a_gap(
    monkeypatch, admin, replica, store, hasty
):
    monkeypatch.setattr(redis_listener, "ECHO_SECONDS", 0.5)
    hasty.subscribe("match")
    async with listening(hasty) as notices:
        assert {await hear(notices), await hear(notices)} == {Gap(), Gap("match")}
        with replica.frozen(), pytest.raises(FailingOver):
            await store.commit([replace(MOVE, topic="match")])
        assert await hear(notices) == Gap("match")
        await_replica(admin)
        await store.commit([Commit({"a": R2}, notice=b"rejected"), Commit({}, notice=b"safe")])
        assert await hear(notices) == b"safe"


async def test_without_a_replica_nothing_is_written(admin, replica, store):
    replica.kill()
    wait_until(lambda: not admin.info("replication")["connected_slaves"])
    with pytest.raises(FailingOver, match="too few replicas"):
        await store.commit([MOVE])
    assert admin.keys() == []


async def test_a_read_that_waits_holds_up_no_commit(monkeypatch, admin, redis_server, replica):
    monkeypatch.setattr(redis_replicas, "WAIT_MILLISECONDS", 0)
    async with opened(RedisStore.from_url(redis_server.url, replicas=1)) as store:
        await read(store, "a")
        with replica.frozen():
            waiting = asyncio.gather(store.read_index("index"), store.commit([MOVE]))
            await asyncio.to_thread(wait_until, lambda: admin.info()["blocked_clients"] == 2)
        assert (await waiting)[1].accepted == [True]


async def test_a_full_redis_still_reads(admin, store):
    await store.commit([MOVE])
    admin.config_set("maxmemory", 1)
    assert (await read(store, "a"), await store.count("index")) == ({"a": b"one"}, 1)


async def test_a_replica_answers_nothing(replica):
    async with opened(RedisStore.from_url(replica.url, replicas=1)) as store:
        with pytest.raises(StoreUnavailable, match="is a replica"):
            await read(store, "a")


@pytest.fixture
async def spare(tmp_path, redis_server, admin, store):
    """A second replica, which the store has seen in step."""
    with RedisServer(tmp_path / "spare", "--replicaof", HOST, str(redis_server.port)) as spare:
        wait_until(lambda: admin.publish("anything", "") == 0 and admin.wait(2, 100) == 2)
        await read(store, "a")
        yield spare


async def test_nothing_is_acknowledged_between_a_promotion_and_the_other_replicas_following(
    monkeypatch, replica, spare, store, hasty
):
    monkeypatch.setattr(redis_replicas, "HANDOVER_MILLISECONDS", 1000)
    with spare.client() as promoted, replica.client() as follower:
        promoted.replicaof("NO", "ONE")
        committing = asyncio.create_task(store.commit([MOVE]))
        while not follower.exists("tableside:record:a"):
            await read(hasty, "a")
        follower.replicaof(HOST, spare.port)
        with pytest.raises(FailingOver):
            await committing


async def test_a_lost_replica_is_waited_for_only_once(monkeypatch, spare, store):
    spare.kill()
    monkeypatch.setattr(redis_replicas, "HANDOVER_MILLISECONDS", 500)
    assert (await store.commit([MOVE])).accepted == [True]
    monkeypatch.setattr(redis_replicas, "HANDOVER_MILLISECONDS", 10**9)
    assert await read(store, "a") == {"a": b"one"}
