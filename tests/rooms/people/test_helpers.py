import pytest

from protocol.requests import HostMatch
from rooms import erasing
from rooms.events import hosting, lifecycle
from rooms.people import helpers, rights
from rooms.records import Event, Player
from tests.support.world import refused


def record(world, person):
    return world.reading().get(Player, person.id)


def name(world, event, person):
    world.organize(event, helpers.add, record(world, person))
    return person


def listed(world, person):
    return [each.id for each in rights.own_events(world.reading(), record(world, person))]


@pytest.fixture
def event(world):
    return world.open_event()


@pytest.fixture
def helper(world, event):
    return name(world, event, world.account("Helper"))


def test_a_helper_steers_that_event_alone_until_they_are_dismissed(world, event, helper):
    name(world, event, helper)
    assert [each.name for each in world.see(helper, event).helpers] == ["Helper"]
    assert listed(world, helper) == [event.id]
    with refused("forbidden"):
        world.see(helper, world.open_event())

    world.organize(event, helpers.dismiss, helper.id)

    assert listed(world, helper) == []
    with refused("forbidden"):
        world.see(helper, event)


def test_who_cannot_be_a_helper(world, event):
    with refused("invalid"):
        name(world, event, world.organizer)
    hosted = world.run(hosting.host_match, record(world, world.organizer), HostMatch("relay"))
    with refused("forbidden"):
        name(world, world.reading().get(Event, hosted.event), world.account())
    for number in range(helpers.MAX_HELPERS):
        name(world, event, world.account(f"Helper {number}"))
    with refused("limit"):
        name(world, event, world.account("One more"))


def test_a_deleted_event_leaves_its_helpers_lists(world, event, helper):
    world.organize(event, lifecycle.delete_event)
    assert listed(world, helper) == []


def test_an_erased_helper_leaves_the_event_standing(world, event, helper):
    world.run(erasing.begin, record(world, helper))
    world.run(erasing.from_events, helper.id, [event.id])
    assert not world.run(erasing.delete_an_event_or_end, helper.id)
    assert world.see(world.organizer, event).helpers == []


def test_helpers_go_with_their_organizers_role(world):
    organizer = world.set_organizer(world.account("Club"))
    event = world.open_event(by=organizer)
    helper = name(world, event, world.account("Second account"))
    world.set_organizer(organizer, False)
    with refused("forbidden"):
        world.see(helper, event)


def test_a_helper_who_takes_an_event_over_is_a_helper_no_more(world):
    event = world.open_event(by=world.set_organizer(world.account("Club")))
    name(world, event, world.organizer)
    world.organize(event, lifecycle.take_over, record(world, world.organizer))
    assert (world.fresh(event).helpers, record(world, world.organizer).helping) == ((), ())
