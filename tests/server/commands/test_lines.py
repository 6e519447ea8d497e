"""The steps of an outside game, counted, when many commands need one at once."""

import asyncio
from functools import partial

import pytest

from protocol import frames
from protocol.errors import Code
from protocol.requests import AddBots
from protocol.steps import CROWD
from rooms import deadlines
from rooms.events import organizer_actions
from rooms.records import Event, Group, Match
from server.commands import lines
from state.sqlite_store import SqliteStore
from state.store import StoreUnavailable
from tests.support.movers import open_hall
from tests.support.servers import TIMEOUT_SECONDS

pytestmark = pytest.mark.anyio


@pytest.fixture
async def hall(tmp_path):
    async with open_hall(SqliteStore(tmp_path / "store.db")) as hall:
        yield hall
        await hall.read(Group, "any")
        assert not hall.workers[0]._runner._lines._waiting, "a line was left behind"


def soon(awaitable):
    return asyncio.wait_for(awaitable, TIMEOUT_SECONDS)


def organize(hall, event, command, *arguments):
    return hall.workers[0].run(lambda draft: command(draft, draft.get(Event, event.id), *arguments))


def hold_steps(hall, condition):
    """Two events: a step that meets the condition has begun, and it may go on."""
    begun, go_on = asyncio.Event(), asyncio.Event()

    async def before_step(request):
        if condition(request):
            begun.set()
            await go_on.wait()

    hall.before_step = before_step
    return begun, go_on


@pytest.mark.parametrize("seats", [16, 50])
async def test_each_move_costs_one_step_in_the_order_of_arrival(hall, seats):
    guests, group = await hall.start_match(seats)
    assert await hall.all_move(guests, group) == [None] * seats
    # In a crowd, the move that ends a round is asked for again, with every seat's view.
    movers = [*range(seats), seats - 1] if seats > CROWD else range(seats)
    assert [(step.number, step.seat) for step in hall.steps] == [(n + 1, n) for n in movers]


async def test_a_cold_cache_costs_no_step(hall):
    guests, group = await hall.start_match(16)
    hall.workers[0]._cache.entries.clear()
    assert await hall.all_move(guests, group) == [None] * 16
    assert len(hall.steps) == 16


async def test_two_workers_take_at_most_two_steps_for_a_move(tmp_path):
    async with open_hall(*(SqliteStore(tmp_path / "store.db") for _ in range(2))) as hall:
        guests, group = await hall.start_match(16)
        assert await hall.all_move(guests, group) == [None] * 16
        assert 16 <= len(hall.steps) <= 32


async def test_a_bot_waits_in_the_same_line(tmp_path):
    now = [1e6]
    async with open_hall(SqliteStore(tmp_path / "store.db"), clock=lambda: now[0]) as hall:
        event = await hall.open_event(16)
        guests = [guest for guest, _, _ in await hall.crowd(event, 15)]
        group = await organize(hall, event, organizer_actions.fill_with_bots, AddBots(table=1))
        now[0] += 2
        bot = hall.workers[0].run(partial(deadlines.fire, key=f"match:{group.id}"))
        await asyncio.gather(hall.all_move(guests, group), bot)
        assert len(hall.steps) - 1 == (await hall.read(Match, group.id)).step == 16


async def test_leaving_waits_in_the_same_line(hall):
    guests, group = await hall.start_match(16, stand_in=False)
    await hall.all_move(guests[8:], group)
    hall.steps.clear()
    leaving = (hall.send(guest, frames.Leave, group) for guest in guests[8:])
    await asyncio.gather(hall.all_move(guests[:4], group), *leaving)
    assert len(hall.steps) == (await hall.read(Match, group.id)).step - 8 == 12


async def test_a_crowd_sets_each_group_up_once(hall):
    seated = await hall.crowd(await hall.open_event(4), 40)
    assert len(hall.steps) == len({group.id for _, group, _ in seated}) == 10


async def test_starting_all_twice_at_once_sets_each_group_up_once(hall, monkeypatch):
    monkeypatch.setattr(lines, "HOLD_SECONDS", TIMEOUT_SECONDS)
    event = await hall.open_event(2, start="player")
    guest, group, _ = (await hall.crowd(event, 20))[9]
    *started, _ = await asyncio.gather(
        *(organize(hall, event, organizer_actions.start_all) for _ in range(2)),
        hall.send(guest, frames.Start, group),
    )
    assert (sum(map(len, started)), len(hall.steps)) == (9, 10)


async def test_a_fault_costs_one_step_and_lets_the_next_move_through(hall):
    guests, group = await hall.start_match(16)
    faulted, played = await asyncio.gather(
        hall.all_move(guests[:8], group, "raise"), hall.all_move(guests[8:], group)
    )
    assert [error.code for error in faulted] == [Code.GAME_FAULT] * 8
    assert (played, len(hall.steps)) == ([None] * 8, 16)


async def test_a_slow_match_holds_up_no_other(hall):
    slow, quick = await hall.start_match(16), await hall.start_match(4)
    begun, go_on = hold_steps(hall, lambda request: request.seats == 16)
    waiting = asyncio.create_task(hall.all_move(*slow))
    await soon(begun.wait())
    assert await soon(hall.all_move(*quick)) == [None] * 4
    assert len(hall.steps) == 1 + 4
    go_on.set()
    assert await waiting == [None] * 16


async def test_a_command_on_two_matches_lets_go_of_one_while_the_other_is_slow(hall, monkeypatch):
    monkeypatch.setattr(lines, "HOLD_SECONDS", 0)
    event = await hall.open_event(2, start="player")
    (guest, first, _), _, (_, second, _), _ = await hall.crowd(event, 4)
    begun, go_on = hold_steps(hall, lambda _: len(hall.steps) == 2)
    starting_all = asyncio.create_task(organize(hall, event, organizer_actions.start_all))
    await soon(begun.wait())
    await soon(hall.send(guest, frames.Start, first))
    go_on.set()
    assert await starting_all == [second.id]


async def test_a_store_that_fails_answers_the_whole_line_at_once(hall):
    guests, group = await hall.start_match(16)
    store, commit = hall.workers[0].store, hall.workers[0].store.commit

    async def refuse_writes(batch):
        if any(each.writes for each in batch):
            raise StoreUnavailable
        return await commit(batch)

    store.commit = refuse_writes
    errors = await hall.all_move(guests, group)
    assert ({type(error) for error in errors}, len(hall.steps)) == ({StoreUnavailable}, 1)
    store.commit = commit
    assert await hall.all_move(guests, group) == [None] * 16
