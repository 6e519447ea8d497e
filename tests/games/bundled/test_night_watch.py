import pytest

from games.bundled.night_watch.game import NightWatch
from games.bundled.night_watch.roles import CASTS, PARTS, cast
from games.kit import Covered, Step
from protocol.codec import encode

CAPTAIN, SMUGGLER, KEEPER, WATCHMAN, ANN, BEN, CAT = range(7)


class Stacked(NightWatch):
    @classmethod
    def deal(cls, seats, step):
        return ["captain", "smuggler", "keeper", "watchman", *["islander"] * (seats - 4)]


def at(number=1):
    return Step(b"night", number, 0)


def opening(seats=9):
    return Stacked.setup(seats, Step(b"night", 0, 0, options={"talk": "60"}))


def run_until(game, phase, number=1):
    while game.phase != phase and not game.result():
        game.wake(at(number))


def act(game, phase, moves):
    run_until(game, phase)
    for seat, move in moves.items():
        assert move in game.moves(seat)
        game.play(seat, move, at())


def night(game, picks):
    act(game, "night", picks)
    run_until(game, "talk")
    return game.leaving


def vote(game, votes):
    act(game, "vote", votes)
    game.wake(at())


def send_away(game, seat):
    vote(game, {KEEPER: seat})
    game.wake(at())


@pytest.mark.parametrize("seats", CASTS)
def test_the_gang_is_as_large_as_the_rules_say(seats):
    gang = sum(PARTS[role].side == "gang" for role in cast(seats))
    assert (len(cast(seats)), gang) == (seats, 1 + (seats >= 8) + (seats >= 13))


def test_it_begins_at_night_and_outside_the_cover_no_phone_shows_a_role():
    def in_the_open(game):
        blocks = [each for each in game.view(ANN) if not isinstance(each, Covered)]
        return encode([blocks, game.moves(ANN), game.screen(), game.team(ANN)])

    games = [
        NightWatch.setup(11, Step(bytes([seed]), 0, 0, options={"talk": "60"}))
        for seed in range(60)
    ]
    assert {game.roles[ANN].value for game in games} == set(PARTS)
    assert all(game.hides_acting() for game in games)
    assert len(set(map(in_the_open, games))) == 1


def test_a_pick_shows_to_the_gang_and_to_nobody_else():
    game = opening()
    before = [encode(game.view(seat)) for seat in game.seats()]
    act(game, "night", {SMUGGLER: ANN})
    changed = [seat for seat in game.seats() if encode(game.view(seat)) != before[seat]]
    assert changed == [CAPTAIN, SMUGGLER]


def test_the_victim_is_out_and_the_day_does_not_wait_for_them():
    game = opening()
    assert night(game, {SMUGGLER: ANN}) == ANN
    assert game.is_out(ANN)
    assert [seat for seat in game.seats() if game.team(seat)] == [ANN]
    act(game, "talk", dict.fromkeys(game.left(), "ready"))
    assert game.phase == "vote"
    assert ANN not in game.moves(BEN)


@pytest.mark.parametrize(
    ("picks", "victims"),
    [({CAPTAIN: ANN, SMUGGLER: BEN}, {ANN, BEN}), ({CAPTAIN: SMUGGLER}, set(range(2, 9)))],
)
def test_chance_decides_for_a_gang_that_is_split_or_names_no_islander(picks, victims):
    def victim(number):
        act(game := opening(), "night", picks)
        run_until(game, "talk", number)
        return game.leaving

    assert set(map(victim, range(60))) == victims


def test_the_watchman_saves_someone_but_not_on_two_nights_running():
    game = opening()
    assert [night(game, {SMUGGLER: ANN, WATCHMAN: ANN}) for _ in range(2)] == [None, ANN]
    assert night(game, {SMUGGLER: BEN, WATCHMAN: BEN}) is None


def test_the_beam_shows_a_smuggler_but_not_the_captain():
    game = opening()
    night(game, {SMUGGLER: ANN, KEEPER: SMUGGLER})
    night(game, {SMUGGLER: BEN, KEEPER: CAPTAIN})
    assert game.sightings[KEEPER].value == [(SMUGGLER, True), (CAPTAIN, False)]
    assert [seat for seat in game.seats() if b"is a smuggler" in encode(game.view(seat))] == [
        KEEPER
    ]


def test_a_tie_gets_one_more_vote_between_those_tied():
    game = opening()
    night(game, {SMUGGLER: ANN})
    vote(game, {KEEPER: BEN, WATCHMAN: CAT})
    assert (game.moves(KEEPER), game.moves(BEN)) == ([BEN, CAT, "nobody"], [CAT, "nobody"])
    vote(game, {KEEPER: BEN, WATCHMAN: CAT})
    assert (game.phase, list(game.out)) == ("verdict", [ANN])


@pytest.mark.parametrize("votes", [{}, {KEEPER: BEN, CAT: "nobody"}])
def test_the_ferry_leaves_empty_unless_someone_has_more_votes_than_nobody(votes):
    game = opening()
    night(game, {SMUGGLER: ANN})
    vote(game, votes)
    assert (game.phase, list(game.out)) == ("verdict", [ANN])


def test_the_island_wins_with_its_vanished_and_the_result_tells_every_role():
    game = opening()
    night(game, {SMUGGLER: ANN, CAT: CAPTAIN})
    send_away(game, SMUGGLER)
    assert not game.result()
    night(game, {CAPTAIN: BEN, CAT: CAPTAIN})
    send_away(game, CAPTAIN)
    assert game.result().winners == tuple(range(2, 9))
    assert b"Smuggler captain" in encode(game.result().roles[CAPTAIN])
    assert game.hunches.value[CAT] == 2


def test_the_gang_wins_once_it_is_half_of_those_left_even_if_nobody_plays():
    game = opening()
    run_until(game, "the end")
    assert (game.result().winners, len(game.left())) == ((CAPTAIN, SMUGGLER), 4)
