import pytest
from msgspec.structs import replace

from protocol.steps import Result
from rooms.core.draft import Records
from rooms.play import matches
from rooms.records import Group
from rooms.rounds import entrants, judging
from rooms.rounds.standings import MatchTally
from rooms.views import rounds
from tests.support.world import refused


@pytest.mark.parametrize(
    ("result", "points", "played"),
    [
        (Result("won", (1,)), [0, 3, 0], 1),
        (Result("won", (0, 2)), [1, 0, 1], 1),
        (Result("drawn"), [1, 1, 1], 1),
        (Result("ended"), [0, 0, 0], 1),
        (Result("abandoned"), [0, 0, 0], 0),
    ],
)
def test_points_follow_the_result(world, night, result, points, played):
    night = night(3, seats=3)
    night.next_round()
    world.run(matches.finish, night.groups[0], result)
    rows = [night.row(person) for person in night.seated(night.groups[0])]
    assert [(row.points, row.played) for row in rows] == [(each, played) for each in points]


def test_a_bye_is_a_win_and_the_organizer_sets_the_points(world, night):
    night = night(3, game="pairs")
    (bye,) = night.play_round().byes
    world.change(night.event, win_points=2, loss_points=1)
    row = night.row(night.people[bye])
    assert (row.points, row.played, row.byes) == (2, 0, 1)
    assert [row.points for row in night.state.standings] == [2, 2, 1]
    assert night.phone(night.people[bye]).byes == (bye,)


def test_ties_are_broken_by_opponents_points_and_equals_share_a_rank(night):
    night = night(4)
    night.play_round()
    assert [row.rank for row in night.state.standings] == [1, 1, 3, 3]
    night.next_round()
    night.do(judging.end_round, 2)
    leaders, others = night.groups
    night.enter_result(night.round, leaders, "won", leaders.players[0])
    night.enter_result(night.round, others, "drawn")
    rows = night.state.standings
    assert [(row.rank, row.points, row.opponents_points) for row in rows] == [
        (1, 6, 4),
        (2, 3, 7),
        (3, 1, 7),
        (4, 1, 4),
    ]


def test_a_result_of_an_earlier_round_can_be_corrected(world, night):
    night = night(2)
    first, (group,) = night.play_round(), night.groups
    loser = night.seated(group)[1]
    night.next_round()
    night.enter_result(first, group, "won", loser.id)
    assert night.state.standings[0].player == loser.id
    night.enter_result(first, group, "abandoned")
    assert [row.points for row in night.state.standings] == [0, 0]
    assert world.fresh(group).result.winners == (0,)


def test_a_correction_outlasts_the_next_round(night):
    night = night(2)
    night.enter_result(night.play_round(), night.groups[0], "drawn")
    night.next_round()
    assert [row.points for row in night.state.standings] == [1, 1]


def test_a_result_must_fit_its_match(night):
    night = night(4)
    made = night.next_round()
    group, other = night.groups
    with refused("not_ready"):
        night.enter_result(made, group, "drawn")
    night.finish()
    for asked in [("won",), ("won", other.players[0]), ("drawn", group.players[0])]:
        with refused("invalid"):
            night.enter_result(made, group, *asked)
    with refused("not_found"):
        night.enter_result(replace(made, number=2), group, "drawn")


def test_the_podium_waits_for_the_last_match_and_another_round_takes_it_down(night):
    night = night(2)
    for step in night.next_round, night.finish:
        with refused("not_ready"):
            night.do(judging.show_podium, True)
        step()
    night.do(judging.show_podium, True)
    assert night.state.stage == "ended"
    night.next_round()
    assert night.state.stage == "playing"


def test_only_the_latest_rounds_matches_are_read(world, night):
    night = night(4)
    for _ in range(3):
        night.play_round()
    read = []
    records = Records(lambda key: read.append(key) or world.records.get(key), world.now)
    rounds.rounds_state(records, night.event)
    assert {key for key in read if key.startswith("group:")} == {g.key for g in night.groups}


def test_a_phone_is_sent_the_leaders_and_its_own_group(night):
    night = night(0, rounds="shuffle")
    night.do(entrants.add_bots, 59)
    last = night.join("Last")
    night.next_round()
    state = night.phone(last)
    (group,) = state.groups
    assert {row.player for row in state.standings} >= set(group.players) >= {last.id}
    assert len(state.standings) <= rounds.LEADERS + 2
    assert len(state.standings) + state.unlisted == 60


def test_without_rounds_they_follow_from_the_matches(world):
    event = world.open_event(seats=2)
    (first, second), match = world.crowd(event, 2)
    world.move(first, match, "win")
    world.sit(first, event)
    again = world.sit(third := world.guest("Third"), event)
    world.move(first, again, "pass")
    world.move(third, again, "win")
    tally = MatchTally(event)
    for each in world.reading().get_all(Group, [match.id, again.id]):
        tally.add(each)
    assert [(row.player, row.rank, row.points, row.played) for row in tally.standings()] == [
        (first.id, 1, 3, 2),
        (third.id, 1, 3, 1),
        (second.id, 3, 0, 1),
    ]
