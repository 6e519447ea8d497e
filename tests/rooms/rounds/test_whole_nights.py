"""Nights on which anything may happen, in any order."""

from contextlib import suppress
from random import Random

import pytest

from protocol import frames
from protocol.errors import Refusal
from protocol.requests import AddBots, ChangeTable
from rooms import erasing
from rooms.events import moderation, organizer_actions, table_games, tables
from rooms.records import Group, Player
from rooms.rounds import entrants, judging


def happenings(world, night, chance):
    event, person = night.event, chance.choice(list(night.people.values()))
    number, table = night.state.round, chance.randint(1, 4)
    organizer = world.reading().get(Player, world.organizer.id)
    game = ChangeTable(game=chance.choice(["relay", "pairs"]), seats=chance.choice([2, 4]))
    yield from [night.next_round] * 3
    yield lambda: night.join("Late")
    yield lambda: night.do(entrants.add_bots, 1)
    yield lambda: world.enter(person, event)
    yield lambda: world.wait(chance.choice([5, 60]))
    yield lambda: world.change(event, paused=chance.random() < 0.2)
    yield lambda: world.change(event, session_zero=chance.choice([None, "convention"]))
    yield lambda: night.do(judging.end_round, number)
    yield lambda: night.do(table_games.change_table, table, game, organizer)
    yield lambda: night.do(chance.choice([tables.reset_table, tables.renew_code]), table)
    for rule in entrants.drop_out, moderation.remove, moderation.readmit:
        yield lambda rule=rule: night.do(rule, person.id)
    if chance.random() < 0.2:
        yield lambda: world.run(lambda draft: erasing.begin(draft, draft.get(Player, person.id)))
        yield lambda: night.do(tables.delete_table, table)
    if live := [group for group in world.all(Group) if group.live and group.players]:
        group = chance.choice(live)
        seated = night.people[chance.choice(group.players)]
        yield lambda: world.send(seated, frames.Leave, group)
        yield lambda: world.send(seated, frames.Start, group)
        yield lambda: night.do(organizer_actions.fill_with_bots, AddBots(group=group.id))
        yield from [lambda: world.move(seated, group, "win")] * 4


@pytest.mark.parametrize("seed", range(10))
def test_nobody_is_in_two_matches_and_every_phone_has_its_row(world, night, seed):
    chance, night = Random(seed), night(7, grace_seconds=10)
    for _ in range(120):
        with suppress(Refusal):
            chance.choice(list(happenings(world, night, chance)))()
        state, live = night.state, [group for group in world.all(Group) if group.live]
        assert {group.id for group in live} == {each.group for each in state.groups if each.live}
        seated = [id for group in live for id in group.players]
        assert len(seated) == len(set(seated))
        for row in state.standings:
            assert row.points == 3 * (row.wins + row.byes) + row.draws
            assert row.played + row.byes <= state.round
        person = chance.choice(list(night.people.values()))
        with suppress(Refusal):
            assert person.id in [row.player for row in night.phone(person).standings]
    assert state.round > 1
