"""The contract that every store keeps."""

import asyncio
from itertools import count
from math import inf

import pytest

from state.store import ABSENT, Commit, CommitResult, Contents, Gap, Stored
from tests.state.stores import R1, R2, R3, hear, listening, opened, read

pytestmark = pytest.mark.anyio


@pytest.fixture
async def store(new_store):
    async with opened(new_store()) as store:
        yield store


@pytest.fixture
async def other(new_store):
    async with opened(new_store()) as store:
        yield store


async def test_a_record_is_read_by_expecting_it_absent(store):
    assert await store.commit([Commit({"a": ABSENT}, R1, {"a": b"one"})]) == CommitResult(
        [True], {}
    )
    outcome = await store.commit([Commit({"a": ABSENT, "b": ABSENT})])
    assert outcome == CommitResult([False], {"a": Stored(R1, b"one")})


async def test_an_overwrite_keeps_the_rest_of_a_record(store):
    await store.commit([Commit({}, R1, {"a": b"\x00\xffone two"})])
    batch = [
        Commit({"a": R1}, R2, overwrites={"a": b"\xff\x00six"}),
        Commit({"a": R1}, R3, overwrites={"a": b"too late"}),
    ]
    fresh = {"a": Stored(R2, b"\xff\x00six two")}
    assert await store.commit(batch) == CommitResult([True, False], fresh)


async def test_an_empty_batch_does_nothing(store):
    assert await store.commit([]) == CommitResult([], {})


async def test_a_commit_with_one_wrong_expectation_does_nothing_at_all(store):
    await store.commit(
        [Commit({}, R1, {"a": b"one", "b": b"one"}, index_updates=[("index", "a", 1)])]
    )
    rejected = Commit(
        {"a": R1, "b": R3},
        R2,
        {"a": None, "b": b"two", "c": b"two"},
        [("log", b"entry")],
        [("index", "a", None), ("index", "c", 2)],
    )
    assert await store.commit([rejected]) == CommitResult([False], {"b": Stored(R1, b"one")})
    assert await read(store, "a", "b", "c") == {"a": b"one", "b": b"one"}
    assert await store.read_log("log") == []
    assert await store.read_index("index") == ["a"]


async def test_a_record_that_was_only_read_as_absent_guards_a_commit(store):
    await store.commit([Commit({}, R1, {"pause": b"on"})])
    outcome = await store.commit([Commit({"pause": ABSENT}, R2, {"seat": b"taken"})])
    assert outcome.accepted == [False]
    assert await read(store, "seat") == {}


async def test_each_commit_of_a_batch_sees_those_before_it(store):
    batch = [Commit({"a": ABSENT}, R1, {"a": b"one"}), Commit({"a": R1}, R2, {"a": b"two"})]
    assert await store.commit(batch) == CommitResult([True, True], {})
    assert await read(store, "a") == {"a": b"two"}


async def test_a_rejected_commit_fails_only_those_that_rest_on_it(store):
    outcome = await store.commit(
        [
            Commit({"gone": R3}, R1, {"a": b"one"}),
            Commit({"a": R1}, R2, {"a": b"two"}),
            Commit({"b": ABSENT}, R3, {"b": b"three"}),
        ]
    )
    assert outcome == CommitResult([False, False, True], {"gone": None, "a": None})
    assert await read(store, "a", "b") == {"b": b"three"}


async def test_fresh_records_are_as_the_whole_batch_left_them(store):
    await store.commit([Commit({}, R1, {"a": b"one"})])
    outcome = await store.commit([Commit({"a": ABSENT}), Commit({"a": R1}, R2, {"a": b"two"})])
    assert outcome == CommitResult([False, True], {"a": Stored(R2, b"two")})


async def test_a_deleted_record_is_absent_again(store):
    await store.commit([Commit({}, R1, {"a": b"one"}), Commit({}, R2, {"a": None, "never": None})])
    outcome = await store.commit([Commit({"a": R1}), Commit({"a": ABSENT, "never": ABSENT})])
    assert outcome == CommitResult([False, True], {"a": None})


