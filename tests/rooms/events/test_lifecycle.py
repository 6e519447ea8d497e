import pytest

from rooms.events import lifecycle, tables
from rooms.people import administration, rights
from rooms.records import Event, Player
from tests.support.world import refused


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"tables": 0}, "invalid"),
        ({"tables": 101}, "limit"),
        ({"game": "pairs", "seats": 3}, "invalid"),
        ({"game": "unheard-of"}, "not_found"),
        ({"name": " "}, "invalid"),
        ({"name": "x" * 81}, "invalid"),
    ],
)
def test_bad_settings_are_refused(world, settings, code):
    with refused(code):
        world.open_event(**settings)


def test_an_events_code_is_long_and_unlike_the_last(world):
    first, second = world.open_event().id, world.open_event().id
    assert len(first) >= 24
    assert sum(a == b for a, b in zip(first, second, strict=True)) < 6


def test_an_event_is_listed_until_it_is_deleted(world):
    gone, kept = world.open_event(), world.open_event()
    world.organize(gone, lifecycle.delete_event)
    assert world.reading().get(Player, world.organizer.id).events == (kept.id,)
    assert world.records["game-events:relay"].events == (kept.id,)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda world, event: world.change(event, paused=True),
        lambda world, event: world.organize(event, tables.delete_table, 1),
        lambda world, event: world.organize(event, lifecycle.delete_event),
    ],
    ids=["paused", "table deleted", "event deleted"],
)
def test_matches_finish_whatever_becomes_of_their_table(world, interrupt):
    event = world.open_event(seats=2)
    (first, second), group = world.crowd(event, 2)
    interrupt(world, event)
    assert world.sit(first, event).id == group.id
    world.move(first, group, "win")
    assert world.see(second, group).result.winners == (0,)


def test_deleting_an_event_kills_all_its_codes(world):
    event = world.open_event()
    (guest,), group = world.crowd(event, 1, table=2)
    world.organize(event, lifecycle.delete_event)
    assert world.see(guest, group).reason == "deleted"
    for number in event.tables:
        with refused("not_found"):
            world.sit(guest, event, number)
    with refused("not_found"):
        world.change(event, paused=False)


def test_any_admin_runs_an_event_and_can_take_it_over_and_a_former_admin_cannot(world):
    event, second = world.open_event(), world.account("Second")

    def set_admin(person, admin):
        world.run(lambda d: administration.set_admin(d, d.get(Player, person.id), admin=admin))

    def listed(person):
        account = world.reading().get(Player, person.id)
        return [each.id for each in rights.own_events(world.reading(), account)]

    set_admin(second, True)
    assert world.see(second, event).code == event.id
    set_admin(world.organizer, False)
    with refused("forbidden"):
        world.see(world.organizer, event)
    assert listed(world.organizer) == listed(second) == []
    assert world.sit(world.organizer, event, table=2).players == [world.organizer.id]

    def take_over(draft, caller):
        lifecycle.take_over(draft, draft.get(Event, event.id), caller.account)

    world.run_as(second, take_over)
    set_admin(world.organizer, True)
    assert (listed(world.organizer), listed(second)) == ([], [event.id])
