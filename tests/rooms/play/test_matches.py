import pytest

from games.runtime.engine import take_step
from protocol import frames
from protocol.requests import AddBots
from protocol.steps import Result, StepRequest
from rooms.events import organizer_actions
from rooms.play import announcements, timers
from rooms.records import Match
from tests.support.world import STRANGER, Relay, plain, refused


def match_of(world, group):
    return world.reading().get(Match, group.id)


def against_a_bot(world, game):
    event = world.open_event(game=game, seats=2)
    (player,), group = world.crowd(event, 1)
    world.organize(event, organizer_actions.fill_with_bots, AddBots(group=group.id))
    return player, group


def test_a_match_is_played_in_turns_to_its_result(world):
    event = world.open_event(seats=2)
    (first, second), group = world.crowd(event, 2)
    world.move(first, group, "pass")
    assert (world.heard(group), world.heard(event)) == (["moved"], [])
    world.move(second, group, "win")
    assert (world.heard(group), world.heard(event)) == (["moved", "finished"], ["finished"])
    state = world.see(first, group)
    assert (state.phase, state.result, state.turn) == ("finished", Result("won", (1,)), None)
    with refused("illegal_move"):
        world.move(first, group, "pass")


@pytest.mark.parametrize("move", ["fly", None, ["pass"], "1", 1.0, True])
def test_a_move_that_was_not_offered_is_illegal(world, move):
    (first, _), group = world.crowd(world.open_event(seats=2), 2)
    with refused("illegal_move"):
        world.move(first, group, move)


def test_a_move_out_of_turn_is_illegal(world):
    (_, second), group = world.crowd(world.open_event(seats=2), 2)
    with refused("illegal_move"):
        world.move(second, group, "pass")


def test_nobody_moves_in_a_lobby(world):
    (first, _), group = world.crowd(world.open_event(), 2)
    with refused("illegal_move"):
        world.move(first, group, "pass")


def test_a_turn_token_is_good_for_one_move(world):
    (first, second), group = world.crowd(world.open_event(seats=2), 2)
    turn = world.see(first, group).turn
    world.move(first, group, "pass")
    with refused("stale_turn"):
        world.send(first, frames.Move, group, turn, "pass")
    world.move(second, group, "pass")
    for token in (turn, None, "made up"):
        with refused("stale_turn"):
            world.send(first, frames.Move, group, token, "pass")


def test_six_players_who_choose_at_once_all_count(world):
    players, group = world.crowd(world.open_event(game="ballot", seats=6), 6)
    turns = [world.see(player, group).turn for player in players]
    for player, turn in zip(players, turns, strict=True):
        world.send(player, frames.Move, group, turn, "yes")
    assert [move.seat for move in world.logs[group.id]] == [0, 1, 2, 3, 4, 5]
    for player, turn in zip(players, turns, strict=True):
        with refused("stale_turn"):
            world.send(player, frames.Move, group, turn, "yes")


def test_a_game_that_raises_leaves_the_last_good_position(world):
    (first, second), group = world.crowd(world.open_event(seats=2), 2)
    before = match_of(world, group)
    with refused("game_fault"):
        world.move(first, group, "raise")
    assert (match_of(world, group), world.logs) == (before, {})
    assert world.see(second, group).faulted
    world.move(first, group, "pass")
    assert not world.see(second, group).faulted


def test_a_bot_moves_after_a_pause(world):
    player, group = against_a_bot(world, "relay")
    world.move(player, group, "pass")
    world.wait(timers.BOT_SECONDS / 2)
    assert [move.bot for move in world.logs[group.id]] == [False]
    world.wait(timers.BOT_SECONDS)
    assert [move.bot for move in world.logs[group.id]] == [False, True]


def test_a_bot_that_raises_tries_again_ever_more_rarely(world):
    player, group = against_a_bot(world, "broken-bot")
    world.move(player, group, "pass")
    world.wait_with([player], group, 1000)
    assert world.see(player, group).faulted
    assert match_of(world, group).deadline - match_of(world, group).moved_at > 1000


def test_the_seed_and_the_log_replay_the_match(world):
    (first, second), group = world.crowd(world.open_event(seats=2), 2)
    world.move(first, group, 1)
    world.now += 5
    world.move(second, group, "win")
    match, log = match_of(world, group), world.logs[group.id]
    assert [move.time for move in log] == [0, 5]

    position = take_step(Relay, StepRequest(2, match.seed, 0, 0)).position
    for number, move in enumerate(log, 1):
        request = StepRequest(
            2, match.seed, number, move.time, position.state, move.seat, move.move
        )
        position = take_step(Relay, request).position
    assert position == match.position


def test_a_view_holds_only_the_latest_announcements(world):
    players, group = world.crowd(world.open_event(seats=2), 2)
    for player in players * 10:
        world.move(player, group, "pass")
    steps = [line["step"] for line in plain(world.see(players[0], group).log)]
    assert steps == list(range(21 - announcements.KEPT, 21))


def test_a_table_does_not_grow_with_the_matches_that_it_has_seen(world):
    event = world.open_event(seats=2)
    sizes = set()
    for _ in range(10):
        (first, _), group = world.crowd(event, 2)
        world.move(first, group, "win")
        sizes.add(len(world.stored[world.table(event).key]))
    assert len(sizes) == 1


class Alarmed(Relay):
    def play(self, seat, move, step):
        super().play(seat, move, step)
        if move != 1:
            step.alert("Stop" if seat == 0 else None)


def test_an_alert_stands_on_every_screen_until_the_game_ends_it(world):
    world.publish("relay", (2,), Alarmed)
    event = world.open_event(seats=2)
    (first, second), group = world.crowd(event, 2)

    def alerts():
        (summary,) = world.see(world.organizer, event).tables[0].playing
        return [plain(world.see(each, group))["alert"] for each in (first, STRANGER)], summary.alert

    assert alerts() == ([None, None], False)
    world.move(first, group, "pass")
    assert alerts() == (["Stop", "Stop"], True)
    world.move(second, group, 1)
    assert alerts() == (["Stop", "Stop"], True)
    world.move(first, group, 1)
    world.move(second, group, "pass")
    assert alerts() == ([None, None], False)
    world.move(first, group, "win")
    assert plain(world.see(second, group))["alert"] is None
