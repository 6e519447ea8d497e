"""Roles, scores and options in the report."""

from random import Random
from statistics import median

import pytest

from games.kit import drawn, highest, translated, won
from rooms.playtest import outcomes
from rooms.playtest.figures import scorings
from server.storage import formats
from tests.support.playtests import OPTIONS, History

VILLAGE = ["Wolf", "Wolf", *[translated(en="Villager", pl="Wieśniak")] * 5]


def entry_of(results):
    history = History()
    version, event = history.version(1), history.event()
    for result in results:
        history.match(version, event, result, len(result.scores or result.roles))
    (entry,) = history.entries()
    assert formats.load_record(entry.sums.key, formats.dump(entry.sums)) == entry.sums
    return entry


@pytest.mark.parametrize(
    ("wolves", "village", "verdicts"),
    [
        (0, 9, ["too_few", "too_few"]),
        (20, 20, ["unclear", "unclear"]),
        (9, 13, ["unclear", "unclear"]),
        (34, 6, ["lower", "higher"]),
    ],
)
def test_a_team_is_judged_by_its_matches_and_not_by_its_seats(wolves, village, verdicts):
    results = [won(0, 1, roles=VILLAGE)] * wolves + [won(*range(2, 7), roles=VILLAGE)] * village
    (balance,) = entry_of([*results, drawn(roles=VILLAGE)]).figures.balances
    assert list(balance.roles) == ["Villager", "Wolf"]
    assert [rate.verdict for rate in balance.roles.values()] == verdicts
    share = balance.roles["Wolf"].share
    assert (share.value, share.sample) == (wolves / (wolves + village), wolves + village)


def test_a_role_that_two_rivals_share_is_not_favoured_for_that():
    roles = ["Merchant", "Merchant", "Thief"]
    (balance,) = entry_of([won(n % 3, roles=roles) for n in range(300)]).figures.balances
    for rate in balance.roles.values():
        assert (rate.share.value, rate.fair) == pytest.approx((1 / 3, 1 / 3))
        assert rate.verdict == "unclear"


@pytest.mark.parametrize(
    ("result", "winning", "margin"),
    [
        (highest([3, 10, 7.5]), 10, 2.5),
        (highest([-4, -9, -4]), -4, 5),
        (won(1, scores=[80, 71, 74]), 71, 3),
        (won(0, scores=[5, 5]), 5, 0),
        (highest([5, 5]), 5, None),
        (drawn([5, 5]), None, None),
    ],
)
def test_the_margin_is_from_a_winner_to_the_nearest_loser(result, winning, margin):
    measures = entry_of([result]).figures.measures
    found = [measures[name] and measures[name].value for name in ("winning_score", "margin")]
    assert found == [winning, margin]


def test_each_seat_has_a_spread_at_each_player_count():
    results = [highest([n, 2 * n]) for n in range(1, 21)] + [highest([1, 2, 3])]
    pairs, trios = scorings(entry_of(results).sums)
    assert [(s.lower, s.median.value, s.upper) for s in pairs.seats] == [
        (6, 10.5, 15),
        (12, 21, 30),
    ]
    assert (pairs.least, pairs.most, len(trios.seats), trios.margin.median.small) == (
        1,
        40,
        3,
        True,
    )


def test_scores_and_roles_stop_growing_and_the_median_stays_close():
    chance = Random(1)
    scores = [chance.gauss(1000, 100) for _ in range(1200)]
    entry = entry_of(highest([score, 0], [str(score), "Other"]) for score in scores)
    kept = entry.sums.outcomes[2]
    sizes = [len(each) for each in (kept.scores[0], kept.margins, kept.winning_scores, kept.roles)]
    assert sizes == [outcomes.EXACT_SCORES] * 3 + [outcomes.MAX_ROLES]
    assert entry.figures.measures["winning_score"].value == pytest.approx(median(scores), abs=2)


def test_an_options_values_are_compared_with_its_default_within_one_version():
    history = History()
    old, new = (history.version(number, options=OPTIONS) for number in (1, 2))
    event = history.event()
    for version, length, moves in [(old, "short", 99), (new, "short", 20), (new, "full", 50)] * 12:
        history.match(version, event, moves=moves, options={"length": length, "rain": True})

    full, short, rain = history.entries("option", version=new.id)

    assert [each.id for each in (full, short, rain)] == ["length=full", "length=short", "rain=true"]
    assert (full.changes, short.changes["moves"], rain.before) == ({}, (-30, "lower"), None)
    assert rain.figures.finished == 24


def test_crowds_of_about_one_size_are_summed_together_and_not_by_seat():
    entry = entry_of([highest(list(range(size))) for size in (101, 150, 200)])
    (balance,), (scoring,) = entry.figures.balances, scorings(entry.sums)
    assert (balance.players, balance.won, balance.seats, scoring.seats) == (101, 3, [], [])
    assert scoring.everyone.median.value == median([*range(101), *range(150), *range(200)])
    assert scoring.winning.median.value == 149
