from itertools import combinations

import pytest

from protocol import frames
from protocol.requests import ChangeTable
from rooms.events import table_games, tables
from rooms.records import Group, Player
from rooms.rounds import entrants, judging
from rooms.rounds.placing import OutdatedPlan
from tests.support.world import refused


@pytest.mark.parametrize("start", ["auto", "player", "organizer"])
def test_a_round_starts_every_match_whoever_would_start_them(night, start):
    night = night(7, start=start, game="pairs")
    made = night.next_round()
    assert [(group.table_number, group.phase, group.round) for group in night.groups] == [
        (number, "playing", 1) for number in (1, 2, 3)
    ]
    assert [group.players for group in night.groups] == [list(p.players) for p in made.placings]
    assert night.placed == set(night.people)


def test_a_swiss_of_thirteen_has_no_rematch_and_no_second_bye(world, night):
    world.publish("relay", (2,))
    night = night(13, tables=6)
    rounds = [night.play_round() for _ in range(4)]
    pairs = [frozenset(each.players) for round in rounds for each in round.placings]
    assert len(set(pairs)) == len(pairs) == 24
    assert len({round.byes for round in rounds}) == 4


def test_a_shuffled_class_meets_nobody_twice(night):
    night = night(30, rounds="shuffle", seats=3, tables=10)
    groups = [each.players for _ in range(3) for each in night.play_round().placings]
    meetings = [frozenset(two) for group in groups for two in combinations(group, 2)]
    assert len(set(meetings)) == len(meetings) == 90


def test_no_round_is_made_while_a_match_runs_or_too_few_have_joined(world, night):
    night = night(1)
    with refused("not_ready"):
        night.next_round()
    night.join("Second")
    night.next_round()
    with refused("not_ready"):
        night.next_round()
    night.do(judging.end_round, 1)
    world.change(night.event, paused=True)
    with refused("paused"):
        night.next_round()
    world.change(night.event, paused=False)
    assert night.next_round().number == 2


def test_two_organizers_at_once_make_one_round(world, night):
    night = night(4)
    first, second = world.plan_round(night.event), world.plan_round(night.event)
    night.round = first()
    night.finish()
    with refused("not_ready"):
        second()
    assert len(world.all(Group)) == 2


@pytest.mark.parametrize("change", ["drop out", "table"])
def test_a_plan_that_has_gone_out_of_date_writes_nothing(world, night, change):
    night = night(4)
    commit = world.plan_round(night.event)
    if change == "table":
        night.do(tables.delete_table, 1)
    else:
        night.do(entrants.drop_out, next(iter(night.people)))
    with pytest.raises(OutdatedPlan):
        commit()
    assert not world.all(Group)


def test_an_arrival_during_the_pairing_waits_for_the_next_round(world, night):
    night = night(4)
    commit = world.plan_round(night.event)
    late = night.join("Late")
    night.round = commit()
    assert late.id not in night.placed
    assert night.row(late).status == "in"


def test_being_placed_takes_a_player_out_of_another_lobby(world, night):
    night, other = night(2), world.open_event()
    world.sit(next(iter(night.people.values())), other)
    night.next_round()
    assert world.waiting(other) == []


def test_where_tables_differ_each_game_gets_played(world, night):
    night = night(4, rounds="shuffle", tables=3)
    organizer = world.reading().get(Player, world.organizer.id)
    night.do(table_games.change_table, 3, ChangeTable(game="pairs"), organizer)
    rounds = [[each.table for each in night.play_round().placings] for _ in range(3)]
    assert rounds == [[1, 2], [1, 3], [2, 3]]
    assert [group.game for group in night.groups] == ["relay", "pairs"]


def test_with_session_zero_a_group_starts_once_all_have_answered(world, night):
    night = night(3, seats=4, start="organizer", session_zero="convention")
    night.next_round()
    (group,) = night.groups
    lobby = world.see(night.seated(group)[0], group).lobby
    assert (lobby.size, lobby.waiting_for) == (3, "answers")
    with refused("not_ready"):
        night.next_round()
    for person in night.seated(group):
        world.send(person, frames.Answer, group, {"tone": "dark"})
    assert (world.fresh(group).phase, world.fresh(group).sealed) == ("playing", True)


def test_ending_a_round_closes_its_lobbies_and_keeps_everyone_in(world, night):
    night = night(4, session_zero="convention")
    night.next_round()
    leaver = night.seated(night.groups[0])[0]
    world.send(leaver, frames.Leave, night.groups[0])
    night.do(judging.end_round, 1)
    assert (night.state.stage, night.state.present, night.row(leaver).status) == (
        "between",
        3,
        "out",
    )


def test_the_clock_runs_from_the_start_of_the_round_and_can_be_lengthened(world, night):
    night = night(2, round_seconds=600)
    assert night.state.ends_at is None
    began = night.next_round().started_at
    world.wait(20)
    world.change(night.event, round_seconds=900)
    assert night.state.ends_at == began + 900
    night.finish()
    assert night.state.ends_at is None
