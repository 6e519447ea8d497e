"""The card table under a thumb."""

from playwright.sync_api import expect

from tests.browser.test_second_taps import commands, sit
from tests.support.clients import Phone
from tests.support.fingers import tap
from tests.support.venue import button, inspect


def test_a_card_is_played_and_lost_to_another_and_the_result_is_agreed(venue, organizer):
    code = organizer.open_table("card-table")
    page, sent = sit(venue, code, size=(320, 568))
    other = Phone(venue.server).sit(code, "Other")
    dock, table = page.locator(".dock"), page.get_by_role("group", name="Table", exact=True)
    hand = dock.locator(".placed")

    tap(button(dock, "Draw"), 160)
    expect(hand).to_have_count(5)
    tap(hand.first)
    other.refresh()
    other.move(["roll", 2, 6])
    expect(page.locator(".die")).to_have_count(2)
    inspect(page, "card-table")
    tap(button(dock, "Play"), 160)
    expect(hand).to_have_count(4)
    assert len(commands(sent)) == 2

    table.locator(".placed").click()
    tap(button(dock, "More"))
    [spread] = (each for each in other.refresh()["inputs"] if each["key"] == "spread")
    other.move({"spread": ["down hand 1", *spread["picks"]]})
    expect(page.locator("#toast")).to_have_text("Somebody else got there first.")
    expect(page.get_by_role("dialog")).to_have_count(0)

    hand.first.click()
    other.refresh()
    other.move(["end"])
    button(dock, "Keep playing").click()
    expect(button(dock, "Draw")).to_be_visible()

    more = button(page.get_by_role("group", name="Points"), "More")
    more.evaluate("(it) => [1, 2, 3].forEach(() => it.click())")
    expect(page.get_by_role("region", name="What happened")).to_contain_text("from 0 to 3")
    button(dock, "More").press("Enter")
    button(page, "End the game").press("Enter")
    expect(button(dock, "Quick")).to_have_attribute("aria-pressed", "true")
    assert commands(sent)[2:] == [["resume"], {"counter 0": 3}, ["end"]]
    other.move(next(move for move in other.refresh()["moves"] if move[0] == "agree"))
    expect(dock).to_contain_text("agrees")
    button(dock, "Agree").press("Enter")
    expect(page.locator(".result")).to_contain_text("You win!")
