"""A table takes the quiz: one on a small phone, two over the socket, and a big screen."""

from playwright.sync_api import expect

from tests.games.bundled.compass.takers import THESES, random_answers
from tests.support.clients import Organizer, Phone
from tests.support.venue import button, confirm, inspect


def take_without_cards(phone, answers):
    for answer in [*answers, "finish"]:
        if "off" in phone.wait_for(lambda state: state["moves"])["moves"]:
            phone.move("off")
        phone.move(answer)


def agree(page, *numbers):
    for number in numbers:
        expect(page.get_by_text(f"Statement {number}", exact=True)).to_be_visible()
        button(page, "Agree").click()


def test_a_table_takes_the_quiz(venue):
    organizer = Organizer(venue.server)
    table = organizer.open_table("compass", seats=3)
    page = venue.seated(table, "North", width=320, height=568)
    east, south = (Phone(venue.server).sit(table, name) for name in ("East", "South"))
    screen = venue.screen()
    screen.goto(page.url)

    agree(page, 1)
    button(page, "Start again").click()
    confirm(page, "Start again")
    agree(page, 1, 2, 3)
    expect(page.get_by_text("Statement 4")).to_be_visible()
    expect(button(page, "Forward")).to_be_disabled()
    button(page.locator(".board"), "Back").click()
    expect(button(page, "Agree")).to_have_attribute("aria-pressed", "true")
    button(page, "Forward").click()
    expect(page.get_by_text("Statement 4")).to_be_visible()
    expect(page.locator(".turn")).to_be_hidden()
    expect(button(page, "Start again")).to_be_in_viewport(ratio=1)
    inspect(page, "compass-thesis")

    button(page, "Agree").focus()
    before = page.locator(".board").inner_html()
    take_without_cards(east, random_answers(1))
    expect(page.locator(".players .acting")).to_have_count(2)
    expect(screen.locator(".bar-figure")).to_have_text(["3 of 24", "Done", "0 of 24"])
    expect(button(page, "Agree")).to_be_focused()
    assert page.locator(".board").inner_html() == before

    button(page, "Strongly agree").click()
    card = page.locator(".prompt-aside").text_content()
    page.reload()
    expect(page.locator(".prompt-aside")).to_have_text(card)
    polish = venue.phone(locale="pl", storage_state=page.context.storage_state())
    polish.goto(page.url)
    expect(button(polish, "Dalej")).to_be_visible()
    expect(button(polish, "Wyłącz checkpointy")).to_be_visible()

    button(page, "Turn checkpoints off").click()
    agree(page, *range(5, THESES + 1))
    button(page, "See my result").click()
    expect(page.get_by_role("img", name="Your place on the compass")).to_be_visible()
    expect(page.locator(".plot-dot")).to_have_count(0)
    inspect(page, "compass-result")

    take_without_cards(south, random_answers(2))
    for viewer in page, screen:
        expect(viewer.locator(".plot-dot")).to_have_count(3)
    expect(screen.locator(".plot-path, .plot-pin")).to_have_count(0)
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    inspect(screen, "compass-table")

    # The result can be found again, from the player's page and from the event's.
    admin = venue.admin()
    for viewer, listing in (page, "/matches"), (admin, f"/events/{organizer.code}/matches"):
        viewer.goto(venue.url + listing)
        viewer.get_by_role("link", name="Result").click()
        expect(viewer.locator(".plot-dot")).to_have_count(3)
