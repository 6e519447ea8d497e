from protocol import frames
from rooms.events import tables
from tests.support.world import STRANGER, refused


def test_tables_are_numbered_from_one_and_each_has_its_own_code(world):
    event = world.open_event(tables=30)
    assert list(event.tables) == list(range(1, 31))
    assert len(set(event.tables.values())) == 30


def test_no_table_number_is_reused(world):
    event = world.open_event(tables=3)
    world.organize(event, tables.delete_table, 3)
    assert list(world.organize(event, tables.add_tables, 2).tables) == [1, 2, 4, 5]


def test_a_hundred_tables_can_be_alive_at_once(world):
    event = world.open_event(tables=100)
    with refused("limit"):
        world.organize(event, tables.add_tables, 1)
    world.organize(event, tables.delete_table, 7)
    assert max(world.organize(event, tables.add_tables, 1).tables) == 101


def test_deleting_a_table_kills_its_code_and_sends_all_who_wait_away(world):
    event = world.open_event()
    (guest, _), group = world.crowd(event, 2)
    world.organize(event, tables.delete_table, 1)
    assert world.heard(group) == ["deleted"]
    assert world.see(guest, group).reason == "deleted"
    with refused("not_ready"):
        world.send(guest, frames.Start, group)
    with refused("not_found"):
        world.sit(guest, event)
    with refused("not_found"):
        world.organize(event, tables.delete_table, 1)
    assert world.sit(guest, event, 2).phase == "waiting"


def test_a_deleted_tables_code_is_never_given_out_again(world, monkeypatch):
    event = world.open_event(tables=1)
    world.organize(event, tables.delete_table, 1)
    draws = iter([event.tables[1], "H7M2TD"])
    monkeypatch.setattr(tables, "new_code", lambda chance: next(draws))
    assert world.organize(event, tables.add_tables, 1).tables == {2: "H7M2TD"}


def test_a_reset_sends_every_waiting_group_back_and_lets_matches_go_on(world):
    event = world.open_event(seats=2, start="player")
    (player, _), match = world.crowd(event, 2)
    world.send(player, frames.Start, match)
    lobbies = [world.crowd(event, size) for size in (2, 1)]
    (elsewhere,), _ = world.crowd(event, 1, table=2)

    world.organize(event, tables.reset_table, 1)
    for (guest, *_), group in lobbies:
        assert (world.heard(group), world.see(guest, group).reason) == (["reset"], "reset")
    assert world.fresh(match).phase == "playing"
    assert world.waiting(event, 2) == [[elsewhere.id]]
    assert world.sit(guest, event).players == [guest.id]


def test_a_new_code_keeps_everyone_seated_and_is_told_only_to_them(world):
    event = world.open_event(seats=2)
    (first, _, waiting), lobby = world.crowd(event, 3)
    match = world.sit(first, event)
    renewed = world.organize(event, tables.renew_code, 1)
    with refused("not_found"):
        world.crowd(event, 1)
    assert world.see(waiting, lobby).table == renewed.tables[1] != event.tables[1]
    assert world.see(STRANGER, lobby).table is None
    assert world.sit(first, renewed).id == match.id
    assert world.crowd(renewed, 1)[1].id == lobby.id
    world.move(first, match, "win")
    world.send(first, frames.Again, match)
    assert world.waiting(renewed) == [[first.id]]


def test_play_again_does_not_hand_out_a_code_that_was_made_after_the_match(world):
    event = world.open_event(seats=2)
    (intruder, _), match = world.crowd(event, 2)
    world.move(intruder, match, "win")
    world.organize(event, tables.renew_code, 1)
    with refused("not_found"):
        world.send(intruder, frames.Again, match)
