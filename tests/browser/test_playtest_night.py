"""Different games at different tables, one code for the room, and a hundred tables."""

from playwright.sync_api import expect

from tests.support.clients import Phone
from tests.support.venue import button, confirm, inspect, scan, sit


def change_table(page, number, game, *, name="", last=None):
    button(page, f"More for table {number}").click()
    confirm(page, "Game, seats and name")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Game", exact=True).select_option(label=game)
    dialog.get_by_label("The table's name").fill(name)
    if last:
        dialog.get_by_label("Apply to").select_option(str(last))
    if name:
        inspect(page, "table-dialog")
    confirm(page, "Save")
    expect(dialog).to_have_count(0)


def test_three_games_on_six_tables_are_reached_by_one_code(venue, organizer):
    event = organizer.open_event("liars-dice", 4, tables=6, name="Playtest night")
    room, laptop = event["room"]["code"], venue.admin()
    laptop.goto(f"{venue.url}/events/{event['code']}")
    change_table(laptop, 3, "Market Day", name="New prices", last=4)
    change_table(laptop, 5, "Four in a Row", last=6)
    expect(laptop.locator("#table-4")).to_contain_text("Market Day · New prices")
    organizer.steer("POST", "/bots", table=1)

    phone = venue.phone()
    phone.goto(f"{venue.url}/t/{room}")
    offer = phone.locator(".offer", has_text="Four in a Row")
    expect(phone.locator(".offer", has_text="Market Day")).to_contain_text("about 15 min")
    offer.click()
    phone.get_by_label("Your name").fill("Ada")
    Phone(venue.server).sit(event["tables"][5]["code"], "Ben")
    expect(offer).to_contain_text("3 seats free")
    inspect(phone, "room-list")
    sit(phone, "Ada")
    expect(phone.get_by_role("dialog").locator(".table-sign strong")).to_have_text("6")
    inspect(phone, "room-match-started")
    confirm(phone, "I am on my way")
    expect(phone.locator(".board")).to_be_visible()

    late = venue.seated(room, "Cy", 320, 568)
    expect(late.locator(".table-sign strong")).to_have_text("2")
    change_table(laptop, 2, "Market Day")
    expect(late.get_by_text("This table now plays Market Day.")).to_be_visible()
    expect(late.get_by_role("heading", level=1)).to_have_text("Market Day")
    inspect(late, "room-lobby")
    inspect(laptop, "event-three-games")
    button(late, "Leave my seat").click()
    late.wait_for_url(f"**/t/{room}")

    laptop.goto(f"{venue.url}/events/{event['code']}/print")
    expect(laptop.locator(".table-card").nth(4)).to_contain_text("Scan to play Four in a Row.")
    laptop.goto(f"{venue.url}/events/{event['code']}/present")
    expect(laptop.locator(".room-rows li").nth(2)).to_contain_text("Market Day · New prices")
    assert scan(laptop) == [f"{venue.url}/t/{room}"]
    inspect(laptop, "projector-room")


def test_a_hundred_tables_fit_a_phone_and_a_projector(venue, organizer):
    event = organizer.open_event("liars-dice", 4, tables=100)
    organizer.steer("POST", "/bots", table=87, count=1)
    page = venue.admin()
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{venue.url}/events/{event['code']}")
    expect(page.locator("a.table-tile")).to_have_count(100)
    page.get_by_role("link", name="Table 87: Waiting").click()
    expect(page.locator(".table h2")).to_have_text(["Table 87"])
    expect(button(page, "Fill with bots")).to_be_in_viewport()
    inspect(page, "event-hundred-phone")

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{venue.url}/events/{event['code']}/present")
    expect(page.locator(".room-tile").nth(99)).to_be_in_viewport(ratio=1)
    assert scan(page) == [f"{venue.url}/t/{event['room']['code']}"]
