"""Phones that sleep, walk off, die or misbehave."""

import json
import re

import pytest
from playwright.sync_api import expect

from rooms.play.leases import LEASE_SECONDS
from tests.support.clients import Phone
from tests.support.venue import button, confirm, inspect, scan, sit


@pytest.fixture
def venue(clocked_venue):
    return clocked_venue


def dashboard(venue, organizer):
    page = venue.admin()
    page.goto(f"{venue.url}/events/{organizer.code}")
    return page


def put_away(phone):
    """Returns the page that it showed."""
    shown = phone.url
    phone.goto("about:blank")
    return shown


def test_a_phone_that_wakes_with_a_dead_socket_is_current_within_three_seconds(venue, organizer):
    code = organizer.open_table()
    other = Phone(venue.server).sit(code, "Other")
    phone = venue.phone()
    sockets, dead = [], set()

    def relay(socket):
        server = socket.connect_to_server()
        sockets.append(socket)
        server.on_message(lambda frame: socket in dead or socket.send(frame))

    phone.route_web_socket("**/ws", relay)
    phone.clock.install()
    phone.goto(f"{venue.url}/t/{code}")
    sit(phone, "Sleeper")
    expect(phone.locator(".turn")).to_contain_text("Waiting for")
    # From here the page's own clock moves only as told, so this measures no real time.
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1)
    dead.update(sockets)
    other.move(3)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".turn")).to_contain_text("Waiting for")
    phone.clock.run_for(2000)
    expect(phone.locator(".turn")).to_have_text("Your turn")


def test_someone_who_walks_off_loses_their_lobby_seat_and_gets_one_with_a_tap(venue, organizer):
    code = organizer.open_table("liars-dice", 4)
    walker, stayer = venue.seated(code, "Walker"), venue.seated(code, "Stayer")
    admin = dashboard(venue, organizer)
    lobby = put_away(walker)
    venue.server.pass_time(LEASE_SECONDS)
    expect(stayer.locator(".lobby-seats li").first).to_have_text("Walkeraway")
    expect(admin.locator(".attention-list")).to_contain_text("Table 1: 1 player is away")
    venue.server.pass_time(300)
    expect(stayer.locator(".lobby-seats bdi")).to_have_text(["Stayer"])
    admin.reload()
    expect(admin.locator(".attention-list")).to_contain_text("Waiting for 5 min")

    walker.goto(lobby)
    expect(walker.get_by_text("your seat was freed")).to_be_visible()
    button(walker, re.compile("Sit down as")).click()
    expect(stayer.locator(".lobby-seats bdi")).to_have_text(["Stayer", "Walker"])


def test_a_bot_plays_for_a_player_who_vanished_until_they_return(venue, organizer):
    code = organizer.open_table()
    vanished, other = venue.seated(code, "Vanished"), venue.seated(code, "Other")
    admin = dashboard(venue, organizer)
    match = put_away(vanished)
    venue.server.pass_time(120)
    expect(admin.locator(".group .tag")).to_have_text(["The match has stalled", "1 player is away"])
    inspect(admin, "attention")
    inspect(other, "stand-in")
    button(other, "Let a bot play").click()
    expect(other.locator(".turn")).to_have_text("Your turn")
    expect(other.locator(".players li").first).to_have_text("Vanishedbot")

    vanished.goto(match)
    expect(other.locator(".players li").first).to_have_text("Vanished")
    other.locator("[data-move]").first.tap()
    expect(vanished.locator(".turn")).to_have_text("Your turn")
    expect(admin.locator(".attention-list")).to_have_count(0)


def test_the_turn_timer_counts_down_and_moves(venue, organizer):
    code = organizer.open_table()
    slow, other = venue.seated(code, "Slow"), venue.seated(code, "Other")
    dashboard(venue, organizer).get_by_label("Turn timer").select_option("60")
    expect(slow.get_by_role("timer")).to_have_text(re.compile(r"^\d+ s$"))
    inspect(slow, "timer")
    venue.server.pass_time(60)
    expect(other.locator(".turn")).to_contain_text("Your turn")


