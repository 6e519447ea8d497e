"""Every connection follows the primary, with real sentinels."""

import asyncio
import gc
from contextlib import aclosing, asynccontextmanager, suppress
from urllib.parse import urlencode

import pytest

from state.redis_store import RedisStore
from state.redis_urls import open_pool
from state.store import Commit, FailingOver, StoreUnavailable
from tests.state.stores import R1, R2, hear, hear_again, listening, opened, read
from tests.support.redis_server import HOST, Certificate
from tests.support.sentinel import NAME, SentinelRedis
from tests.support.servers import TIMEOUT_SECONDS

# A TLS connection can still be closing when its test's event loop ends.
pytestmark = [pytest.mark.anyio, pytest.mark.filterwarnings("ignore:unclosed:ResourceWarning")]


@pytest.fixture(scope="module", autouse=True)
def collect_garbage():
    """Or the warning about such a connection would fail whichever later test met it."""
    yield
    gc.collect()


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """With TLS, and with one password for the data and another for the sentinels."""
    folder = tmp_path_factory.mktemp("sentinel")
    certificate = Certificate(folder)
    passwords = {"password": "d@ta/pass", "sentinel_password": "watch&word"}
    with SentinelRedis(folder, certificate=certificate, **passwords) as redis:
        redis.url += "&" + urlencode({"ssl_ca_certs": certificate.file})
        yield redis


async def eventually(attempt):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            with suppress(StoreUnavailable):
                return await attempt()
            await asyncio.sleep(0.05)


@asynccontextmanager
async def killed(redis):
    with redis.primary_killed():
        await asyncio.to_thread(redis.await_new_primary)
        yield


@asynccontextmanager
async def frozen(redis):
    old = redis.primary
    with old.frozen():
        await asyncio.to_thread(redis.await_new_primary)
        yield
    demote(old, redis)


@asynccontextmanager
async def replaced_while_alive(redis):
    old = redis.primary
    with redis.sentinels[0].client() as sentinel:
        sentinel.execute_command("SENTINEL", "FAILOVER", NAME)
    await asyncio.to_thread(redis.await_new_primary)
    yield
    with old.client() as client:
        assert client.role()[0] == b"master", "the store must move before it is turned away"
    demote(old, redis)


def demote(old, redis):
    """As the sentinels would, ten seconds later."""
    with old.client() as client:
        client.replicaof(HOST, redis.primary.port)
    redis.settle()


@pytest.mark.parametrize("fault", [killed, frozen, replaced_while_alive])
async def test_commits_reads_and_notices_move_to_the_new_primary(guarded, fault):
    key, url = fault.__name__, guarded.url.replace(f"/{NAME}", f"/{NAME}/3")
    async with (
        opened(RedisStore.from_url(url, replicas=1)) as store,
        listening(store) as notices,
    ):
        await hear(notices)
        await store.commit([Commit({}, R1, {key: b"1"}, [(key, b"1")])])
        await store.read_log(key)
        async with fault(guarded), opened(RedisStore.from_url(url)) as other:
            move = Commit({key: R1}, R2, {key: b"2"}, [(key, b"2")])
            await eventually(lambda: store.commit([move]))
            assert await read(other, key) == {key: b"2"}
            assert await store.read_log(key) == [b"1", b"2"]
            await hear_again(notices, other)
            with guarded.primary.client() as client:
                assert list(client.info("keyspace")) == ["db3"]


async def test_a_crowd_gets_past_a_silent_sentinel_and_forgets_none(tmp_path):
    with SentinelRedis(tmp_path, replicas=0) as redis:
        first, *others = redis.sentinels
        async with aclosing(open_pool(redis.url)) as pool:
            with first.frozen():
                named = await asyncio.gather(*(pool.get_master_address() for _ in range(5)))
            for sentinel in others:
                sentinel.kill()
            named.append(await pool.get_master_address())
    assert set(named) == {(HOST, redis.primary.port)}


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("d%40ta", "hunter2", "invalid username-password"),
        ("watch", "hunter2", "needs another sentinel_password"),
        (f"/{NAME}", "/other", "knows no such name"),
        ("ssl_ca_certs", "client_name", "CERTIFICATE_VERIFY_FAILED"),
    ],
)
async def test_a_mistake_is_named_and_not_taken_for_a_failover(guarded, right, wrong, cause):
    async with opened(RedisStore.from_url(guarded.url.replace(right, wrong, 1))) as store:
        with pytest.raises(StoreUnavailable, match=cause) as caught:
            await store.inspect(serving=True)
    assert not isinstance(caught.value, FailingOver)
    assert not any(secret in str(caught.value) for secret in ("hunter2", "ta/pass", "&word"))


@pytest.mark.parametrize("sentinel_password", [None, "shared"])
async def test_one_password_does_for_sentinels_with_the_same_or_none(tmp_path, sentinel_password):
    with SentinelRedis(tmp_path, 0, "shared", sentinel_password) as redis:
        async with opened(RedisStore.from_url(redis.url.partition("?")[0])) as store:
            assert await store.inspect(serving=True) == []
