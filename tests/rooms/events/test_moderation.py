from protocol import frames
from protocol.requests import HostMatch
from rooms.events import hosting, moderation, tables
from rooms.records import Event, Player
from tests.support.guests import sit_as_guest
from tests.support.world import STRANGER, refused


def names(world, group):
    return [seat.name for seat in world.fresh(group).seats]


def test_sitting_down_again_does_not_undo_a_rename(world):
    event = world.open_event()
    account = world.account("Rude")
    world.crowd(event, 1)
    group = world.sit(account, event)
    world.organize(event, moderation.rename, account.id, " guest 1 ")
    assert names(world, group) == ["Guest 1", "guest 1 2"]
    world.organize(event, tables.reset_table, 1)
    assert names(world, world.sit(account, event, table=2)) == ["guest 1"]
    assert names(world, world.sit(account, world.open_event())) == ["Rude"]


def test_the_organizer_reaches_only_players_at_their_own_event(world):
    (elsewhere,), _ = world.crowd(world.open_event(), 1)
    event = world.open_event()
    with refused("not_found"):
        world.organize(event, moderation.rename, elsewhere.id, "Mine")
    with refused("not_found"):
        world.organize(event, moderation.remove, elsewhere.id)


def test_a_removed_player_is_told_and_stays_out_until_readmitted(world):
    event = world.open_event(seats=2)
    (rude, _), match = world.crowd(event, 2)
    _, other_match = world.crowd(event, 2, table=2)
    world.organize(event, moderation.remove, rude.id)
    assert (world.see(rude, match).reason, world.fresh(match).seats[0].bot) == ("removed", True)
    with refused("forbidden"):
        world.sit(rude, event, table=2)
    with refused("forbidden"):
        world.see(rude, other_match)
    assert [each.name for each in world.see(world.organizer, event).removed] == ["Guest 1"]
    world.organize(event, moderation.readmit, rude.id)
    assert world.sit(rude, event).players == [rude.id]


def test_generated_names_replace_whatever_was_typed_and_stay_the_same(world):
    event = world.open_event(names="generated")
    world.run(sit_as_guest, event.tables[1], "Rude", "phone")
    world.run(sit_as_guest, event.tables[1], None, "other phone")
    account = world.account("Rude too")
    given = names(world, world.sit(account, event))
    assert len(given) == 3
    assert not [key for key, value in world.stored.items() if b"Rude" in value and "group" in key]
    assert names(world, world.sit(account, event, table=2)) == given[2:]


def test_a_readmitted_player_can_watch_the_match_that_they_were_removed_from(world):
    event = world.open_event(seats=2)
    (removed, _), match = world.crowd(event, 2)
    world.organize(event, moderation.remove, removed.id)
    assert world.see(removed, match).phase == "closed"
    world.organize(event, moderation.readmit, removed.id)
    assert world.see(removed, match).view == world.see(STRANGER, match).view


def test_a_host_renames_a_guest_for_their_own_match_only(world):
    host = world.reading().get(Player, world.account().id)
    hosted = world.run(hosting.host_match, host, HostMatch("relay"))
    event = world.reading().get(Event, hosted.event)
    (guest,), _ = world.crowd(event, 1)
    world.run(moderation.rename, event, guest.id, "Rude")
    assert names(world, hosted)[1] == "Rude"
    assert names(world, world.sit(guest, world.open_event())) == ["Guest 1"]


def test_a_removed_players_name_leaves_every_screen_but_the_list_of_the_removed(world):
    event = world.open_event(seats=2)
    rude, other = world.guest("Rude"), world.guest("Other")
    world.sit(rude, event, table=2)
    earlier = world.sit(other, event, table=2)
    world.move(rude, earlier, "win")
    world.sit(rude, event)
    running = world.sit(other, event)
    world.organize(event, moderation.remove, rude.id)

    for group in earlier, running:
        seat = world.see(other, group).seats[0]
        assert (seat.name, seat.named) == ("Seat 1", False)
    shown = world.see(world.organizer, event)
    assert "Rude" not in str(shown.tables)
    assert [each.name for each in shown.removed] == ["Rude"]


def test_the_removed_are_listed_under_the_name_that_the_organizer_saw(world):
    event = world.open_event()
    world.sit(world.guest("Sam"), event)
    second, account = world.guest("Sam"), world.account("Real name")
    for person in second, account:
        world.sit(person, event)
    world.organize(event, moderation.rename, account.id, "Given name")
    for person in second, account:
        world.organize(event, moderation.remove, person.id)
    removed = world.see(world.organizer, event).removed
    assert [each.name for each in removed] == ["Sam 2", "Given name"]


def test_a_name_that_its_player_left_to_a_bot_can_still_be_changed(world):
    event = world.open_event(seats=2)
    (rude, _), group = world.crowd(event, 2)
    world.send(rude, frames.Leave, group)
    world.organize(event, moderation.rename, rude.id, "Polite")
    assert names(world, group) == ["Polite", "Guest 2"]
    world.organize(event, moderation.remove, rude.id)
    assert names(world, group) == ["", "Guest 2"]


def test_removal_reaches_earlier_matches_and_held_seats_and_pins_no_name(world):
    event = world.open_event(seats=2)
    (rude, other), first = world.crowd(event, 2)
    world.move(rude, first, "win")
    world.sit(rude, event)
    second = world.sit(other, event)
    world.move(rude, second, "win")
    world.send(other, frames.Again, second)
    lobby = f"group:{world.see(other, second).next}"
    assert world.see(other, lobby).lobby.held == ("Guest 1",)

    world.organize(event, moderation.remove, rude.id, [first.id, second.id])
    assert names(world, first) == names(world, second) == ["", "Guest 2"]
    assert world.see(other, lobby).lobby.held == ()

    world.change(event, names="generated")
    world.organize(event, moderation.readmit, rude.id)
    assert names(world, world.sit(rude, event, table=2)) != ["Guest 1"]