async def test_of_many_that_race_for_a_record_one_wins(store, other):
    commits = [Commit({"seat": ABSENT}, n.to_bytes(8), {"seat": b"%d" % n}) for n in range(20)]
    outcomes = await asyncio.gather(
        *(each.commit([commit]) for each, commit in zip([store, other] * 10, commits, strict=True))
    )
    (winner,) = [n for n, outcome in enumerate(outcomes) if outcome.accepted == [True]]
    assert await read(store, "seat") == {"seat": b"%d" % winner}


async def test_a_roomful_can_read_at_once(store):
    await store.commit([Commit({}, index_updates=[("games", "a", 0)])])
    found = await asyncio.gather(*(store.read_index("games") for _ in range(300)))
    assert found == [["a"]] * 300


async def test_a_large_commit_fits(store):
    writes = {f"key:{n}": b"value" for n in range(2000)} | {"big": bytes(2_000_000)}
    await store.commit([Commit({}, R1, writes)])
    assert await read(store, *writes) == writes


async def test_a_log_keeps_its_order_and_its_repeats(store):
    await store.commit([Commit({}, appends=[("log", b"b"), ("other", b"x"), ("log", b"a")])])
    await store.commit([Commit({}, appends=[("log", b"a")])])
    assert await store.read_log("log") == [b"b", b"a", b"a"]


async def test_an_index_lists_members_by_score_and_then_by_name(store):
    scores = {"late": 1e10 + 0.001, "b": 1e10, "a": 1e10, "zero": 0, "negative": -1}
    await store.commit([Commit({}, index_updates=[("index", *each) for each in scores.items()])])
    assert await store.read_index("index") == ["negative", "zero", "a", "b", "late"]
    assert await store.read_index("index", up_to=1e10) == ["negative", "zero", "a", "b"]
    assert await store.read_index("index", inf, limit=2) == ["negative", "zero"]
    assert await store.read_index("other") == []


async def test_a_member_can_be_moved_or_removed(store):
    await store.commit([Commit({}, index_updates=[("index", name, 1) for name in "abc"])])
    changes = [("index", "a", 2), ("index", "b", None), ("index", "never", None)]
    await store.commit([Commit({}, index_updates=changes)])
    assert await store.read_index("index") == ["c", "a"]


async def test_an_index_is_read_a_page_at_a_time_from_either_end(store):
    scores = {"a": 1, "b": 2.5, "c": 2.5, "d": 2.5, "e": 1_798_000_000.123456}
    await store.commit([Commit({}, index_updates=[("index", *each) for each in scores.items()])])
    assert await store.read_page("index", 2) == [("a", 1), ("b", 2.5)]
    assert await store.read_page("index", 9, 2.5, skip=2) == [("d", 2.5), ("e", scores["e"])]
    assert await store.read_page("index", 9, scores["e"], skip=1) == []
    assert await store.read_newest("index", 2) == ["e", "d"]
    assert await store.read_newest("index", 2, skip=4) == ["a"]
    assert (await store.count("index"), await store.count("other")) == (5, 0)


async def test_a_log_is_dropped_only_by_a_commit_that_is_accepted(store):
    await store.commit([Commit({}, appends=[("a", b"one"), ("b", b"one")])])
    await store.commit([Commit({}, dropped_logs=["a"]), Commit({"x": R1}, dropped_logs=["b"])])
    assert (await store.read_log("a"), await store.read_log("b")) == ([], [b"one"])


async def test_odd_names_stay_apart_as_records_logs_and_indexes(store):
    names = ["", "a", "A", "a ", "a\0b", "a\0c", "1", "01", "1.0", "*", "'\"%;--", "\r\n", "żółw🐢"]
    values = {name: b"=" + name.encode() for name in names}
    scores = [(name, name, 0) for name in names]
    await store.commit([Commit({}, R1, values, list(values.items()), scores)])
    assert await read(store, *names) == values
    for name in names:
        assert await store.read_log(name) == [values[name]]
        assert await store.read_index(name) == [name]


