from functools import partial
from random import Random

import pytest

from protocol import tallies as limits
from rooms.playtest import history as settling
from rooms.playtest import tally_figures
from rooms.records import InitialMarks, Match, Tallies
from server.storage import formats
from tests.support.playtests import OPTIONS, History
from tests.support.world import STRANGER, Relay, plain


class Counting(Relay):
    @classmethod
    def setup(cls, seats, step):
        step.tally("Secrets", "Dealt", "Times", seats)
        return super().setup(seats, step)

    def play(self, seat, move, step):
        step.tally("Secrets", move, "Times", seat=seat)
        super().play(seat, move, step)


@pytest.fixture
def history():
    return History()


def start(world):
    world.publish("relay", (2,), Counting)
    return world.crowd(world.open_event(seats=2), 2)


def figures_of(history, entry=None, column="Picked"):
    (table,) = history.tallies(entry or history.entries()[0])
    return {row.name: row.figures[column] for row in table.rows}


def picked(card, seat, amount=1):
    return "Cards", card, "Picked", seat, amount


def test_no_move_writes_more_than_the_one_before_and_no_view_holds_a_tally(world):
    players, group = start(world)
    sizes = []
    for turn in range(60):
        world.move(players[turn % 2], group, "pass")
        match = world.reading().get(Match, group.id)
        sizes.append(len(formats.dump(match)) + len(formats.dump(world.logs[group.id][-1])))
    assert len(set(sizes[10:])) == 1
    assert world.all(Tallies) == []
    world.move(players[0], group, "win")
    assert "Secrets" not in repr([plain(world.see(each, group)) for each in (*players, STRANGER)])


def test_the_set_up_and_every_move_count_once_and_outlast_pruning(world):
    players, group = start(world)
    for turn, move in enumerate(["pass", "pass", "pass", "win"]):
        world.move(players[turn % 2], group, move)
    logs = dict(world.logs)
    assert settling.whole(world.reading(), {group.id: logs[group.id][:-1]}) == {}

    for _ in range(2):
        world.run(settling.settle, logs)
    assert world.run(partial(settling.prune, dry_run=False), [group.id], world.now + 1) == 1

    (table,) = tally_figures.read(world.reading(), world.all(Tallies)[0].id).tables()
    found = {row.name: row.figures["Times"] for row in table.rows}
    assert {name: each.total for name, each in found.items()} == {"Dealt": 2, "pass": 3, "win": 1}
    assert (found["Dealt"].wins, found["pass"].wins[:2], found["win"].wins[:2]) == (
        None,
        (1, 2),
        (1, 1),
    )
    assert world.all(InitialMarks) == []


def test_a_game_that_tallies_nothing_stores_nothing_for_it(world):
    players, group = world.crowd(world.open_event(seats=2), 2)
    world.move(players[0], group, "win")
    assert b"marks" not in formats.dump(world.logs[group.id][0])
    assert world.all(InitialMarks) == []
    world.run(settling.settle, dict(world.logs))
    assert world.all(Tallies) == []


def test_wins_are_of_the_seats_that_still_have_something_in_matches_with_a_winner(history):
    version, event = history.version(1), history.event()
    marks = [picked("Pear", 0), picked("Pear", 0), picked("Fig", 1), picked("Fig", 1, -1)]
    for result, players in [((0,), 2), ((1,), 4), ("drawn", 2), ("abandoned", 2), (None, 2)]:
        history.match(version, event, result, players, marks=[*marks, picked("Yam", 9)])
    history.match(version, event)

    found = figures_of(history)

    assert (found["Pear"].total, found["Pear"].per_match) == (6, 6 / 4)
    wins = found["Pear"].wins
    assert (wins.won, wins.seats, wins.fair, wins.verdict) == (1, 2, (1 / 2 + 1 / 4) / 2, "too_few")
    assert (found["Fig"].wins, found["Yam"].wins, found["Yam"].total) == (None, None, 3)


@pytest.mark.parametrize(("others", "verdict"), [(0, "higher"), (119, "unclear")])
def test_the_same_wins_prove_less_among_many_rows(history, others, verdict):
    version, event = history.version(1), history.event()
    marks = [picked("Pear", 0), *(picked(f"Card {n}", 1) for n in range(others))]
    for winner in [0] * 28 + [1] * 12:
        history.match(version, event, (winner,), marks=marks)
    assert figures_of(history)["Pear"].wins.verdict == verdict


