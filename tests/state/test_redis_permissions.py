"""A Redis user who lacks a permission is refused before anything is written."""

import pytest

from state.redis_store import RedisStore
from state.store import ABSENT, Commit, StoreUnavailable
from tests.state.stores import R1, R2, hear, listening, opened

pytestmark = pytest.mark.anyio

OLD = Commit({}, R1, {"a": b"old", "b": b"old"}, [("log", b"old")], [("index", "a", 1)])
NEW = Commit(
    {"c": ABSENT},
    R2,
    {"c": b"new", "b": None},
    [("log", b"new")],
    [("index", "c", 2), ("index", "a", None)],
    b"notice",
)
TO_COMMIT = ["GETRANGE", "GET", "SET", "DEL", "EXISTS", "RPUSH", "ZADD", "ZREM", "PUBSUB"]
TO_COMMIT += ["SETRANGE"]


def lacking(*commands):
    """ACL rules, each with the command that it forbids."""
    return [("resetchannels", "PUBLISH"), *((f"-{each}", each) for each in commands)]


@pytest.fixture
async def limited(redis_server, admin):
    """A store with data, which another worker listens to, as a user whom `forbid` limits."""
    forbid(admin)
    url = redis_server.url.replace("//", "//limited:secret@")
    async with (
        opened(RedisStore.from_url(redis_server.url)) as other,
        listening(other) as notices,
        opened(RedisStore.from_url(url)) as store,
    ):
        await other.commit([OLD])
        await hear(notices)
        yield store


def forbid(admin, *rules):
    admin.execute_command("ACL", "SETUSER", "limited", "on", ">secret", "~tableside:*", "+@all")
    admin.execute_command("ACL", "SETUSER", "limited", "resetchannels", "&tableside:*", *rules)


async def assert_refused_whole(admin, cases, attempt):
    def everything():
        return {key: admin.dump(key) for key in admin.scan_iter()}

    before = everything()
    for rule, command in cases:
        forbid(admin, rule)
        # Redis words a refusal itself when the command comes before any write.
        with pytest.raises(StoreUnavailable, match=f"may not run {command} |can't run"):
            await attempt()
        assert everything() == before, rule
    forbid(admin)
    await attempt()


async def test_a_restore(admin, limited):
    cases = lacking(*TO_COMMIT, "SCAN", "UNLINK", "LPOP", "LLEN", "EXPIRE", "RENAME", "PERSIST")
    await assert_refused_whole(admin, cases, lambda: limited.restore([NEW], replace=True))
    assert await limited.read_all() == ({"c": b"new"}, {"log": [b"new"]})


async def test_a_commit(admin, limited):
    await assert_refused_whole(admin, lacking(*TO_COMMIT), lambda: limited.commit([NEW]))
    assert (await limited.read_all()).records == {"a": b"old", "c": b"new"}


async def test_serving(admin, limited):
    cases = lacking(
        *TO_COMMIT, "SADD", "PING", "SUBSCRIBE", "UNSUBSCRIBE", "LRANGE", "ZRANGEBYSCORE"
    )
    await assert_refused_whole(admin, cases, lambda: limited.inspect(serving=True))


async def test_a_reading_of_everything(admin, limited):
    cases = [(f"-{command}", command) for command in ("DEL", "SADD", "SREM", "SPOP", "EXPIRE")]
    await assert_refused_whole(admin, cases, limited.read_all)


async def test_serving_loads_no_script(admin, limited):
    forbid(admin, "-SCRIPT")
    assert await limited.inspect(serving=True) == []


async def test_a_backup_needs_no_channel(admin, limited):
    forbid(admin, "resetchannels")
    assert await limited.inspect(serving=False) == []
    assert (await limited.read_all()).records == OLD.writes
