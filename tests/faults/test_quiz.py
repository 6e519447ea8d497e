"""A whole room's answers, through a worker that is killed as they come in, and then an outage."""

import asyncio
from contextlib import aclosing

import pytest

from rooms.play.outages import RECONNECT_SECONDS
from tests.support.clocked import ClockedServer
from tests.support.quiz_room import QuizRoom, copy_of_quiz, is_revealed, tiles

SEATS = 200
SLEEPER = 0
ACKNOWLEDGED_FIRST = 40
OUTAGE_SECONDS = 3600
SHEET = [
    {"question": question, "answer": "yes", "wrong 1": "no", "seconds": 20}
    for question in ("First?", "Second?")
]


def says_yes(seat):
    return seat % 3 > 0


def answers(room, seats):
    def tile(seat):
        labels = [each["label"]["texts"]["en"] for each in tiles(room.phones[seat].state)]
        return labels.index("yes" if says_yes(seat) else "no")

    return [asyncio.create_task(room.phones[seat].answer(tile(seat))) for seat in seats]


@pytest.mark.anyio
async def test_a_quiz_of_200_finishes_through_a_killed_worker_and_an_outage(redis, tmp_path):
    shared = {"redis_url": redis.url, "outage_after": OUTAGE_SECONDS / 2}
    with (
        ClockedServer(tmp_path / "a", **shared) as doomed,
        ClockedServer(tmp_path / "b", like=doomed, **shared) as survivor,
    ):
        folder = copy_of_quiz(tmp_path / "quiz", SHEET)
        async with aclosing(QuizRoom([doomed, survivor], folder)) as room:
            await room.begin(SEATS)

            sent = answers(room, [seat for seat in range(SEATS) if seat != SLEEPER])
            while sum(each.done() for each in sent) < ACKNOWLEDGED_FIRST:
                pending = [each for each in sent if not each.done()]
                await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            doomed.kill()
            assert await asyncio.gather(*sent) == [None] * (SEATS - 1)
            assert any(phone.resent for phone in room.phones)

            # Only the clock can end a question that somebody sleeps through.
            survivor.pass_time(20)
            await room.all_see(is_revealed)
            assert sum(tile["count"] for tile in tiles(room.screen.state)) == SEATS - 1
            survivor.pass_time(5)
            await room.all_see(lambda state: not tiles(state))
            survivor.pass_time(4)
            await room.all_see(tiles)

            # Nobody serves for an hour. Afterwards the second question still has all its time.
            due = room.screen.state["ends_at"] + OUTAGE_SECONDS + RECONNECT_SECONDS
            survivor.kill()
            survivor.pass_time(OUTAGE_SECONDS)
            survivor.start()
            await room.all_see(lambda state: state["ends_at"] == pytest.approx(due, abs=0.01))
            survivor.pass_time(RECONNECT_SECONDS + 10)
            assert await asyncio.gather(*answers(room, range(SEATS))) == [None] * SEATS
            await room.all_see(is_revealed)
            survivor.pass_time(5)
            await room.all_see(lambda state: state["result"])

    scores = [(1000 + 750) * says_yes(seat) for seat in range(SEATS)]
    assert all(phone.state["result"]["scores"] == scores for phone in room.phones)
    assert "Traceback" not in doomed.log + survivor.log