def test_among_120_fair_cards_only_the_strong_one_is_marked(history):
    version, event, chance = history.version(1), history.event(), Random(1)
    for _ in range(200):
        marks = [picked(f"Card {n}", chance.randrange(4)) for n in chance.sample(range(120), 40)]
        strong = chance.randrange(4)
        winner = strong if chance.random() < 0.3 else chance.randrange(4)
        history.match(version, event, (winner,), 4, marks=[*marks, picked("Pear", strong)])
    (table,) = history.tallies(history.entries()[0])
    verdicts = [(row.name, row.figures["Picked"].wins.verdict) for row in table.by_wins("Picked")]
    assert verdicts[0] == ("Pear", "higher")
    assert {verdict for _, verdict in verdicts[1:]} == {"unclear"}


def test_a_column_is_a_share_of_the_first_only_if_it_never_exceeds_it(history):
    totals = {"Offered": (20, 9), "Picked": (5, 9), "Coins": (3, 10)}
    marks = [
        ("Cards", card, column, None, amount)
        for column, amounts in totals.items()
        for card, amount in zip(["Card 10", "Card 9"], amounts, strict=True)
    ]
    history.match(history.version(1), history.event(), marks=marks)
    (table,) = history.tallies(history.entries()[0])
    assert (table.columns, table.parts) == (list(totals), ["Picked"])
    shares = [(row.name, row.figures["Picked"].of_first) for row in table.rows]
    assert shares == [("Card 9", None), ("Card 10", 1 / 4)]


def test_only_a_table_with_labels_counts_an_abandoned_match(history):
    version, event = history.version(1), history.event()
    for result, label in [("abandoned", "Pariss"), (None, "Rome"), ((0,), "Paris" + "!" * 200)]:
        marks = [
            ("Quiz", "1", "Asked", None, 2),
            ("Quiz", "1", "Right", None, 1, label),
            picked("Pear", 0),
        ]
        history.match(version, event, result, marks=marks)
    quiz, cards = history.tallies(history.entries()[0])
    asked, right = quiz.rows[0].figures.values()
    assert (quiz.labelled, asked.total, asked.per_match, right.total) == (["Right"], 4, 2, 2)
    assert right.label == "Paris".ljust(limits.MAX_NAME, "!")
    assert (cards.labelled, cards.rows[0].figures["Picked"].total) == ([], 1)


def test_versions_options_and_bots_have_tallies_of_their_own(history):
    first, second = history.version(1), history.version(2, options=OPTIONS)
    event = history.event()
    history.match(first, event, marks=[picked("Pear", 0, 1)])
    for amount, length, bots in [(10, "short", False), (100, "full", False), (1000, "full", True)]:
        marks = [picked("Pear", 0, amount)]
        history.match(second, event, marks=marks, options={"length": length}, with_bots=bots)

    def totals(*by, **which):
        return [figures_of(history, each)["Pear"].total for each in history.entries(*by, **which)]

    assert (totals(), totals("event"), totals(with_bots=True)) == ([110, 1], [111], [1000])
    assert totals("option", version=second.id) == [100, 10]


@pytest.mark.parametrize(
    ("place", "limit"),
    [
        (lambda n: (f"Table {n}", "Row", "Column"), limits.MAX_TABLES),
        (lambda n: (f"Table {n % 2}", f"Row {n}", "Column"), limits.MAX_ROWS),
        (lambda n: ("Table", "Row", f"Column {n}"), limits.MAX_COLUMNS),
        (lambda n: ("Table", "x" * (n + 1), "Column"), limits.MAX_NAME),
    ],
)
def test_past_a_limit_new_cells_are_left_out_and_old_ones_go_on(history, place, limit):
    version, event = history.version(1), history.event()
    for size, times in (limit, 1), (limit + 5, 2):
        history.match(version, event, marks=[(*place(n), None, 1) for n in range(size)])
        key = history.entries()[0].sums.id
        stored = tally_figures.read(history.reading(), key).stored
        columns = [rows for table in stored.tables.values() for rows in table.values()]
        assert [cell.total for rows in columns for cell in rows.values()] == [times] * limit
        assert stored.overfull == (size > limit)
