"""The card table, with sheets such as designers bring."""

import re

import pytest

from games.autoplay.random_moves import any_move
from games.kit import Chance
from protocol.codec import encode
from protocol.errors import Refusal
from tests.support.card_tables import Sitting, with_cards

SETUP = """hand = 2
counters = [{ name = "Round", start = 1, shared = true }, { name = "Gold", start = 3 }]"""
ROWS = [
    {"name": f"Card {n:02}", "image": f"art/{n:02}.png", "deck": "Main" if n < 20 else "Events"}
    for n in range(24)
]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return with_cards(tmp_path_factory.mktemp("cards"), ROWS, SETUP)


@pytest.fixture
def at(rules):
    return Sitting(rules)


def faces(sent):
    """The cards that are named or pictured."""
    return {int(each) for each in re.findall(rb"(?:Card |art/)(\d\d)", sent)}


def lay(at, seat, action, count=1):
    """Act on the first cards of a hand, and return them."""
    cards = at.cards(f"hand {seat}")[:count]
    at.move(seat, hand=[action, *at.handles(f"hand {seat}")[:count]])
    return cards


def test_hands_come_from_the_first_deck_and_discards_go_to_their_own(at):
    assert [len(at.cards(zone)) for zone in ("hand 0", "hand 2", "deck 0", "deck 1")] == [
        2,
        2,
        14,
        4,
    ]
    at.move(1, "draw", "deck 1")
    main, _, event = at.cards("hand 1")
    at.move(1, hand=["up discards", *at.handles("hand 1")[::2]])
    assert (at.cards("discards 0"), at.cards("discards 1")) == ([main], [event])
    assert at.heard() == [f"Seat 2 discarded Card {main:02}, Card {event}."]
    at.move(0, discards=["recycle", "discards 1"])
    assert (sorted(at.cards("deck 1")), at.cards("discards 1")) == ([20, 21, 22, 23], [])


def test_a_short_deck_is_dealt_as_far_as_it_goes_and_an_empty_one_says_so(at):
    at.move(0, deck=["deal 2", "deck 1"])
    assert [len(at.cards(f"hand {seat}")) for seat in range(3)] == [3, 4, 3]
    assert at.heard() == ["Seat 1 dealt 4 cards in all from Events."]
    at.move(2, "draw", "deck 1")
    assert (at.heard(2), at.heard(0)) == (["There are no cards left in Events."], [])


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize("action", ["down hand 1", "flip"])
def test_of_two_who_reach_for_a_card_the_second_is_told(at, action, cards):
    lay(at, 0, "up table", cards)
    wanted = at.handles("table")[0]
    at.move(1, spread=[action, wanted])
    with pytest.raises(Refusal, match="Somebody else got there first"):
        at.move(2, spread=["down hand 2", wanted])


def test_nobody_can_pick_from_another_hand_or_a_deck(at):
    for zone in "hand 1", "deck 0":
        with pytest.raises(Refusal):
            at.move(0, hand=["up table", at.handles(zone)[-1]])


@pytest.mark.parametrize(
    "action",
    ["up table", "down front 0", "up discards", "under deck 0", "down hand 1", "down pile 0"],
)
def test_undo_puts_cards_back_and_takes_their_tallies_off(at, action):
    before, tallies = at.layout(), +at.tallies
    lay(at, 0, action, 2)
    at.move(1, "roll", 2, 6)
    at.move(0, "undo")
    assert (at.layout(), +at.tallies) == (before, tallies)
    assert not at.offers(0, "undo")


@pytest.mark.parametrize(
    "action", ["1 down hand 0", "1 up table", "1 up discards", "deal 1", "shuffle", "look 1"]
)
def test_what_uncovers_a_card_cannot_be_undone(at, action):
    lay(at, 0, "up table")
    at.move(0, deck=[action, "deck 0"])
    assert not at.offers(0, "undo")


@pytest.mark.parametrize("action", ["peek", "flip"])
def test_a_card_that_anyone_has_seen_since_cannot_be_undone_into_the_deck(at, action):
    at.move(0, deck=["1 down table", "deck 0"])
    assert at.offers(0, "undo")
    at.move(1, spread=[action, *at.handles("table")])
    assert not at.offers(0, "undo")
    assert not at.offers(1, "undo")


def test_undo_does_not_tell_whether_a_passed_card_is_still_in_that_hand(at):
    lay(at, 0, "down hand 1")
    lay(at, 1, "down table")
    assert not at.offers(0, "undo")


def test_counters_are_shared_or_each_players_and_can_be_undone(at):
    at.move(1, **{"counter 0": 2})
    at.move(2, **{"counter 1": -5})
    assert at.heard() == ["Seat 3 changed Gold from 3 to -2."]
    assert at.game.counters == [[3], [3, 3, -2]]
    at.move(1, "undo")
    assert at.game.counters == [[1], [3, 3, -2]]


