from protocol.requests import HostMatch, OpenEvent
from rooms.events import hosting, lifecycle
from rooms.people.callers import Credentials, identify
from tests.support.world import STRANGER, refused


def caller(world, *people):
    sign_ins = tuple(id for person in people for id in person.credentials.sign_ins)
    return identify(world.reading(), Credentials(sign_ins))


def test_only_an_admin_passes_for_one(world):
    assert caller(world, world.organizer).require_admin().id == world.organizer.id
    with refused("forbidden"):
        caller(world, world.account()).require_admin()
    with refused("forbidden"):
        caller(world, world.guest()).require_admin()
    with refused("sign_in_required"):
        caller(world, STRANGER).require_admin()


def test_an_unknown_token_is_nobody(world):
    with refused("sign_in_required"):
        identify(world.reading(), Credentials(("made up",))).require_player()


def test_in_a_browser_with_both_the_guest_plays_and_the_account_organizes(world):
    guest = world.guest()
    both = caller(world, world.organizer, guest)
    assert both.player_id == guest.id
    assert both.organizes(world.open_event())


def test_admins_and_the_operator_run_each_others_events_but_no_hosted_match(world):
    operator = identify(world.reading(), Credentials(operator=True))
    asked = OpenEvent(name="A", game="relay", seats=2, tables=1)
    event = world.run(lifecycle.open_event, operator.require_admin(), asked)
    assert operator.organizes(event)
    assert caller(world, world.organizer).organizes(event)
    assert not caller(world, world.account()).organizes(event)
    assert operator.organizes(world.open_event())
    host = world.account("Host")
    group = world.run(hosting.host_match, caller(world, host).account, HostMatch("relay"))
    hosted = world.records[f"event:{group.event}"]
    assert caller(world, host).organizes(hosted)
    assert not caller(world, world.organizer).organizes(hosted)
