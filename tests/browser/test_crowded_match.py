"""One match of a crowd: its form, its lobby, its players, its result and the event page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import Organizer, Phone
from tests.support.room_games import Riddle, write_room_game
from tests.support.servers import wait_until
from tests.support.venue import button, confirm, inspect, sit

GUESTS = ["Łukasz", "W" * 40, *(f"Guest {number}" for number in range(18))]

COUNTS_FROM_BEFORE_THE_SCRIPTS = """async () => {
  const resources = performance.getEntriesByType("resource");
  const script = resources.find(({ name }) => /\\/page\\.js/.test(name));
  const { page, serverTime } = await import(script.name);
  const sinceScript = (performance.now() - script.startTime) / 1000;
  return serverTime() - page.now >= sinceScript;
}"""


@pytest.fixture
def venue(clocked_venue, tmp_path):
    folder = write_room_game(tmp_path / "riddle", Riddle)
    clocked_venue.server.run("game", "add", folder, "--channel", "published")
    return clocked_venue


def test_a_crowd_is_seated_found_held_joined_late_and_ranked(venue):
    admin = venue.admin()
    admin.goto(f"{venue.url}/games/riddle/event")
    admin.get_by_label("Event name").fill("Quiz night")
    expect(admin.get_by_label("Seats in a group")).to_have_value("200")
    inspect(admin, "crowd-form")
    button(admin, "Open the event").click()
    admin.wait_for_url("**/events/*")
    organizer = Organizer(venue.server)
    organizer.code = admin.url.rpartition("/")[2]
    [table] = [each["code"] for each in organizer.event()["tables"]]

    phone = venue.seated(table, "Ada", 320, 600)
    guests = [Phone(venue.server).sit(table, name) for name in GUESTS]
    expect(phone.locator(".lobby-count")).to_have_text("21 players")
    expect(phone.locator(".lobby-seats li")).to_have_count(16)
    expect(phone.locator(".lobby-seats li").first).to_have_text("Adayou")
    inspect(phone, "crowd-lobby")
    button(phone, "Show everyone").click()
    expect(phone.locator(".lobby-seats li")).to_have_count(21)

    admin.get_by_label("Find a player").fill("lukasz")
    button(admin, "Add bots").click()
    admin.get_by_label("How many").fill("3")
    confirm(admin, "Add bots")
    expect(admin.locator(".roster-count")).to_have_text("21 players3 bots")
    expect(admin.locator(".roster .person")).to_have_text(["Łukasz"])
    admin.get_by_label("Find a player").fill("")
    button(admin, "Start").click()

    expect(phone.locator(".players li")).to_have_text(["24 players", "Adayou"])
    # Or a phone on a slow network would show more time than is left.
    assert phone.evaluate(COUNTS_FROM_BEFORE_THE_SCRIPTS)
    inspect(phone, "crowd-players")
    button(admin, "Hold the clock").click()
    expect(button(admin, "Resume the clock")).to_be_visible()
    assert organizer.event()["tables"][0]["playing"][0]["clock"] == "held"
    inspect(admin, "crowd-event")

    late = venue.phone(320, 600)
    late.goto(f"{venue.url}/t/{table}")
    expect(late.get_by_text("you can still join in")).to_be_visible()
    inspect(late, "crowd-join")
    button(sit(late, "Late"), "25 players").click()
    expect(late.locator(".players .disc")).to_have_count(25)
    inspect(late, "crowd-players-unfolded")

    for guest in guests[:4]:
        guest.move("pass")
    button(admin, "Resume the clock").click()
    expect(button(admin, "Hold the clock")).to_be_visible()
    for riddle in "riddle 1", "riddle 2":
        venue.server.pass_time(21)
        expect(phone.locator(".board")).to_contain_text(riddle)
    expect(phone.locator(".podium li")).to_have_count(3)
    # Behind those four, and whichever bots had answered.
    expect(phone.locator(".own-place")).to_have_text(re.compile("Your place: [5-8] of 25"))
    expect(phone.locator(".standings li")).to_have_count(4)
    inspect(phone, "crowd-result")
    button(phone, "Show everyone").click()
    expect(phone.locator(".standings li")).to_have_count(25)


def test_a_phone_names_the_team_that_has_won(clocked_venue):
    server, organizer = clocked_venue.server, Organizer(clocked_venue.server)
    options = {"questions": "5", "teams": "2"}
    table = organizer.open_table("quiz-show", 10, start="organizer", options=options)
    page = clocked_venue.seated(table, "Ada")
    organizer.steer("POST", "/start")
    expect(page.get_by_text("Question 1 of 5").first).to_be_visible()

    def is_over():
        server.pass_time(30)
        return page.locator(".result").count()

    wait_until(is_over)
    expect(page.locator(".result h2")).to_have_text("You win! Winners: Owls")
