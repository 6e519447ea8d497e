from rooms.people import rights
from tests.support.world import STRANGER, refused


def listed(world, person):
    return world.run_as(person, lambda d, who: [e.id for e in rights.own_events(d, who.account)])


def test_only_the_organizer_runs_an_event(world):
    event = world.open_event()
    for person in (world.account(), world.guest()):
        with refused("forbidden"):
            world.run_as(person, rights.own_event, event.id)
    with refused("sign_in_required"):
        world.run_as(STRANGER, rights.own_event, event.id)


def test_an_organizer_runs_their_own_events_for_as_long_as_they_are_one(world):
    person, admins = world.account(), world.open_event()
    with refused("forbidden"):
        world.open_event(by=person)
    own = world.open_event(by=world.set_organizer(person))
    assert world.see(person, own).code == own.id
    assert listed(world, person) == [own.id]
    with refused("forbidden"):
        world.see(person, admins)

    world.set_organizer(person, False)

    assert listed(world, person) == []
    with refused("forbidden"):
        world.see(person, own)
    assert world.see(world.organizer, own).code == own.id


def test_a_guest_cannot_be_made_an_organizer(world):
    with refused("invalid"):
        world.set_organizer(world.guest())


def test_an_organizer_has_an_accounts_channels(world):
    person = world.set_organizer(world.account())
    world.open_event(by=person, channel="playtest")
    with refused("forbidden"):
        world.open_event(by=person, channel="latest")
