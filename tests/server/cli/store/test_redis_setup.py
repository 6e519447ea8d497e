import json

import pytest
from redis import Redis

from tests.support.clients import Organizer, Phone
from tests.support.operations import altered
from tests.support.redis_server import HOST, Certificate, RedisServer
from tests.support.sentinel import SentinelRedis
from tests.support.servers import Server, free_port, wait_until

RISKY = ("--appendonly", "no", "--maxmemory-policy", "allkeys-lru")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--maxmemory-policy", "volatile-lru"), []),
        ((*RISKY, "--rename-command", "CONFIG", ""), ["noeviction", "appendonly"]),
        (("--rename-command", "INFO", ""), ["does not answer INFO"]),
    ],
)
def test_a_risky_redis_serves_with_a_warning(tmp_path, options, expected):
    with RedisServer(tmp_path, *options) as redis, Server(tmp_path, redis_url=redis.url) as server:
        logged = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert all(word in line for word, line in zip(expected, logged, strict=True))


def test_a_cluster_is_refused(tmp_path):
    bus = ("--cluster-port", str(free_port()))
    with RedisServer(tmp_path, "--cluster-enabled", "yes", *bus) as redis:
        server, options = Server(tmp_path, redis_url=redis.url), ["--host", "127.0.0.1"]
        assert "Cluster" in server.run("serve", *options, "--port", 0, succeeds=False)


def test_a_user_with_no_channels_can_export_but_neither_serve_nor_import(tmp_path):
    user = ("--user", "site", "on", ">secret", "~*", "+@all")
    backup, again = tmp_path / "backup", tmp_path / "again"
    with RedisServer(tmp_path, *user) as redis:
        with Server(tmp_path, redis_url=redis.url):
            pass
        site = Server(tmp_path, redis_url=redis.url.replace("//", "//site:secret@"))
        site.run("export", backup)
        for command in ("import", "--replace", backup), ("serve", "--host", HOST, "--port", 0):
            assert "may not run PUBLISH tableside:notices:0" in site.run(*command, succeeds=False)
        site.run("export", again)
    assert again.read_bytes() == backup.read_bytes()


def test_a_replica_is_named_at_the_start(tmp_path):
    with RedisServer(tmp_path) as redis, Redis.from_url(redis.url) as admin:
        admin.replicaof(HOST, redis.port)
        server = Server(tmp_path, redis_url=redis.url)
        assert "is a replica" in server.run("serve", "--host", HOST, "--port", 0, succeeds=False)


def test_health_fails_while_redis_is_full_or_demoted(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Redis.from_url(redis.url) as admin,
        Server(tmp_path, redis_url=redis.url) as server,
    ):
        http = Phone(server).http
        for begin, end in [
            ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
            (f"REPLICAOF {HOST} {redis.port}", "REPLICAOF NO ONE"),
        ]:
            admin.execute_command(*begin.split())
            wait_until(lambda: http.get("/healthz").status_code == 503)
            admin.execute_command(*end.split())
            wait_until(lambda: http.get("/healthz").status_code == 200)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"REDIS_URL": "", "TABLESIDE_REPLICAS": "1"}, "Set REDIS_URL for --replicas"),
        ({"TABLESIDE_REDIS_CA_FILE": __file__}, "TABLESIDE_REDIS_CA_FILE must name"),
        ({"TABLESIDE_REDIS_VERIFY": "perhaps"}, "TABLESIDE_REDIS_VERIFY must be"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    server = Server(tmp_path, redis_url=f"rediss://{HOST}:{free_port()}")
    assert cause in server.run("serve", "--host", HOST, "--port", 0, succeeds=False, env=settings)


def test_a_self_signed_certificate_is_trusted_only_by_a_setting(tmp_path):
    certificate, backup = Certificate(tmp_path), tmp_path / "backup"
    settings = {"TABLESIDE_REDIS_CA_FILE": str(certificate.file), "TABLESIDE_REDIS_VERIFY": "no"}
    with RedisServer(tmp_path, certificate=certificate, password="secret") as redis:
        hint = Server(tmp_path, redis_url=redis.url).run("export", backup, succeeds=False)
        for name, value in settings.items():
            assert name in hint
            with Server(tmp_path, redis_url=redis.url, env={name: value}) as server:
                assert "Exported" in server.run("export", backup)


def test_a_start_gives_up_on_replicas_that_do_not_come(tmp_path):
    with RedisServer(tmp_path) as redis:
        server = Server(tmp_path, redis_url=redis.url)
        altered(
            server, "import server.cli, sys; sys.modules['server.cli.serve'].FAILOVER_SECONDS=0"
        )
        said = server.run("serve", "--host", HOST, "--port", 0, "--replicas", 1, succeeds=False)
    assert "too few replicas" in said


def test_servers_and_commands_ride_out_a_failover(tmp_path):
    certificate, backup = Certificate(tmp_path), tmp_path / "backup"
    env = {"TABLESIDE_REDIS_CA_FILE": str(certificate.file), "TABLESIDE_REPLICAS": "1"}
    with (
        SentinelRedis(tmp_path, 2, "data", "watch", certificate) as redis,
        Server(tmp_path / "early", redis_url=redis.url, env=env) as early,
    ):
        http, organizer = Phone(early).http, Organizer(early)
        event = organizer.open_event()
        with (
            redis.primary_killed(),
            Server(tmp_path / "late", redis_url=redis.url, env=env) as late,
        ):
            assert "Waiting up to" in late.log
            wait_until(lambda: http.get("/healthz").status_code == 200)
            assert organizer.http.get(f"/api/events/{event['code']}").status_code == 200
            late.run("export", backup)
            late.run("import", "--replace", backup)
        for replica in redis.replicas:
            replica.kill()
        wait_until(lambda: http.get("/healthz").status_code == 503)
        assert organizer.http.get(f"/api/events/{event['code']}").json()["code"] == "unavailable"
        assert '"error"' not in early.log
