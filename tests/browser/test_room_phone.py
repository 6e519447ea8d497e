"""A phone in a room game: typing, the clock, the organizer's controls and a night."""

import pytest
from playwright.sync_api import expect

from games.bundled.night_watch.game import FIRST_NIGHT_SECONDS
from tests.support.clients import Organizer, Phone
from tests.support.room_games import Prowl, Riddle, write_room_game
from tests.support.venue import button, confirm, inspect

# The server's clock stands still, so a page's does too.
STILL = "performance.now = () => 0"


@pytest.fixture
def venue(clocked_venue):
    return clocked_venue


def open_table(venue, rules, seats):
    folder = write_room_game(venue.server.directory / "room", rules)
    venue.server.run("game", "add", folder, "--channel", "published")
    return Organizer(venue.server).open_table("room", seats)


def stop_time(page):
    page.add_init_script(STILL)
    page.reload()


def pass_time(venue, page, seconds):
    """A page asks for the time whenever it is back online."""
    venue.server.pass_time(seconds)
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_draft_outlasts_updates_a_refusal_a_reload_and_a_lost_connection(venue):
    table = open_table(venue, Riddle, 3)
    phone = venue.seated(table, "Ada", 320, 568)
    ben, cleo = (Phone(venue.server).sit(table, name) for name in ("Ben", "Cleo"))
    stop_time(phone)
    guess, bet = phone.get_by_label("Your answer"), phone.get_by_label("Your number")

    bet.fill("10")
    bet.press("Enter")
    expect(bet).to_have_accessible_description("Type a number from 1 to 9. From 1 to 9")

    guess.fill("An ec")
    ben.move({"guess": "<b>a map</b>"})
    expect(phone.locator(".board")).to_contain_text("<b>a map</b>")
    phone.keyboard.type("ho\n")
    refused = "An echo is the real answer. 13 characters left"
    expect(guess).to_have_accessible_description(refused)
    expect(guess).to_be_focused()
    inspect(phone, "room-refusal")

    guess.fill("a shadow")
    expect(guess).to_have_accessible_description("12 characters left")
    phone.reload()
    expect(guess).to_have_value("a shadow")

    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_contain_text("Offline")
    guess.press("Enter")
    guess.press("Enter")
    expect(phone.locator("#offline")).to_contain_text("Waiting to be sent")
    expect(guess).to_have_value("a shadow")
    phone.context.set_offline(False)
    expect(phone.locator(".board .typed")).to_have_text(["<b>a map</b>", "a shadow"])

    cleo.move("pass")
    expect(guess).to_have_value("")
    expect(phone.locator("#toast")).to_be_empty()


def test_the_clock_is_held_a_text_is_struck_and_a_draft_goes_in_time(venue):
    admin = venue.admin()
    table = open_table(venue, Riddle, 3)
    phone = venue.seated(table, "Ada")
    ben, _ = (Phone(venue.server).sit(table, name) for name in ("Ben", "Cleo"))
    stop_time(phone)
    left = phone.get_by_role("timer")
    expect(left).to_have_text("20")
    pass_time(venue, phone, 8)
    expect(left).to_have_text("12")
    expect(phone.locator(".moderation")).to_have_count(0)

    admin.goto(phone.url)
    button(admin, "Hold the clock").click()
    expect(phone.locator(".clock")).to_have_text("12The clock is held")
    pass_time(venue, phone, 60)
    ben.move({"guess": "a rude word"})
    expect(phone.locator("#spoken")).to_contain_text("Somebody guessed a rude word.")
    button(admin, "Strike a text").click()
    inspect(admin, "room-strike")
    confirm(admin, "a rude word")
    confirm(admin, "Strike")
    for page in phone, admin:
        expect(page.locator("body")).not_to_contain_text("rude")
        expect(page.locator(".board .removed")).to_have_text("removed")

    button(admin, "Resume the clock").click()
    expect(phone.locator(".clock")).to_have_text("12")
    phone.get_by_label("Your answer").fill("half a thou")
    pass_time(venue, phone, 11.5)
    expect(admin.locator(".board .typed")).to_have_text("half a thou")


def test_at_night_only_a_whisper_sets_one_phone_apart(venue):
    table = open_table(venue, Prowl, 2)
    ada = Phone(venue.server).sit(table, "Ada")
    sleeper = venue.seated(table, "Ben")
    prowler = venue.phone(extra_http_headers={"authorization": f"Bearer {ada.token}"})
    prowler.goto(sleeper.url)
    for page, text in (prowler, "marks 0"), (sleeper, "zzz"):
        expect(page.locator(".board")).to_have_text(text)
        expect(page.locator(".turn, .acting, #spoken span:text-matches('\\\\S')")).to_have_count(0)

    ada.move(1)
    for where in ".announcement-newest", "#spoken":
        expect(prowler.locator(where)).to_have_text("In secret: You have left a mark.")
    venue.server.pass_time(31)
    expect(sleeper.locator(".watching-on")).to_be_visible()
    expect(sleeper.locator("#spoken")).to_have_text(
        "Day breaks. You are out, but you can watch on. Waiting for Ada"
    )


def test_the_clock_stays_in_view_and_a_new_phase_is_shown_from_the_top(venue):
    table = Organizer(venue.server).open_table("night-watch", 16)
    phone = venue.seated(table, "Ada", 320, 300)
    for number in range(15):
        Phone(venue.server).api("POST", f"/tables/{table}/seat", name=f"Guest {number}")
    button(phone, "Guest 14").scroll_into_view_if_needed()
    expect(phone.locator(".banner")).not_to_be_in_viewport()
    expect(phone.get_by_role("timer")).to_be_in_viewport(ratio=1)

    venue.server.pass_time(FIRST_NIGHT_SECONDS + 1)
    expect(phone.locator("#spoken")).to_contain_text("The sun comes up")
    assert phone.evaluate("scrollY") == 0
