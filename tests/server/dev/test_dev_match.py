"""`game dev` with a game for a room: typing, the clock, secrets, latecomers and crowds."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from games.runtime.folder import bundled
from protocol.codec import encode, encode_move
from protocol.errors import GameRefusal
from protocol.steps import JOINS, WAKES
from server.dev.dev_match import DevMatch
from server.i18n.languages import Language
from server.workspace import states
from server.workspace.scripted_match import FEW_PHONES
from tests.support.room_games import Prowl, Riddle, write_room_game

pytestmark = pytest.mark.anyio

ENGLISH = Language("en")


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def deal(tmp_path, clock):
    with ExitStack() as stack:

        async def dealt(rules, seats):
            match = DevMatch(write_room_game(tmp_path / "game", rules), 30, lambda: clock.now)
            stack.enter_context(closing(match)).set_seats(seats)
            await match.reload()
            return match

        yield dealt


def seen(match, seat):
    return states.seat_state(match, seat, ENGLISH)


async def save(match, old, new):
    rules = match.folder / "game.py"
    rules.write_text(rules.read_text("utf-8").replace(old, new), "utf-8")
    assert await match.reload()


async def test_the_countdown_waits_until_it_is_let_run(deal, clock):
    match = await deal(Riddle, 2)
    clock.now = 100
    assert (await match.tick(), seen(match, 0).clock.left) == (False, 20)
    match.clock.hold(False)
    clock.now = 105
    await match.move(0, encode_move("pass"))
    assert b"score 15" in encode(seen(match, 0).view)
    assert (seen(match, 1).clock.seconds, await match.tick()) == (20, False)
    turn, clock.now = seen(match, 1).turn, 130
    assert await match.tick()
    assert (match.script[-1], match.clock.left) == ((None, WAKES, 20), 20)
    assert seen(match, 1).turn != turn


async def test_texts_wakes_and_latecomers_are_played_again_after_a_save(deal):
    match = await deal(Riddle, 2)
    with pytest.raises(GameRefusal):
        await match.move(0, encode_move({"guess": "An echo"}))
    assert match.script == []
    await match.move(None, WAKES)
    await match.move(2, JOINS)
    await match.move(2, encode_move({"guess": "a river"}))

    await save(match, "+ 20", "+ 45")
    assert ([cue.time for cue in match.script], match.played, match.size) == ([45] * 3, 3, 3)
    assert b"a river" in encode(seen(match, None).view)

    await save(match, "an echo", "a river")
    assert (match.played, len(match.script), match.problem) == (2, 3, None)


async def test_a_phone_is_not_told_who_acts_at_night_but_the_designer_is(deal):
    match = await deal(Prowl, 3)
    await match.move(0, encode_move(1))
    assert states.match_state(match, ENGLISH).acting == (0,)
    assert [(seen(match, at).acting, len(seen(match, at).log)) for at in (0, 1)] == [
        ((), 1),
        ((), 0),
    ]
    await match.move(None, WAKES)
    assert seen(match, 2).out == (1,)


async def test_bots_answer_for_the_seats_of_a_crowd_that_have_no_phone(deal):
    match = await deal(Riddle, 40)
    while await match.tick():
        pass
    assert match.position.acting == tuple(range(FEW_PHONES))
    assert b"score 20" in encode(seen(match, 39).view)
    assert b"36 have answered" in encode(states.screen_state(match, ENGLISH).view)
    assert len(set(states.match_state(match, ENGLISH).names)) == 40


async def test_a_seat_that_is_not_waited_for_can_move():
    with closing(DevMatch(bundled()["card-table"], 30, lambda: 0)) as match:
        await match.reload()
        assert (seen(match, 1).acting, seen(match, 1).turn) == ((0,), 0)
        await match.move(1, encode_move(["marker", 1]))
        assert seen(match, 1).acting == (1,)
