from rooms.records import DAY
from tests.support.world import STRANGER, refused


def test_changing_to_auto_starts_the_full_groups_of_every_table(world):
    event = world.open_event(start="organizer")
    groups = [world.crowd(event, size, table)[1] for size, table in [(4, 1), (2, 1), (4, 2)]]
    world.change(event, start="auto")
    assert world.heard(world.table(event, 2)) == ["rules_changed", "started"]
    assert [world.fresh(group).phase for group in groups] == ["playing", "waiting", "playing"]


def test_changing_to_signed_in_sends_waiting_guests_away_and_says_why(world):
    event = world.open_event()
    (player, *_), match = world.crowd(event, 4)
    guests, lobby = world.crowd(event, 2)
    account = world.account()
    world.sit(account, event)
    world.change(event, access="signed_in")
    assert world.waiting(event) == [[account.id]]
    assert [world.see(guest, lobby).reason for guest in guests] == ["sign_in_required"] * 2
    assert world.sit(player, event).id == match.id


def test_guests_go_before_full_groups_start_when_both_rules_change(world):
    event = world.open_event(start="player")
    _, group = world.crowd(event, 4)
    world.change(event, start="auto", access="signed_in")
    assert world.fresh(group).phase == "closed"


def test_asking_for_the_same_rules_tells_nobody(world):
    world.change(world.open_event(), start="auto", paused=False)
    assert world.emitted == []


def test_pausing_sends_all_who_wait_away_and_seats_nobody(world):
    event = world.open_event()
    lobbies = [world.crowd(event, 1, table) for table in (1, 2)]
    world.change(event, paused=True)
    for (guest,), group in lobbies:
        assert world.heard(group) == ["paused"]
        state = world.see(guest, group)
        assert (state.phase, state.reason) == ("closed", "paused")
    assert world.see(STRANGER, world.table(event)).status == "paused"
    with refused("paused"):
        world.sit(guest, event)


def test_the_same_codes_seat_again_after_weeks_of_pause(world):
    event = world.open_event()
    world.crowd(event, 1)
    world.change(event, paused=True)
    world.wait(21 * DAY)
    assert world.change(event, paused=False).tables == event.tables
    assert world.heard(world.table(event)) == ["resumed"]
    assert world.sit(world.guest(), event).phase == "waiting"


def test_an_event_is_renamed_under_the_rules_for_its_first_name(world):
    event = world.open_event()
    world.change(event, name="  Quiz \n night ")
    assert world.see(world.organizer, f"projector:{event.id}").name == "Quiz night"
    for name in " ", "x" * 81:
        with refused("invalid"):
            world.change(event, name=name)
