"""The big screen: it invites, shows a match without scrolling, and follows its table."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import Organizer, Phone
from tests.support.servers import wait_until
from tests.support.venue import button, inspect, scan

# Whatever is drawn outside its frame, or outside the window.
SPILT = """() => [...document.querySelectorAll(".frame")].flatMap((frame) => {
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
        && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
    const box = frame.getBoundingClientRect();
    if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight))) return [frame.className];
    return [...frame.querySelectorAll(".framed, .block")]
        .filter((each) => !within(each.getBoundingClientRect(), box))
        .map((each) => each.className);
})"""


def linked_screen(venue, organizer):
    key = organizer.steer("POST", "/projector-link")["projector_key"]
    screen = venue.screen(1280, 720)
    screen.goto(f"{venue.url}/events/{organizer.code}/tables/1/screen?key={key}")
    return screen


def fits(screen):
    expect(screen.locator(".frame").first).to_be_visible()
    wait_until(lambda: screen.evaluate("[...document.images].every((image) => image.complete)"))
    assert screen.evaluate(SPILT) == []


def test_a_quiz_from_the_invitation_to_the_podium_and_the_next_lobby(clocked_venue):
    venue, organizer = clocked_venue, Organizer(clocked_venue.server)
    options = {"questions": "5", "order": "sheet"}
    table = organizer.open_table("quiz-show", 10, start="organizer", options=options)
    screen = linked_screen(venue, organizer)
    expect(screen.locator(".join-card .code")).to_have_text(table)
    assert [link.upper().rpartition("/")[2] for link in scan(screen)] == [table]
    expect(screen.locator("nav.wall-controls")).to_have_css("opacity", "0")

    phone = Phone(venue.server).sit(table, "<b>Ada</b>")
    expect(screen.locator(".arrived li")).to_have_text(["<b>Ada</b>"])
    inspect(screen, "screen-lobby")
    organizer.steer("POST", "/start")
    expect(screen.locator(".headline")).to_contain_text("Which planet is closest to the Sun?")
    expect(screen.locator(".join-corner .code")).to_have_text(table)
    venue.server.pass_time(8)
    organizer.steer("POST", f"/groups/{phone.group}/hold")
    expect(screen.get_by_role("timer")).to_have_text("12")
    inspect(screen, "screen-question")
    organizer.steer("DELETE", f"/groups/{phone.group}/hold")

    for number in range(1, 6):
        expect(screen.locator(".headline")).to_contain_text(f"Question {number} of 5")
        fits(screen)
        phone.move()
        expect(screen.locator("[data-verdict=right]")).to_have_count(1)
        fits(screen)
        venue.server.pass_time(5)
    expect(screen.locator(".podium")).to_contain_text("<b>Ada</b>")
    assert screen.evaluate("document.getAnimations().length") == 0
    inspect(screen, "screen-podium")

    Phone(venue.server).sit(table, "Ben")
    screen.evaluate("{ const later = performance.now() + 20_000; performance.now = () => later; }")
    expect(screen.locator(".arrived li")).to_have_text(["Ben"])
    organizer.steer("DELETE", "/projector-link")
    expect(screen.locator("main")).to_contain_text("This projector link is no longer valid.")
    expect(screen.locator("main")).not_to_contain_text(table)


@pytest.mark.parametrize(("game", "seats"), [("market-day", 5), ("ferry-lines", 4)])
def test_a_public_view_is_drawn_as_large_as_fits(venue, organizer, game, seats):
    table = organizer.open_table(game, seats)
    phones = [Phone(venue.server).sit(table, f"{seat} {'W' * 18}") for seat in range(seats)]
    screen = venue.screen(1280, 720)
    screen.goto(f"{venue.url}/g/{phones[0].group}/screen")
    expect(screen.locator(".screen-players li").first).to_have_text("Seat 1")
    fits(screen)
    small = screen.locator(".board").first.bounding_box()

    screen.set_viewport_size({"width": 1920, "height": 1080})
    screen.reload()
    fits(screen)
    assert screen.locator(".board").first.bounding_box()["height"] > 1.3 * small["height"]


def test_a_full_table_of_the_longest_lines_fits(venue, organizer):
    table = organizer.open_table("one-liners", 12)
    phones = [Phone(venue.server).sit(table, f"{seat} {'W' * 18}") for seat in range(12)]
    screen = linked_screen(venue, organizer)
    for seat, phone in enumerate(phones):
        turn = phone.wait_for(lambda state: state.get("inputs"))["turn"]
        phone.command("move", group=phone.group, turn=turn, move={"line": f"{seat:W<70}"})
    expect(screen.locator(".tile")).to_have_count(12)
    fits(screen)
    inspect(screen, "screen-ballot")


def test_it_opens_from_the_event_page_and_says_when_it_is_offline(venue):
    laptop = venue.admin()
    cookies = {cookie["name"]: cookie["value"] for cookie in laptop.context.cookies()}
    organizer = Organizer(venue.server, token=None)
    organizer.http.cookies.update(cookies)
    table = organizer.open_table()
    laptop.goto(f"{venue.url}/events/{organizer.code}")
    with laptop.context.expect_page() as opened:
        laptop.get_by_role("link", name="Big screen of table 1").click()
    screen = opened.value
    expect(screen.locator(".join-card .code")).to_have_text(table)
    screen.keyboard.press("Shift")
    expect(screen.locator("nav.wall-controls")).to_have_css("opacity", "1")
    expect(button(screen, "Full screen")).to_be_visible()

    screen.context.set_offline(True)
    expect(screen.locator("#offline")).to_have_text("Offline. Reconnecting…")
    Phone(venue.server).sit(table, "Ada")
    screen.context.set_offline(False)
    expect(screen.locator(".arrived li")).to_have_text(["Ada"])
    expect(screen.locator("#offline")).to_be_empty()
