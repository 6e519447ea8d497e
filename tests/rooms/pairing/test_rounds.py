from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rooms.pairing import Contender, PairingRequest, TableOffer, matching, pair


class Night:
    """Rounds that are paired and then won at random."""

    def __init__(self, kind, players, counts, seats, seed=0, games=("game",)):
        self.kind, self.chance = kind, Random(seed)
        self.tables = [TableOffer(n, game, counts, seats) for n, game in enumerate(games)]
        self.players = {str(id): Contender(str(id)) for id in range(players)}

    def pair(self):
        asked = PairingRequest(
            self.kind, [*self.players.values()], self.tables, self.chance.getrandbits(32)
        )
        return pair(asked)

    def play(self, rounds):
        for _ in range(rounds):
            self.record(self.pair())
        return self

    def record(self, pairing):
        for placed in pairing.groups:
            winner = self.chance.choice(placed.players)
            for seat, id in enumerate(placed.players):
                was = self.players[id]
                self.players[id] = replace(
                    was,
                    points=was.points + 3 * (id == winner),
                    firsts=was.firsts + (seat == 0),
                    played=was.played + 1,
                    met=Counter(was.met) + Counter(set(placed.players) - {id}),
                    games=Counter(was.games) + Counter([self.tables[placed.table].game]),
                )
        for was in map(self.players.get, pairing.byes):
            self.players[was.id] = replace(was, points=was.points + 3, byes=was.byes + 1)
        for id, was in self.players.items():
            ahead = sum(each.points > was.points for each in self.players.values())
            self.players[id] = replace(was, rank=ahead + 1)

    def flaws(self, groups, byes):
        """What the rules weigh, the gravest first."""
        pairs = [two for group in groups for two in combinations(map(self.players.get, group), 2)]
        return (
            sum(self.players[id].byes for id in byes),
            sum(one.met.get(other.id, 0) for one, other in pairs),
            -sum(self.players[id].rank for id in byes),
            sum((a.points - b.points) ** 2 for a, b in pairs) if self.kind == "swiss" else 0,
        )

    def repeats(self):
        return sum(times - 1 for each in self.players.values() for times in each.met.values()) // 2


def arrangements(ids, sizes):
    if not sizes:
        yield [], ids
        return
    for group in combinations(ids, sizes[0]):
        for groups, byes in arrangements([id for id in ids if id not in group], sizes[1:]):
            if not groups or len(groups[0]) != len(group) or group < groups[0]:
                yield [group, *groups], byes


KINDS = st.sampled_from(["swiss", "shuffle"])
SHAPES = st.sampled_from(
    [((2,), 2), ((3,), 3), ((2, 3), 2), ((2, 3, 4), 4), ((3, 4), 3), ((4,), 4)]
)


@settings(max_examples=30)
@given(KINDS, st.integers(2, 8), SHAPES, st.integers(0, 99))
def test_no_other_pairing_of_up_to_eight_is_better(kind, players, shape, seed):
    night = Night(kind, players, *shape, seed)
    for _ in range(5):
        pairing = night.pair()
        groups = [each.players for each in pairing.groups]
        others = arrangements(list(night.players), sorted(map(len, groups)))
        assert night.flaws(groups, pairing.byes) == min(night.flaws(*each) for each in others)
        night.record(pairing)


@settings(max_examples=12)
@given(KINDS, st.integers(4, 21), SHAPES, st.integers(0, 99))
def test_everyone_is_placed_once_and_nobody_has_a_second_bye_early(kind, players, shape, seed):
    night = Night(kind, players, *shape, seed)
    for _ in range(3):
        pairing = night.pair()
        placed = [id for each in pairing.groups for id in each.players]
        assert sorted(placed + pairing.byes) == sorted(night.players)
        assert all(len(each.players) in shape[0] for each in pairing.groups)
        night.record(pairing)
        byes = [each.byes for each in night.players.values()]
        assert max(byes) - min(byes) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_a_swiss_of_13_has_no_rematch_and_shares_the_first_seat(seed):
    night = Night("swiss", 13, (2,), 2, seed).play(5)
    assert night.repeats() == 0
    assert all(abs(each.played - 2 * each.firsts) <= 3 for each in night.players.values())


@pytest.mark.parametrize("players", [7, 8])
def test_everyone_is_considered_where_neighbours_would_repeat_a_match_or_a_bye(
    monkeypatch, players
):
    monkeypatch.setattr(matching, "NEIGHBOURS", 1)
    night = Night("swiss", players, (2,), 2)
    for _ in range(7):
        pairing = night.pair()
        groups = [each.players for each in pairing.groups]
        others = arrangements(list(night.players), sorted(map(len, groups)))
        best = min(night.flaws(*each) for each in others)
        assert night.flaws(groups, pairing.byes)[:3] == best[:3]
        night.record(pairing)


@pytest.mark.parametrize(("seats", "rounds"), [(3, 6), (4, 4), (5, 3)])
def test_a_class_of_30_is_shuffled_without_a_repeated_meeting(seats, rounds):
    assert Night("shuffle", 30, (3, 4, 5), seats).play(rounds).repeats() == 0


def test_people_move_on_to_another_game():
    night = Night("shuffle", 18, (3,), 3, games="abcabc").play(2)
    assert {len(each.games) for each in night.players.values()} == {2}


def test_the_leaders_play_at_the_first_table():
    night = Night("swiss", 8, (2,), 2).play(2)
    assert {night.players[id].points for id in night.pair().groups[0].players} == {6}


def test_a_seed_gives_one_pairing():
    one, again, other = (Night("shuffle", 12, (3,), 3, seed).play(1).pair() for seed in (1, 1, 2))
    assert one == again != other
