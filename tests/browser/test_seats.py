"""Nobody loses a seat or a friend without being told."""

import re

import pytest
from playwright.sync_api import expect

from rooms.lobby.play_again import HOLD_SECONDS
from tests.support.clients import Phone
from tests.support.fingers import SMALL
from tests.support.venue import button, confirm, fill_account, inspect, sit


@pytest.fixture
def venue(clocked_venue):
    return clocked_venue


@pytest.mark.parametrize("spectators", ["anyone", "organizer"])
def test_a_seat_moves_to_a_friends_phone_with_both_told(venue, organizer, spectators):
    code = organizer.open_table("liars-dice", 4, spectators=spectators)
    old, friend = venue.seated(code, "Mover", *SMALL), venue.seated(code, "Friend", *SMALL)
    button(old, "My seat").click()
    confirm(old, "Move to another device")
    link = f"{venue.url}/seat/{old.locator('dialog .code').inner_text()}"
    # Only now, since it turns back the time by which the page tells a tap from a stray one.
    old.clock.install()

    friend.goto(f"{venue.url}/join")
    friend.get_by_role("textbox").fill(link)
    button(friend, "Find my table").click()
    expect(friend.get_by_role("alert")).to_contain_text("Friend is using this device")
    expect(friend.get_by_role("alert")).to_contain_text("lose their own seat for good")
    inspect(friend, "friends-phone")
    friend.get_by_role("link", name="Stay as Friend").click()
    expect(friend.locator(".lobby-seats li").nth(1)).to_have_text("Friendyou")

    friend.goto(link)
    button(friend, "Sign out, and take the seat here").click()
    expect(friend.locator(".lobby-seats li").first).to_have_text("Moveryou")
    expect(old.get_by_role("dialog")).to_have_count(0)
    old.clock.fast_forward(8000)
    told = old.get_by_text("Your seat is now on another device.")
    expect(told).to_be_visible()
    inspect(old, "seat-went")
    if spectators == "anyone":
        button(old, "OK").click()
        expect(told).to_have_count(0)


def test_being_someone_else_gives_the_seat_up_after_asking(venue, organizer):
    code = organizer.open_table()
    tablet = venue.seated(code, "First", *SMALL)
    tablet.goto(f"{venue.url}/t/{code}")
    button(tablet, "I am someone else").click()
    confirm(tablet, "Cancel")
    expect(button(tablet, "Back to my seat")).to_be_visible()
    button(tablet, "I am someone else").click()
    expect(tablet.get_by_role("dialog")).to_contain_text("Give up the seat of First?")
    confirm(tablet, "Give it up")
    expect(sit(tablet, "Second").locator(".lobby-seats bdi")).to_have_text(["Second"])


def test_someone_still_on_the_result_sees_who_waits_and_that_they_went_on(venue, organizer):
    code = organizer.open_table()
    keen, slow = venue.seated(code, "Keen", *SMALL), venue.seated(code, "Slow", *SMALL)
    organizer.steer("POST", f"/groups/{slow.url.rpartition('/')[2]}/end")
    button(keen, "Play again").click()
    expect(keen.locator(".lobby-seats .free")).to_have_text(["Held for Slow"])
    expect(slow.locator(".next-group")).to_have_text("Keen is waiting to play again.")
    inspect(keen, "held")
    inspect(slow, "waiting-again")

    venue.server.pass_time(HOLD_SECONDS)
    expect(keen.locator(".lobby-seats .free")).to_have_text(["Free seat"])
    Phone(venue.server).sit(code, "Stranger")
    expect(slow.locator(".next-group")).to_have_text("The others have gone on without you.")
    button(slow, "Play again").click()
    expect(slow.locator("#toast")).to_contain_text("so you are in a new group")
    assert "why" not in slow.url


def test_a_host_looks_after_their_lobby_and_an_invitation_tells_the_truth(venue):
    host = venue.phone(*SMALL)
    host.goto(f"{venue.url}/sign-up?next=/games/four-in-a-row")
    fill_account(host, "Host", "Create an account")
    button(host, "Host a match").click()
    code = host.locator(".invite .code").inner_text()
    late = venue.phone(*SMALL)
    late.goto(f"{venue.url}/t/{code}")

    button(host, "Add a bot").click()
    expect(late.get_by_text("This match is full.")).to_be_visible()
    expect(late.get_by_role("link", name="Watch")).to_be_visible()
    expect(button(late, "Sit down")).to_be_hidden()
    inspect(late, "invitation-full")
    inspect(host, "host-removes")
    button(host, re.compile("Remove.*Bot")).click()
    sit(late, "Pest")
    button(host, re.compile("Remove.*Pest")).click()
    confirm(host, "Remove")
    expect(late.get_by_text("has removed you")).to_be_visible()

    host.goto(f"{venue.url}/matches")
    expect(host.locator(".listing li")).to_contain_text("Waiting to start")
    host.get_by_role("link", name="Back to my seat").click()
    button(host, "Add a bot").click()
    button(host, "Start").click()
    late.context.clear_cookies()
    late.reload()
    expect(late.get_by_text("This match has already started.")).to_be_visible()
    late.get_by_role("link", name="Watch").click()
    expect(late.locator(".board")).to_be_visible()
    button(host, "My seat").click()
    confirm(host, "Leave")
    confirm(host, "Leave")
    host.wait_for_url("**/matches")