@pytest.mark.parametrize("value", [b"", b"\0", bytes(range(256))], ids=["empty", "nul", "all"])
async def test_values_and_revisions_are_any_bytes(store, value):
    revision = b"\0\xff\r\n\0\0\0\0"
    await store.commit([Commit({}, revision, {"a": value}, [("log", value)])])
    outcome = await store.commit([Commit({"a": ABSENT}), Commit({"a": revision})])
    assert outcome == CommitResult([False, True], {"a": Stored(revision, value)})
    assert await store.read_log("log") == [value]


async def test_data_outlives_the_store_that_wrote_it(new_store, other):
    async with opened(new_store()) as first:
        await first.commit([Commit({}, R1, {"a": b"one"})])
    assert await read(other, "a") == {"a": b"one"}


async def test_a_listener_begins_with_a_gap_and_then_learns_of_anothers_commit(store, other):
    async with listening(store) as heard:
        assert await hear(heard) == Gap()
        await other.commit([Commit({}, R1, {"a": b"one"}, notice=b"a changed")])
        assert await hear(heard) in (b"a changed", Gap())
        assert await read(store, "a") == {"a": b"one"}


async def test_a_commit_that_races_a_subscription_is_heard_or_followed_by_a_gap(store, other):
    async with listening(store) as heard:
        await hear(heard)
        await other.commit([Commit({}, R1, {"a": b"one"}, notice=b"before", topic="a")])
        store.subscribe("a")
        assert await hear(heard) in (Gap("a"), Gap())
        await other.commit([Commit({}, R2, {"a": b"two"}, notice=b"after", topic="a")])
        assert await hear(heard) in (b"after", Gap())


async def test_everything_is_read_without_revisions(store):
    assert await store.read_all() == Contents({}, {})
    records = {f"key:{n}": b"value" for n in range(1200)} | {"empty": b"", "log:x": b"record"}
    await store.commit([Commit({}, R1, records, [("x", b"b"), ("y", b""), ("x", b"a")])])
    assert await store.read_all() == Contents(records, {"x": [b"b", b"a"], "y": [b""]})


async def test_everything_is_read_at_one_moment_while_commits_go_on(store, other):
    """Each commit moves a record to a new key, and logs that."""
    await store.commit([Commit({}, R1, {f"{n}": b"" for n in range(1500)})])
    reading = asyncio.create_task(store.read_all())
    for n in count():
        await other.commit([Commit({}, R2, {f"{n}": None, f"{n + 1500}": b""}, [("log", b"")])])
        if reading.done():
            break
    records, logs = reading.result()
    moved = len(logs.get("log", []))
    assert sorted(map(int, records)) == list(range(moved, moved + 1500))


async def test_a_restore_replaces_all_or_nothing(store):
    old = Commit({}, R1, {"a": b"old"}, [("log", b"old")], [("index", "a", 1)])
    new = Commit({}, R2, {"b": b"new"}, [("log", b"new")], [("index", "b", 1)])
    assert await store.restore([old], replace=False)
    assert not await store.restore([new], replace=False)
    assert await store.read_all() == Contents({"a": b"old"}, {"log": [b"old"]})
    assert await store.restore([new], replace=True)
    assert await store.read_all() == Contents({"b": b"new"}, {"log": [b"new"]})
    assert await store.read_index("index") == ["b"]


async def test_after_a_restore_a_listener_hears_that_anything_may_have_changed(store, other):
    async with listening(store) as heard:
        assert await hear(heard) == Gap()
        await other.restore([Commit({}, R1, {"a": b"one"})], replace=True)
        assert await hear(heard) == Gap()
