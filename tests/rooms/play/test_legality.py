"""Typed moves: the server holds them to their bounds, and the game may refuse them."""

import pytest

from protocol.errors import Code
from tests.support.room_games import Riddle, begun
from tests.support.world import STRANGER, plain, refused


def test_a_seat_is_offered_its_inputs_until_it_has_answered(world):
    (ada, _), _, group = begun(world, Riddle, 2)
    assert plain(world.see(ada, group).inputs) == [
        {"key": "guess", "kind": "text", "max_length": 20},
        {"key": "bet", "kind": "number", "low": 1, "high": 9},
    ]
    assert plain(world.see(STRANGER, group).inputs) == []
    world.move(ada, group, {"bet": 9.0})
    assert plain(world.see(ada, group).inputs) == []


@pytest.mark.parametrize(
    "move",
    [
        *({"guess": text} for text in ["", " \u3164\n", "x" * 21, 7, None, ["a"]]),
        *({"bet": number} for number in [0, 10, 1.5, "3", True, None]),
        {"guess": {"kind": "typed", "id": "1", "text": "forged"}},
        {"guess": "both", "bet": 1},
        {"other": "text"},
    ],
)
def test_a_value_out_of_bounds_is_illegal_and_changes_nothing(world, move):
    (ada, _), _, group = begun(world, Riddle, 2)
    before = dict(world.stored)
    with refused(Code.ILLEGAL_MOVE):
        world.move(ada, group, move)
    assert world.stored == before


def test_a_text_reaches_the_game_on_one_line(world):
    (ada, _), _, group = begun(world, Riddle, 2)
    world.move(ada, group, {"guess": " <b>{a}\u202e\n\tb  "})
    assert plain(world.see(ada, group).view)[0]["text"]["text"] == "<b>{a} b"


def test_the_game_refuses_in_its_own_words_and_the_turn_stays(world):
    (ada, _), _, group = begun(world, Riddle, 2)
    before = dict(world.stored)
    with refused(Code.ILLEGAL_MOVE) as caught:
        world.move(ada, group, {"guess": "An  ECHO"})
    assert caught.value.values == {"cause": "An ECHO is the real answer.", "input": "guess"}
    assert world.stored == before
