import asyncio
import os
import stat

import pytest

from rooms.records import KINDS
from server.settings import ServerSettings
from server.storage import formats
from state.store import Contents
from tests.support import backups
from tests.support.clients import PASSWORD, Organizer, Phone, refusal
from tests.support.operations import altered
from tests.support.servers import Server, wait_until


def on_store(server, work):
    async def run():
        store = ServerSettings(data=str(server.data), redis_url=server.redis_url).open_store()
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


def stored(server):
    return on_store(server, lambda store: store.read_all())


def start_match(server):
    table = Organizer(server).open_table()
    ada, ben = (Phone(server).sit(table, name) for name in ("Ada", "Ben"))
    for phone, column in [(ada, 0), (ben, 1)] * 2:
        phone.move(column)
    return ada, ben


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A stopped server with an admin and a match half played, and its backup."""
    with Server(tmp_path_factory.mktemp("source")) as server:
        Phone(server).sign_up("Admin", server.link("/setup/"))
        server.phones = start_match(server)
    server.backup = server.directory / "backup"
    assert "4 moves" in server.run("export", server.backup)
    return server


def test_to_redis_and_back_gives_the_same_file_and_the_same_indexes(source, redis, tmp_path):
    file = source.backup
    for name, url in [("first", redis.url), ("second", None)]:
        server = Server(tmp_path / name, redis_url=url)
        server.run("import", file)
        server.run("export", file := tmp_path / f"{name}.backup")
        assert file.read_bytes() == source.backup.read_bytes()
        for index in "games", "accounts", "matches:four-in-a-row", "versions:liars-dice":
            before, after = (
                on_store(each, lambda store, index=index: store.read_index(index))
                for each in (source, server)
            )
            assert before == after != []


def test_a_match_and_an_account_go_on_in_the_other_store(source, redis, tmp_path):
    server = Server(tmp_path, redis_url=redis.url)
    server.run("import", source.backup)
    with server:
        ada, ben = (Phone(server, phone.token) for phone in source.phones)
        for phone in ada, ben:
            phone.group = source.phones[0].group
            phone.watch(f"group:{phone.group}")
        for phone, column in [(ada, 0), (ben, 1)]:
            phone.move(column)
        assert ada.move(0)["result"] == {
            "kind": "won",
            "winners": [0],
            "scores": None,
            "roles": None,
        }
        signed_in = Phone(server).http.post(
            "/sign-in", data={"name": "Admin", "password": PASSWORD}
        )
        assert signed_in.status_code == 303


def test_no_byte_of_an_unexported_record_is_in_the_file(source):
    private = {
        key: value
        for key, value in stored(source).records.items()
        if not KINDS[key.partition(":")[0]].exported
    }
    assert any(key.startswith("receipts:") for key in private)
    file = source.backup.read_bytes()
    assert not [key for key, value in private.items() if key.encode() in file or value in file]
    assert backups.unpack(file).records.keys() == stored(source).records.keys() - private.keys()


def test_a_match_is_in_the_file_without_its_earlier_position(source):
    key = f"match:{source.phones[0].group}"
    assert formats.base_of(stored(source).records[key])
    assert not formats.base_of(backups.unpack(source.backup.read_bytes()).records[key])


def test_the_order_of_writing_leaves_no_trace(source):
    records, logs = backups.unpack(source.backup.read_bytes())
    assert list(records) == sorted(records)
    backwards = Contents(dict(reversed(records.items())), logs)
    assert backups.pack(backwards) == source.backup.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_the_file_is_its_owners_alone(source):
    assert stat.S_IMODE(source.backup.stat().st_mode) == 0o600


def test_an_export_that_fails_leaves_the_last_one(source, tmp_path):
    (file := tmp_path / "backup").write_bytes(earlier := backups.pack(Contents({}, {})))
    full_disk = "import os\ndef fail(_): raise OSError(28, 'No space left')\nos.fsync = fail"
    server = altered(Server(source.directory), full_disk)
    assert "No space left" in server.run("export", file, succeeds=False)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [earlier]
    source.run("export", file)
    assert file.read_bytes() == source.backup.read_bytes()


def test_an_export_with_no_room_to_sort_says_so(source, tmp_path):
    small = "from server.storage import disk_dict\ndisk_dict._SCHEMA += 'PRAGMA max_page_count=4'"
    server = altered(Server(source.directory), small)
    assert "TMPDIR" in server.run("export", tmp_path / "backup", succeeds=False)
    assert list(tmp_path.iterdir()) == []


def test_an_export_overwrites_only_a_backup(source):
    database = source.data / "tableside.db"
    assert "is not a backup" in source.run("export", database, succeeds=False)
    assert stored(source).records


def test_a_mistyped_folder_is_not_an_empty_backup(tmp_path):
    assert "no data" in Server(tmp_path).run("export", tmp_path / "file", succeeds=False)
    assert list(tmp_path.iterdir()) == []


def with_record(file, key, value):
    records, logs = backups.unpack(file)
    return backups.pack(Contents(records | {key: value}, logs))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"", "not a Tableside backup"),
        (lambda file: file[:-1], "cut short"),
        (lambda file: file.replace(b"Ada", b"Eve"), "damaged"),
        (lambda file: file.replace(b"\n", b"\r\n"), "damaged"),
        (lambda file: file.replace(b"backup 1", b"backup 2"), "newer Tableside"),
        (lambda file: backups.pack(7), "damaged"),
        (lambda file: backups.pack([{}]), "damaged"),
        (lambda file: backups.pack([{"table:X": 7}, {}]), "damaged"),
        (lambda file: backups.signed(file[:-40]), "damaged"),
        (lambda file: backups.signed(file), "damaged"),
        (lambda file: with_record(file, "table:X", b"\x09"), "Upgrade Tableside"),
        (lambda file: with_record(file, "trophy:X", b"\x01\x80"), "'trophy'"),
        (lambda file: with_record(file, "table:X", b"\x01\x80"), "table:X is damaged"),
        (lambda file: backups.pack(Contents({}, {"m": [b""]})), "match m is damaged"),
    ],
)
def test_a_bad_file_is_refused_before_the_store_is_opened(source, tmp_path, spoil, cause):
    (file := tmp_path / "backup").write_bytes(spoil(source.backup.read_bytes()))
    server = Server(tmp_path)
    assert cause in server.run("import", "--replace", file, succeeds=False)
    assert not server.data.exists()


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    with Server(tmp_path, redis_url=url) as server:
        yield server
    assert '"level": "error"' not in server.log


def test_a_running_server_goes_back_to_its_own_backup(server, tmp_path):
    ada, ben = start_match(server)
    before = ada.wait_for(lambda state: state["moves"])
    server.run("export", file := tmp_path / "backup")
    ada.move(5)
    ben.move(5)
    later = ada.wait_for(lambda state: state["moves"])["turn"]
    assert "--replace" in server.run("import", file, succeeds=False)
    assert len(stored(server).logs[ada.group]) == 6

    server.run("import", "--replace", file)
    assert refusal(ada.command, "move", group=ada.group, turn=later, move=0).code == "stale_turn"
    assert ada.wait_for(lambda state: state["turn"] == before["turn"])["view"] == before["view"]
    ada.move(0)
    assert len(stored(server).logs[ada.group]) == 5


def test_a_running_server_takes_on_another_servers_data_and_secret(server, source):
    ada, _ = start_match(server)
    organizer = Organizer(server)
    table = organizer.open_table()
    for topic in f"event:{organizer.code}", f"table:{table}":
        organizer.watch(topic)
    server.run("import", "--replace", source.backup)
    for _ in range(2):
        assert organizer.receive_until(lambda f: f["type"] == "error")["code"] == "not_found"
    assert ada.receive_until(lambda frame: frame["type"] == "error")["code"] == "not_found"
    wait_until(lambda: "has been replaced" in server.log)
    assert ada.http.get(server.link("/setup/")).status_code == 404
    assert "used already" in ada.http.get(source.link("/setup/")).text
    theirs = source.phones[0]
    assert Phone(server, theirs.token).watch(f"group:{theirs.group}")["moves"]
