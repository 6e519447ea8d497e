import pytest

from tests.support.redis_server import RedisServer, require_redis
from tests.support.servers import Server


@pytest.fixture
def redis(tmp_path):
    require_redis()
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    redis_url = request.getfixturevalue("redis").url if request.param == "redis" else None
    with Server(tmp_path, redis_url=redis_url) as server:
        yield server
