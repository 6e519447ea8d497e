"""Own cards, icons, maps and picks that a page could not draw or compose."""

import pytest
from msgspec import Raw

from games.checks import trials
from games.checks.problems import Flaw
from games.checks.report import never_legal
from games.checks.views.blocks import check_view
from games.checks.views.offers import check_offered
from games.kit import (
    Card,
    Cards,
    Choice,
    Choices,
    Game,
    Hex,
    Hexes,
    Icon,
    Map,
    Picks,
    Piece,
    Place,
    Route,
    Row,
    Text,
    words,
)
from protocol.codec import encode
from protocol.steps import Position
from tests.games.toys import marked_place, write_toy

A, B = Place("a", 0, 0), Place("b", 100, 100)
ASK = Picks(["Pick"])
ANY = Picks(["Pick"], any_order=True)


class Showing(Game):
    blocks: list

    def view(self, seat):
        return self.blocks


def one_card(*arguments, **fields):
    return Cards([Card(*arguments, **fields)])


def picks(*items):
    return Cards([Card(pick=item) for item in items])


def offer(view, moves):
    shown = Raw(encode(view))
    check_offered(Showing, Position(b"", shown, (shown,), (Raw(encode(moves)),), (0,), None))


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (one_card(title="A", colour="gren"), "the colour 'gren'"),
        (one_card(back="#12345"), "the colour '#12345'"),
        (one_card(corners=[7]), "would be sent and not shown"),
        (one_card("7", title="Seven"), "a rank or a suit beside a title"),
        (one_card(title="A", corners=[1] * 5), "5 corners"),
        (one_card(title="{name}"), "leaves a slot empty"),
        (one_card(title="A", corners=[None, "{n}"]), "leaves a slot empty"),
        (one_card(title="A", values=[("Cost", "{n}")]), "leaves a slot empty"),
        (Picks(["Pick {n}"]), "leaves a slot empty"),
        (Picks([]), "no prompts"),
        (Text(words("2 {c}", c=Icon("coins"))), "the icon 'coins'"),
        (Text(Icon("art/gem.svg")), "no name for a screen reader"),
        (Hexes([Hex(0, 1), Hex(0, 1)]), "two hexes at (0, 1)"),
        (Hexes([Hex(0, 0, pieces=[Piece(2)])]), "names seat 2"),
        (Hexes([Hex(0, 0, pieces=[Piece(count=-1)])]), "-1 pieces"),
        (Hexes([Hex(0, 0, colour="sea")]), "the colour 'sea'"),
        (Hexes([Hex(0, 0, move={1: 2})]), "offers {1: 2}"),
        (Map([A, Place("a", 1, 1)]), "two places with the id 'a'"),
        (Map([A, Place("c", 0, 0)]), "two places at (0.0, 0.0)"),
        (Map([A, B], size=(100, 50)), "puts 'b' at (100, 100)"),
        (Map([], size=(0, 50)), "a map of 0 by 50"),
        (Map([A], [Route("a", "b")]), "a route to 'b'"),
        (Map([A], [Route("a", "a")]), "to itself"),
        (Map([A, B], [Route("a", "b", -1)]), "names seat -1"),
        (Map([A, B], [Route("a", "b", text="{n}")]), "leaves a slot empty"),
    ],
)
def test_a_part_that_cannot_be_drawn_is_named(block, cause):
    with pytest.raises(Flaw) as raised:
        check_view(Showing([Row([block])]), 0, 2)
    assert cause in raised.value.cause


def test_sound_parts_pass():
    cards = [Card(title=Icon("coin"), colour="Teal", back="#ABC"), Card(back="art/back.png")]
    route = Route("a", "b", 1, pieces=[Piece(0, colour="#2a9d8f")])
    assert check_view(Showing([Cards(cards), Map([A, B], [route]), ASK]), 0, 2) is None


@pytest.mark.parametrize(
    ("view", "moves", "cause"),
    [
        ([picks(1, 2)], [[1, 2]], "no Picks block"),
        ([picks(1), ASK], [[1, 2]], "may play [1, 2], but nothing in its view has the pick 2"),
        ([picks("1"), ASK], [[1]], "has the pick 1"),
        ([Cards(picks(1, 2).cards, layout="pile"), ASK], [[1, 2]], "has the pick 1"),
        ([picks(1), ASK], [[True]], "nothing in its view offers that"),
        ([picks(1, 2), ANY], [[1, 2], [2, 1]], "List only one order"),
        ([picks(1), ASK, Row([ASK])], [[1]], "more than one Picks"),
        ([one_card(move="go", pick=1), ASK], [[1], "go"], "may play 'go'"),
    ],
)
def test_a_move_that_cannot_be_composed_is_named(view, moves, cause):
    with pytest.raises(Flaw) as raised:
        offer(view, moves)
    assert cause in raised.value.cause


def test_moves_that_can_be_composed_count_as_tappable():
    board = Map([Place("a", 0, 0, pieces=[Piece(pick="boat")], pick="a", move="rest")])
    view = [board, Choices([Choice("Two", pick=2)]), ASK]
    assert offer(view, [[], ["boat", "a"], ["boat", "a", "a", 2], "rest"]) is None


def test_a_pick_that_no_legal_move_holds_is_warned_of(tmp_path):
    toy = """
        def moves(self, seat):
            return [("a", 1)]

        def view(self, seat):
            stray = Choice("B", pick="b")  # here
            return [Choices([Choice("A", pick="a"), Choice(1, pick=1), stray]), Picks(["Go"])]
    """
    plan = trials.CheckPlan(write_toy(tmp_path, toy), [2], [1])
    [trial] = trials.run(plan)
    [warning] = never_legal.find(plan, [trial])
    assert (trial.problem, f"game.py:{warning.stack[0].number}") == (None, marked_place(tmp_path))
    assert "for 'b', which" in warning.cause
