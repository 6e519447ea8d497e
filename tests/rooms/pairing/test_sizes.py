import pytest
from hypothesis import given
from hypothesis import strategies as st

from rooms.pairing import TableOffer
from rooms.pairing.sizes import split


def sizes(players, counts, seats):
    found = split(players, [TableOffer(1, "game", tuple(counts), seats)])
    return sorted((size for _, size in found), reverse=True)


def splits(players, counts):
    """Every way to seat up to this many."""
    yield []
    for at, size in enumerate(counts):
        if size <= players:
            yield from ([size, *rest] for rest in splits(players - size, counts[at:]))


@pytest.mark.parametrize(
    ("players", "counts", "seats", "expected"),
    [
        (13, [2], 2, [2] * 6),
        (30, range(2, 7), 5, [5] * 6),
        (9, range(2, 6), 4, [3, 3, 3]),
        (10, range(2, 6), 4, [4, 3, 3]),
        (7, range(2, 6), 2, [3, 2, 2]),
        (7, range(5, 17), 5, [7]),
        (6, [2, 4], 4, [2, 2, 2]),
        (3, range(1, 201), 2, [3]),
        (1, range(1, 201), 4, [1]),
        (200, range(1, 201), 200, [200]),
        (2, [3, 4], 3, []),
    ],
)
def test_groups_keep_to_the_seats_unless_that_leaves_someone_out(players, counts, seats, expected):
    assert sizes(players, counts, seats) == expected


@given(st.integers(0, 20), st.sets(st.integers(2, 8), min_size=1).map(sorted), st.data())
def test_no_split_seats_more_and_none_is_more_even(players, counts, data):
    found = sizes(players, counts, data.draw(st.sampled_from(counts)))
    assert set(found) <= set(counts)
    assert sum(found) == max(map(sum, splits(players, counts)))
    as_many = [each for each in splits(players, counts) if each and sum(each) == sum(found)]
    if any(max(each) - min(each) <= 1 for each in as_many):
        assert max(found) - min(found) <= 1


def test_each_table_gets_a_size_that_its_own_game_takes():
    tables = [
        TableOffer(1, "duel", (2,), 2),
        TableOffer(2, "party", tuple(range(12, 17)), 12),
        TableOffer(3, "draft", (3, 4, 5), 4),
    ]
    found = [(table.number, size) for table, size in split(17, tables)]
    assert found == [(1, 2), (2, 12), (3, 3)]
    # Too few for the second table, which is passed over.
    assert [(table.number, size) for table, size in split(6, tables)] == [(1, 2), (3, 4)]


@given(
    st.integers(0, 14),
    st.lists(st.sets(st.integers(2, 7), min_size=1, max_size=2), min_size=1, max_size=3),
)
def test_with_several_games_nobody_sits_out_if_some_split_seats_everyone(players, games):
    tables = [TableOffer(n, f"game {n}", tuple(sorted(c)), max(c)) for n, c in enumerate(games)]
    found = split(players, tables)
    assert all(size in table.counts for table, size in found)
    assert sum(size for _, size in found) == max(
        map(sum, splits(players, sorted(set().union(*games))))
    )
