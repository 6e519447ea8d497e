"""Seats that may move though the match does not wait for them, and moves made of picks."""

import pytest

from games.kit import PicksInput, RoomGame, Text
from protocol.errors import Code
from rooms.play import timers
from rooms.records import Match
from tests.support.room_games import begun
from tests.support.world import plain, refused


class Buffet(RoomGame):
    """Anyone may eat. Only the host is waited for, and can name another."""

    dishes: list[int]
    host: int = 0

    @classmethod
    def setup(cls, seats, step):
        return cls([1, 2, 3, 4])

    def waits_for(self, seat):
        return seat == self.host

    def moves(self, seat):
        return [1 - self.host] if seat == self.host else []

    def inputs(self, seat):
        return [PicksInput("dishes", ["eat"], self.dishes)]

    def play(self, seat, move, step):
        if isinstance(move, int):
            self.host = move
        else:
            self.dishes = [dish for dish in self.dishes if dish not in move["dishes"]]

    def view(self, seat):
        return [Text(len(self.dishes))]

    def result(self):
        return None


def test_a_free_seat_moves_and_keeps_its_turn_while_others_do(world):
    (host, guest), _, group = begun(world, Buffet, 2)
    before = world.see(guest, group.key)
    world.move(host, group, {"dishes": ["eat", 3, 1]})
    after = world.see(guest, group.key)
    assert (after.acting, after.turn) == ((0,), before.turn)
    world.move(guest, group, {"dishes": ["eat", 2]})
    assert plain(world.see(host, group.key).inputs)[0]["picks"] == [4]


def test_a_seats_time_runs_only_once_it_is_waited_for(world):
    people, _, group = begun(world, Buffet, 2, {"turn_seconds": 30})
    world.wait_with(people, group, 20)
    world.move(people[0], group, 1)
    [match] = world.all(Match)
    [(due, seat)] = timers.bot_move_times(world.fresh(group), match, timers.NONE)
    assert (due, seat) == (match.moved_at + 30, 1)


@pytest.mark.parametrize(
    "value",
    [
        "eat",
        [],
        ["eat"],
        ["cook", 1],
        ["eat", 1, 1],
        ["eat", True],
        ["eat", [1]],
        ["eat", 9],
        [{}, 1],
    ],
)
def test_only_an_action_with_picks_on_offer_is_taken(world, value):
    (host, _), _, group = begun(world, Buffet, 2)
    with refused(Code.ILLEGAL_MOVE):
        world.move(host, group, {"dishes": value})
