import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.errors import Refusal
from protocol.plain_text import fold
from rooms.naming import names
from tests.support.world import refused

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466"
NEWER_EMOJI = "\U0001fae9"
INVISIBLE = list("\u200b\u200d\ufeff\ufe0f\u034f\u17b4\u2065\u2800\u3164\ufff0\U000e0080\U0001d159")


@pytest.mark.parametrize("name", ["Sam", "ليلى", FAMILY, NEWER_EMOJI, "<b>x</b>", "Zoë", "李"])
def test_a_name_is_kept_as_typed(name):
    assert names.clean(name) == name


@pytest.mark.parametrize("name", [None, "", "   ", "\t\n\u00a0", "\x00", *INVISIBLE])
def test_a_blank_name_is_refused(name):
    with refused("invalid"):
        names.clean(name)


def test_an_overlong_name_is_refused_with_the_limit():
    assert names.clean(f" {'x' * 40} ") == "x" * 40
    with refused("invalid") as caught:
        names.clean("x" * 41)
    assert caught.value.values == {"limit": 40}


def test_a_name_cannot_disturb_the_text_around_it():
    assert names.clean("\u202eAnn\n\x07 \u2066Lee\ud800") == "Ann Lee"


@pytest.mark.parametrize("twin", ["Sam", "sam", "Ｓａｍ", *(f"Sa{each}m" for each in INVISIBLE)])
def test_names_that_look_alike_are_told_apart(twin):
    assert names.make_distinct(twin, ["Sam"]) == f"{twin} 2"


def test_an_accent_counts_however_it_is_typed():
    assert fold("Zoe\u0308") == fold("Zoe\u200b\u0308") == fold("Zoë")
    assert fold("Zoë") != fold("Zoe")


def test_a_number_that_someone_typed_is_skipped():
    assert names.make_distinct("Sam", ["Sam", "sam 2"]) == "Sam 3"


@given(st.text(st.characters(), max_size=50))
def test_any_text_is_refused_or_gives_a_name_that_can_be_stored(typed):
    try:
        name = names.clean(typed)
    except Refusal:
        return
    assert names.clean(name.encode().decode()) == name
