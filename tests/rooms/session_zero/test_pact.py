from itertools import permutations

from protocol.codec import encode
from protocol.session_zero import Template
from rooms.session_zero.pact import pool
from tests.support.questions import choice, text

TEMPLATE = Template((choice("one", "cab"), choice("many", kind="choices"), text()))


def test_every_option_is_counted_in_the_questions_order():
    pact = pool(
        TEMPLATE, [{"one": ("a",), "many": ("a", "b")}, {"one": ("a",), "many": ("b",)}, {}]
    )
    assert pact.respondents == 3
    assert list(pact.tally["one"].items()) == [("c", 0), ("a", 2), ("b", 0)]
    assert pact.tally["many"] == {"a": 1, "b": 2, "c": 0}
    assert pact.texts == {"note": ()}


def test_texts_are_in_the_order_that_a_reader_expects():
    texts = ("Ærø", "apples", "Ćma", "„Dragons”", "éclairs", "Łowy", "maps", "Øl", "Żal", "zoo")
    assert pool(TEMPLATE, [{"note": each} for each in reversed(texts)]).texts["note"] == texts


def test_texts_that_read_alike_do_not_keep_their_order_of_arrival():
    sheets = [{"note": each} for each in ("los", "Los", "łoś", "los!", "los")]
    assert len({encode(pool(TEMPLATE, order)) for order in permutations(sheets)}) == 1
    assert len(pool(TEMPLATE, sheets).texts["note"]) == 5


def test_what_the_template_has_no_place_for_is_left_out():
    sheets = [
        {"gone": "text", "one": ("z",), "many": ("a", "z"), "note": ("a",)},
        {"one": ("a", "b"), "many": "a"},
    ]
    pact = pool(TEMPLATE, sheets)
    assert pact.tally == {"one": {"c": 0, "a": 0, "b": 0}, "many": {"a": 1, "b": 0, "c": 0}}
    assert pact.texts == {"note": ()}