@pytest.mark.parametrize("shown_by", ["player", "organizer"])
def test_a_seat_moves_to_another_device(venue, organizer, shown_by):
    code = organizer.open_table("liars-dice")
    old, _ = venue.seated(code, "Mover"), venue.seated(code, "Other")
    new = venue.phone()
    if shown_by == "player":
        button(old, "My seat").click()
        confirm(old, "Move to another device")
        new.goto(f"{venue.url}/join")
        new.get_by_role("textbox").fill(old.locator("dialog .code").inner_text().lower())
        inspect(old, "seat-code")
        confirm(old, "Close")
        button(new, "Find my table").click()
    else:
        admin = dashboard(venue, organizer)
        button(admin, "Mover").click()
        confirm(admin, "Move to another device")
        expect(admin.locator("dialog .code")).to_be_visible()
        new.goto(scan(admin)[0])
    link = new.url
    inspect(new, "handover")
    button(new, "Take the seat here").click()
    expect(new.get_by_text("Your dice")).to_be_visible()
    expect(old.get_by_text("Your seat is now on another device.")).to_be_visible()
    expect(old.get_by_text("Your dice")).to_have_count(0)
    old.goto(link)
    expect(old.get_by_role("heading")).to_contain_text("wrong, used or too old")


def test_a_rude_name_is_renamed_removed_and_readmitted(venue, organizer):
    code = organizer.open_table("liars-dice", 4)
    rude = venue.seated(code, "Rude")
    admin = dashboard(venue, organizer)
    button(admin, "Rude").click()
    confirm(admin, "Rename")
    admin.get_by_role("textbox", name="Name").fill("Polite")
    confirm(admin, "Rename")
    expect(rude.locator(".lobby-seats bdi")).to_have_text(["Polite"])
    rude.reload()
    expect(rude.locator(".lobby-seats bdi")).to_have_text(["Polite"])

    button(admin, "Polite").click()
    confirm(admin, "Remove")
    confirm(admin, "Remove")
    expect(rude.get_by_text("removed you from this event")).to_be_visible()
    expect(button(rude, "I am someone else")).to_be_hidden()
    again = {"name": "Rude again", "someone_else": True}
    post = "([path, body]) => fetch(path, { method: 'POST', body }).then((reply) => reply.text())"
    assert "removed you" in rude.evaluate(post, [f"/api/tables/{code}/seat", json.dumps(again)])

    admin.get_by_label("Names").select_option("generated")
    button(admin, re.compile("Readmit")).click()
    button(rude, "I am someone else").click()
    expect(rude.get_by_text("You will be given a name.")).to_be_visible()
    expect(button(admin, re.compile("Readmit"))).to_have_count(0)
    button(rude, "Sit down").click()
    expect(rude.locator(".lobby-seats bdi")).to_have_text([re.compile(r"^[A-Z][a-z]+ \d\d$")])


def test_a_leaked_code_is_replaced_and_its_holder_does_not_learn_the_new_one(venue, organizer):
    old = organizer.open_table()
    player, _ = venue.seated(old, "One"), venue.seated(old, "Two")
    outsider = venue.phone()
    outsider.goto(f"{venue.url}/t/{old}")
    admin = dashboard(venue, organizer)
    button(admin, "More for table 1").click()
    confirm(admin, "New code")
    confirm(admin, "New code")
    expect(outsider.get_by_text("no longer in use")).to_be_visible()
    new = organizer.event()["tables"][0]["code"]
    expect(admin.locator(".table .code")).to_have_text(new)
    outsider.goto(player.url)
    expect(outsider.locator(".board")).to_be_visible()
    assert new not in outsider.content()
    player.goto(f"{venue.url}/t/{new}")
    expect(player.locator(".turn")).to_have_text("Your turn")


def test_the_organizer_comes_back_later_to_live_tables(venue, organizer):
    code = organizer.open_table(start="organizer")
    admin = dashboard(venue, organizer)
    event_page = put_away(admin)
    venue.server.pass_time(3 * 24 * 60 * 60)
    phones = [venue.seated(code, name) for name in ("One", "Two")]
    admin.goto(event_page)
    button(admin, "Start").click()
    expect(phones[0].locator(".board")).to_be_visible()


def test_the_check_says_what_works_and_what_to_try(venue, organizer):
    organizer.open_event()
    admin = dashboard(venue, organizer)
    button(admin, "Check the network").click()
    (link,) = scan(admin)
    phone = venue.phone(320, 568)
    phone.goto(link)
    expect(phone.get_by_text("Phones on this network can play.")).to_be_visible()

    def without_cookies(route):
        phone.context.clear_cookies()
        route.continue_()

    phone.route("**/check.js", without_cookies)
    phone.route_web_socket("**/ws", lambda socket: None)
    phone.goto(f"{venue.server.url}/check")
    expect(phone.locator(".checks .tag")).to_have_text(["Fails"] * 3)
    for advice in "Phones cannot reach", "does not keep cookies", "WebSockets do not get through":
        expect(phone.get_by_text(advice)).to_be_visible()
    inspect(phone, "check")
