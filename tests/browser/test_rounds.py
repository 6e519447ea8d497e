"""A night of rounds, on phones, the projector and the event page."""

import re

from playwright.sync_api import expect

from tests.support.clients import Organizer
from tests.support.servers import Server
from tests.support.venue import Venue, button, confirm, inspect, play_to_the_end, scan


def join(venue, code, name, *size):
    page = venue.phone(*size)
    page.goto(f"{venue.url}/t/{code}")
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="You are in")).to_contain_text(name)
    return page


def go_to_match(page):
    expect(page.locator(".table-sign strong")).to_have_text("1")
    # The page goes on by itself, so a click could come too late.
    page.evaluate("document.querySelector('.to-match')?.click()")
    page.wait_for_url("**/g/*")


def test_a_night_from_the_form_to_the_podium(browser, tmp_path):
    with Server(tmp_path) as server, Venue(browser, server) as venue:
        admin = venue.admin()
        admin.goto(f"{venue.url}/games/four-in-a-row/event")
        admin.get_by_label("Event name").fill("Club night")
        admin.get_by_label("Swiss").check()
        button(admin, "Open the event").click()
        admin.get_by_label("Round clock").select_option(label="10 min")
        wall = admin.context.new_page()
        wall.goto(f"{admin.url}/present")
        expect(wall.get_by_text("Nobody is here yet")).to_be_visible()
        (room,) = (link.rpartition("/")[2] for link in scan(wall))
        ada, ben = join(venue, room, "Ada"), join(venue, room, "<b>Ben</b>", 320, 568)

        button(admin, "Start the first round").click()
        go_to_match(ada)
        ben.goto(f"{venue.url}/t/{room}")
        assert ben.url == ada.url
        expect(wall.locator(".seating-cards")).to_contain_text("<b>Ben</b>")
        expect(wall.get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))
        late = join(venue, room, "Cy")
        play_to_the_end(ada, ben)
        ben.get_by_role("link", name="Standings").click()
        button(ben, "Drop out").click()
        confirm(ben, "Drop out")
        expect(admin.get_by_text("2 players are in the next round")).to_be_visible()
        inspect(ben, "rounds-dropped-out")

        # Ada still has the last result up.
        first_match = ada.url
        button(admin, "Next round").click()
        go_to_match(ada)
        assert ada.url != first_match
        late.wait_for_url(ada.url)
        button(admin, "End the round").click()
        confirm(admin, "End the round")
        button(admin, "Enter result").click()
        admin.get_by_role("checkbox", name="Cy").check()
        confirm(admin, "Save the win")
        button(admin, "Show the podium").click()
        expect(wall.get_by_role("list", name="Podium")).to_contain_text("Cy")
        late.goto(f"{venue.url}/t/{room}")
        expect(late.get_by_text(re.compile("Place . · 3 points"))).to_be_visible()
        for page, name in (wall, "projector"), (late, "phone"), (admin, "event"):
            inspect(page, f"rounds-podium-{name}")


def test_the_projector_lists_a_large_room_by_name_and_cuts_nothing_off(browser, tmp_path):
    with Server(tmp_path) as server, Venue(browser, server) as venue:
        organizer = Organizer(server)
        organizer.open_event(tables=34, rounds="shuffle")
        organizer.steer("POST", "/entrants/bots", count=68)
        key = organizer.steer("POST", "/projector-link")["projector_key"]
        wall = venue.screen()
        wall.goto(f"{venue.url}/events/{organizer.code}/present?key={key}")
        organizer.steer("POST", "/rounds")
        names = wall.get_by_role("list", name="Who sits where").get_by_role("listitem")
        expect(names).to_have_count(68)
        for part in names.last, wall.locator(".way-in"):
            expect(part).to_be_in_viewport(ratio=1)