def test_the_tallies_have_every_card(at):
    [played] = lay(at, 0, "down table")
    assert {row for row, _ in at.tallies} == {row["name"] for row in ROWS}
    assert sum(count for (_, column), count in at.tallies.items() if column == "Drawn") == 6
    assert at.tallies[ROWS[played]["name"], "Played"] == 1


def test_the_match_ends_once_all_agree_to_the_same_scoresheet(at):
    at.move(1, **{"counter 1": 4})
    at.move(2, "end")
    first = at.game.sheet.edition
    at.move(0, "agree", first)
    assert (at.game.sheet.winners, at.position.acting) == ([1], (1, 2))
    at.move(2, **{"score 2": 2})
    at.move(2, "winner", 2, True)
    with pytest.raises(Refusal):
        at.move(1, "agree", first)
    for seat in 1, 2, 0:
        assert not at.position.result
        at.move(seat, "agree", at.game.sheet.edition)
    result = at.position.result
    assert (result.winners, result.scores) == ((1, 2), (3, 7, 5))


def test_a_card_is_sent_only_to_those_who_may_see_it(at):
    def knowers(card):
        return [seat for seat in (0, 1, 2, None) if card in faces(at.sent(seat))]

    [card] = lay(at, 0, "show 2")
    assert knowers(card) == [0, 2]
    lay(at, 0, "down hand 1")
    assert knowers(card) == [1]
    at.move(1, hand=["down table", at.handles("hand 1")[-1]])
    assert knowers(card) == [1]
    at.move(2, spread=["peek", *at.handles("table")])
    assert (knowers(card), at.heard()) == ([1, 2], ["Seat 3 peeked at a card."])
    for action in "flip", "flip", "turn":
        at.move(0, spread=[action, *at.handles("table")])
    assert knowers(card) == []
    at.move(0, spread=["down deck 0", *at.handles("table")])
    at.move(1, deck=["look 1", "deck 0"])
    assert knowers(card) == [1]
    at.move(0, deck=["shuffle", "deck 0"])
    assert faces(at.sent(1)) == set(at.cards("hand 1"))


def test_others_are_sent_the_same_whichever_card_goes_face_down(rules):
    seen = set()
    for seed, index in (b"one", 0), (b"one", 1), (b"two", 0):
        at = Sitting(rules, seed=seed)
        at.move(0, hand=["down table", at.handles("hand 0")[index]])
        seen.add(at.sent(None))
    assert len(seen) == 1


def test_in_a_free_for_all_no_card_is_lost_and_none_is_told(rules):
    at, chance = Sitting(rules), Chance(b"free for all")

    def known(seat):
        cards = (copy.face for zone in at.game.table.zones.values() for copy in zone)
        return {face.value for face in cards if face.known_to(seat)}

    for _ in range(1000):
        seat, public = chance.below(3), known(None)
        at.play(seat, any_move(at.position, seat, chance))
        if at.position.result:
            at = Sitting(rules, seed=chance.token(8))
        assert sorted(card for zone in at.layout() for card in at.cards(zone)) == [*range(24)]
        for viewer in 0, 1, 2, None:
            assert faces(at.sent(viewer)) <= public | known(viewer)


def crowded(folder, rows):
    """Eight full hands' worth is dealt, and the table is covered."""
    at = Sitting(with_cards(folder, rows, "hand = 30"), seats=8)
    for _ in range(24):
        at.move(0, deck=["5 up table", "deck 0"])
    return at


def test_a_deck_for_each_of_500_cards_stays_within_a_steps_limit(tmp_path):
    rules = with_cards(tmp_path, [{"name": n, "deck": f"Deck {n}"} for n in range(500)])
    assert len(encode(Sitting(rules, seats=8).outcome)) < 2**20


def test_500_wordy_cards_stay_within_a_steps_limit(tmp_path):
    values = {f"value {n}": "ż" * 20 for n in range(30)}
    at = crowded(tmp_path, [{"name": n, "text": "ż" * 1000, **values} for n in range(500)])
    assert len(encode(at.outcome)) < 2**20 * 0.75
    at.move(0, deck=["1 up table", "deck 0"])
    assert at.heard(0) == ["There is no room for so many cards there."]


def test_a_large_pile_is_looked_through_a_page_at_a_time(tmp_path):
    at = Sitting(with_cards(tmp_path, [{"name": f"Card {n:02}"} for n in range(70)], "hand = 0"))
    at.move(0, deck=["look 30", "deck 0"])
    at.move(0, loose=["down hand 0", at.handles("deck 0")[-3]])
    seen = faces(at.sent(0))
    while at.offers(0, "further"):
        at.move(0, "further")
        seen |= faces(at.sent(0))
    assert seen == set(range(70))
    assert not faces(at.sent(1))
