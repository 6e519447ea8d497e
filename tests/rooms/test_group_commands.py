from protocol import frames
from rooms import group_commands
from rooms.records import RecentCommands
from tests.support.world import refused


def test_a_move_sent_three_times_is_applied_once(world):
    (first, _), group = world.crowd(world.open_event(seats=2), 2)
    turn = world.see(first, group).turn
    for _ in range(3):
        world.send(first, frames.Move, group, turn, "pass", id="once")
    assert len(world.logs[group.id]) == 1


def test_a_repeated_leave_does_not_take_a_later_seat(world):
    event = world.open_event()
    (first, second), group = world.crowd(event, 2)
    world.send(first, frames.Leave, group, id="once")
    world.sit(first, event)
    world.send(first, frames.Leave, group, id="once")
    assert world.waiting(event) == [[second.id, first.id]]


def test_an_id_that_an_earlier_release_stored_is_remembered(world):
    (first, _), group = world.crowd(world.open_event(), 2)
    stored = RecentCommands(id=first.id, commands=("old",), restored_at=0, expires_at=world.now + 9)
    world.run(lambda draft: draft.put(stored))
    for _ in range(2):
        world.send(first, frames.Leave, group, id="old")
        assert first.id in world.fresh(group).players
        world.send(first, frames.GoOn, group)


def test_two_players_may_use_the_same_command_id(world):
    players, group = world.crowd(world.open_event(seats=2), 2)
    for player in players:
        world.send(player, frames.Move, group, world.see(player, group).turn, "pass", id="1")
    assert len(world.logs[group.id]) == 2


def test_a_refused_command_may_be_sent_again(world):
    event = world.open_event()
    (first,), group = world.crowd(event, 1)
    with refused("not_ready"):
        world.send(first, frames.Start, group, id="retried")
    world.crowd(event, 1)
    world.send(first, frames.Start, group, id="retried")
    assert world.fresh(group).phase == "playing"


def test_past_the_window_of_command_ids_the_turn_guards_a_move(world):
    (first, second), group = world.crowd(world.open_event(seats=2), 2)
    turn = world.see(first, group).turn
    oldest = (first, frames.Move, group, turn, "pass")
    world.send(*oldest, id="oldest")
    for _ in range(group_commands.REMEMBERED_COMMANDS):
        world.send(*oldest, id="oldest")
        world.move(second, group, "pass")
        world.move(first, group, "pass")
    world.move(second, group, "pass")
    with refused("stale_turn"):
        world.send(*oldest, id="oldest")


def test_only_a_seated_player_may_act_in_a_group(world):
    _, group = world.crowd(world.open_event(seats=2), 2)
    for person in (world.guest(), world.organizer):
        for frame, fields in [(frames.Move, (1, "win")), (frames.Leave, ()), (frames.Again, ())]:
            with refused("forbidden"):
                world.send(person, frame, group, *fields)
