"""Who hears a notice, and that each way of missing one ends in a gap."""

import asyncio

import pytest
from redis import ConnectionError

from state import redis_listener
from state.redis_store import RedisStore
from state.store import Commit, Gap, StoreUnavailable
from tests.state.stores import R1, hear, hear_again, listening, opened
from tests.support.redis_server import HOST
from tests.support.servers import free_port, wait_until

pytestmark = pytest.mark.anyio


@pytest.fixture
async def heard(monkeypatch, store):
    monkeypatch.setattr(redis_listener, "RECONNECT_SECONDS", 0.01)
    async with listening(store) as heard:
        assert await hear(heard) == Gap()
        yield heard


def tell(store, *notices, topic=""):
    return store.commit([Commit({}, notice=notice, topic=topic) for notice in notices])


async def subscribe(store, heard, topic):
    store.subscribe(topic)
    assert await hear(heard) == Gap(topic)


def calls(admin, command):
    return admin.info("commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]


async def test_the_notices_of_accepted_commits_arrive_in_order_whatever_their_topic(
    store, other, heard
):
    await subscribe(store, heard, "match")
    batch = [
        Commit({}, notice=b"\0first"),
        Commit({"x": R1}, notice=b"rejected"),
        Commit({}, notice=b"second", topic="match"),
        Commit({}, notice=b"\xffthird"),
    ]
    await other.commit(batch)
    assert [await hear(heard) for _ in range(3)] == [b"\0first", b"second", b"\xffthird"]


async def test_a_topic_is_heard_only_while_it_is_subscribed(store, other, heard):
    await tell(other, b"before", topic="match")
    await subscribe(store, heard, "match")
    await tell(other, b"elsewhere", topic="another")
    await tell(other, b"during", topic="match")
    assert await hear(heard) == b"during"
    store.unsubscribe("match")
    await subscribe(store, heard, "next")
    await tell(other, b"after", topic="match")
    await tell(other, b"last")
    assert await hear(heard) == b"last"


async def test_own_notices_silent_batches_and_other_databases_are_not_heard(
    redis_server, store, other, heard
):
    async with listening(other) as theirs:
        await hear(theirs)
        await tell(store, b"own")
        await other.commit([Commit({}, R1, {"a": b"one"})])
        async with opened(RedisStore.from_url(redis_server.url.replace("/0", "/1"))) as neighbour:
            await tell(neighbour, b"another server")
        await tell(other, b"last")
        assert await hear(heard) == b"last"


async def test_nothing_is_published_that_only_its_sender_would_hear(admin, store, other, heard):
    await subscribe(store, heard, "match")
    async with listening(other) as theirs:
        await hear(theirs)
        before = calls(admin, "publish")
        await tell(store, *[b"move"] * 100, topic="match")
        assert calls(admin, "publish") - before < 100


async def test_a_sender_that_is_cut_off_unawares_still_tells_the_others(admin, store, other, heard):
    await subscribe(store, heard, "match")
    (own,) = admin.client_list("pubsub")
    async with listening(other) as theirs:
        await hear(theirs)
        await subscribe(other, theirs, "match")
        await tell(store, b"connected")
        assert await hear(theirs) == b"connected"
        admin.client_kill_filter(_id=own["id"])
        await tell(store, b"move", topic="match")
        assert await hear(theirs) == b"move"


async def test_a_lost_connection_is_a_gap_and_its_topics_are_taken_up_again(
    admin, store, other, heard
):
    await subscribe(store, heard, "match")
    assert admin.client_kill_filter(_type="pubsub") == 1
    assert {await hear(heard), await hear(heard)} == {Gap(), Gap("match")}
    await tell(other, b"after", topic="match")
    assert await hear(heard) == b"after"


async def test_gaps_go_on_for_as_long_as_it_cannot_subscribe(monkeypatch, admin, other, heard):
    monkeypatch.setattr(redis_listener, "DEAF_SECONDS", 0.02)
    admin.execute_command("ACL SETUSER default -subscribe")
    admin.client_kill_filter(_type="pubsub")
    assert [await hear(heard) for _ in range(3)] == [Gap()] * 3
    admin.execute_command("ACL SETUSER default +subscribe")
    await hear_again(heard, other)


async def test_a_quiet_spell_is_not_a_gap(admin, monkeypatch, store, other):
    monkeypatch.setattr(redis_listener, "ECHO_SECONDS", 0.3)
    async with listening(store) as heard:
        await hear(heard)
        await asyncio.to_thread(wait_until, lambda: calls(admin, "publish") >= 3)
        await tell(other, b"at last")
        assert await hear(heard) == b"at last"


async def test_a_connection_that_falls_silent_is_a_gap(monkeypatch, store, other):
    monkeypatch.setattr(redis_listener, "ECHO_SECONDS", 0.1)
    async with listening(store) as heard:
        await hear(heard)
        store._listener._subscriber._transport.pause_reading()
        await tell(other, b"lost")
        await hear_again(heard, other)


async def test_a_demoted_primary_is_a_gap_even_if_nothing_is_written(monkeypatch, admin, store):
    monkeypatch.setattr(redis_listener, "ECHO_SECONDS", 0.1)
    async with listening(store) as heard:
        await hear(heard)
        admin.replicaof(HOST, free_port())
        assert await hear(heard) == Gap()


async def test_a_commit_that_arrives_after_it_was_given_up_is_heard(store, other, heard):
    delayed, write = [], store._write

    async def lose(*command):
        delayed.append(command)
        raise ConnectionError

    await tell(other, b"the script is loaded")
    await hear(heard)
    store._write = lose
    with pytest.raises(StoreUnavailable):
        await tell(store, b"late")
    assert await hear(heard) == Gap()
    await write(*delayed[0])
    assert await hear(heard) == b"late"
