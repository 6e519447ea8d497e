"""Own cards and a move in two taps, from a spreadsheet to a small phone."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.test_second_taps import GAPS, commands, sit
from tests.support.clients import Phone
from tests.support.fingers import SMALL, tap
from tests.support.servers import wait_until
from tests.support.venue import button, inspect

MOST_BYTES = 300_000
FETCHED = """() => performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)"""
PICTURES_SHOW = """[...document.querySelectorAll(".board img")].every((it) => it.naturalWidth)"""


@pytest.mark.parametrize("by", ["double taps", "keyboard"])
def test_it_is_played_to_its_end(venue, organizer, by):
    code = organizer.open_table("market-day", options={"length": "short"})
    page, sent = sit(venue, code)
    other = Phone(venue.server).sit(code, "Other")
    hand, gaps, meant = page.locator(".own-hand .card-slot"), cycle(GAPS), []

    def press(control):
        return tap(control, next(gaps)) if by == "double taps" else control.press("Enter")

    for size in [7, 5, 3] * 2:
        expect(hand).to_have_count(size)
        names = hand.locator(".own-title").all_text_contents()
        meant.append([names[-1], names[0]])
        for card in hand.last, hand.first:
            press(card)
            press(button(page.locator("dialog[open]"), "Choose"))
        expect(page.get_by_role("group", name="You keep")).to_contain_text(names[-1])
        expect(page.get_by_role("dialog")).to_have_count(0)
        other.move(other.refresh()["moves"][0])
    expect(page.locator(".result")).to_be_visible()
    assert commands(sent) == meant
    inspect(page, "market-day-result")

    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".board")).to_contain_text("Prices on day 1 of 2")
    page.keyboard.press("End")
    expect(page.locator(".board")).to_contain_text("Prices on day 2 of 2")
    tap(page.locator(".board .card-slot").first)
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("dialog")).to_contain_text("2 of 2")


def test_a_first_view_of_a_hand_of_seven_is_light_and_fits_a_small_phone(venue, organizer):
    code = organizer.open_table("market-day")
    Phone(venue.server).sit(code, "Other")
    seated = venue.seated(code, "Ann")
    page = venue.phone(*SMALL, storage_state=seated.context.storage_state())
    received = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda f: received.append(len(f))))
    page.goto(seated.url)
    expect(page.locator(".own-hand img")).to_have_count(7)
    wait_until(lambda: page.evaluate(PICTURES_SHOW))
    assert 50_000 < page.evaluate(FETCHED) + sum(received) < MOST_BYTES
    assert page.evaluate("document.documentElement.scrollHeight") == SMALL[1]
    inspect(page, "market-day")
