from functools import partial

import pytest
from redis import Redis

from state.redis_store import RedisStore
from state.sqlite_store import SqliteStore
from tests.state.stores import opened
from tests.support.redis_server import RedisServer


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
async def store(redis_server):
    async with opened(RedisStore.from_url(redis_server.url)) as store:
        yield store


@pytest.fixture
async def other(redis_server):
    async with opened(RedisStore.from_url(redis_server.url)) as store:
        yield store


@pytest.fixture
def admin(redis_server):
    with Redis.from_url(redis_server.url) as client:
        yield client


@pytest.fixture(params=["sqlite", "redis"])
def new_store(request, tmp_path):
    """Each call opens the same data, as another process would."""
    if request.param == "sqlite":
        return partial(SqliteStore, tmp_path / "tableside.db")
    return partial(RedisStore.from_url, request.getfixturevalue("redis_server").url)
