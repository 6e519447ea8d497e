"""An organizer who is no admin, their helper, and their seat at their own event."""

from playwright.sync_api import expect

from tests.support.clients import Phone
from tests.support.venue import button, confirm, fill_account, inspect


def signed_up(venue, page, name):
    page.goto(f"{venue.url}/sign-up")
    fill_account(page, name, "Create an account")
    return page


def choose(page, action):
    button(page, "More").click()
    confirm(page, action)


def open_event(venue, page):
    page.goto(f"{venue.url}/games/four-in-a-row/event")
    page.get_by_label("Event name").fill("Club night")
    button(page, "Open the event").click()
    page.wait_for_url("**/events/*")
    return page


def test_an_organizer_is_made_names_a_helper_and_copies_their_event(venue):
    admin, club = venue.admin(), signed_up(venue, venue.laptop(), "Club")
    helper = signed_up(venue, venue.phone(320, 640), "Steward")
    admin.goto(f"{venue.url}/admin")
    button(admin.get_by_role("listitem").filter(has_text="Club"), "Make organizer").click()
    confirm(admin, "Make organizer")
    expect(button(admin, "Take organizer away")).to_be_visible()
    inspect(admin, "organizers-administration")

    choose(open_event(venue, club), "Helpers")
    for typed, shown in ("stewart", "No account has that name."), ("steward", "Steward"):
        club.get_by_label("Name of an account").fill(typed)
        button(club, "Add a helper").click()
        expect(club.get_by_role("dialog")).to_contain_text(shown)
    expect(club.get_by_role("dialog")).not_to_contain_text("No account")
    inspect(club, "organizers-helpers")
    helper.goto(f"{venue.url}/events")
    helper.get_by_role("main").get_by_role("link", name="Club night").click()
    expect(button(helper, "Add tables")).to_be_visible()
    expect(button(helper, "Delete the event")).to_have_count(0)
    inspect(helper, "organizers-helping")

    choose(helper, "Rename the event")
    helper.get_by_label("Event name").fill("<b>Week 1</b>")
    button(helper, "Save").click()
    expect(club.locator("h1")).to_have_text("<b>Week 1</b>")
    button(club, "Dismiss").click()
    button(club.get_by_role("dialog").last, "Dismiss").click()
    expect(helper.get_by_text("You no longer steer this event.")).to_be_visible()
    expect(helper.get_by_text("You help")).to_be_hidden()

    club.goto(f"{venue.url}/events")
    button(club, "Copy").click()
    club.get_by_label("Event name").fill("Week 2")
    inspect(club, "organizers-copying")
    button(club, "Open the copy").click()
    expect(club.locator("h1")).to_have_text("Week 2")


def test_an_organizer_goes_between_their_seat_and_the_event_page(venue):
    page = open_event(venue, venue.admin())
    event_page = page.url
    choose(page, "Play too")
    button(page, "Sit down as Admin").click()
    page.wait_for_url("**/g/*")
    button(page, "My seat").click()
    confirm(page, "Go to the event page")
    expect(page.get_by_text("You have a seat at table 1.")).to_be_visible()

    Phone(venue.server).sit(page.locator("#table-1 .code").first.text_content(), "Ada")
    expect(page.get_by_text("It is your turn at table 1.")).to_be_visible()
    inspect(page, "organizers-turn")
    page.get_by_role("link", name="Back to my seat").click()
    expect(page.locator("[data-move]").first).to_be_visible()
    expect(page.locator(".sidebar")).to_have_count(0)

    button(page, "My seat").click()
    confirm(page, "Leave")
    confirm(page, "Leave")
    page.wait_for_url(event_page)


def test_a_helper_plays_in_the_round_that_they_start(venue, organizer):
    room = organizer.open_event(rounds="swiss")["room"]["code"]
    page = signed_up(venue, venue.phone(), "Steward")
    (helper,) = organizer.steer("POST", "/helpers", name="Steward")["helpers"]
    organizer.steer("POST", "/entrants/bots", count=1)
    page.goto(f"{venue.url}/t/{room}")
    button(page, "Join as Steward").click()
    expect(page.get_by_role("heading", name="You are in")).to_be_visible()
    inspect(page, "organizers-entrant")
    page.get_by_role("link", name="Go to the event page").click()
    button(page, "Start the first round").click()
    expect(page.get_by_role("link", name="Back to my seat")).to_be_in_viewport()
    inspect(page, "organizers-round")

    organizer.steer("DELETE", f"/helpers/{helper['player']}")

    expect(page.get_by_role("region", name="Rounds")).to_be_hidden()
