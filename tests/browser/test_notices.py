"""What must be seen is seen, whatever else is on the screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import Phone
from tests.support.fingers import SMALL
from tests.support.venue import button, confirm, inspect, sit

ON_TOP = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    element.style.pointerEvents = "auto";
    return element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
}"""


@pytest.fixture
def venue(clocked_venue):
    return clocked_venue


def test_a_pause_is_seen_over_the_pact_a_dialog_and_a_scrolled_page(venue, organizer):
    code = organizer.open_table("open-table", 3, session_zero="campaign", start="organizer")
    others = [Phone(venue.server).sit(code, name) for name in ("One", "Two")]
    for other in others:
        other.command("answer", group=other.group, answers={"tone": "dark"})
    reader, asker = venue.seated(code, "Reader", *SMALL), others[0]
    organizer.steer("POST", "/start")
    admin = venue.admin()
    admin.goto(f"{venue.url}/events/{organizer.code}")

    def pause_is_seen(shot):
        turn = asker.refresh()["turn"]
        asker.command("move", group=asker.group, turn=turn, move="pause")
        expect(reader.locator("#alert")).to_have_text("Someone asks for a pause.")
        assert reader.locator("#alert").evaluate(ON_TOP)
        expect(admin.locator(".attention-list")).to_contain_text("stopped the game")
        inspect(reader, shot)
        asker.command("move", group=asker.group, turn=turn, move="resume")
        expect(reader.locator("#alert")).to_be_empty()
        expect(admin.locator(".attention-list")).to_have_count(0)

    expect(button(reader, "Go on")).to_be_visible()
    pause_is_seen("pause-over-pact")
    button(reader, "Go on").click()
    # Or the pact that is about to go would be the one to scroll to.
    expect(button(reader, "Pact")).to_be_visible()
    reader.locator(".pact section").last.evaluate("(part) => part.scrollIntoView()")
    assert reader.evaluate("scrollY") > 0
    pause_is_seen("pause-when-scrolled")
    button(reader, "Pact").click()
    pause_is_seen("pause-over-dialog")


def test_no_panel_of_a_games_covers_the_offer_of_a_bot(venue, organizer):
    code = organizer.open_table("liars-dice")
    phone = venue.seated(code, "Stayer", *SMALL)
    other = Phone(venue.server).sit(code, "Goer")
    # Until a round has ended with its dice shown, and the next waits for the other player.
    while not (other.refresh()["moves"] and phone.locator(".exhibit").is_visible()):
        if moves := other.refresh()["moves"]:
            other.move("liar" if "liar" in moves else moves[-1])
        else:
            turn = other.refresh()["log"]
            phone.locator(".picker [data-move]").first.dispatch_event("click")
            other.wait_for(lambda state, turn=turn: state["log"] != turn)
        phone.wait_for_function(
            "(yours) => Boolean(document.querySelector('.turn.yours')) === yours",
            arg=not other.refresh()["moves"],
        )
    venue.server.pass_time(120)
    assert button(phone, "Let a bot play").evaluate(ON_TOP)
    inspect(phone, "bot-offer")


def test_a_move_made_offline_shows_as_waiting(venue, organizer):
    code = organizer.open_table()
    phone, down = venue.phone(*SMALL), []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda frame: down.append((server, frame)) if down else server.send(frame)
        )

    phone.route_web_socket("**/ws", relay)
    phone.goto(f"{venue.url}/t/{code}")
    sit(phone, "Offline")
    Phone(venue.server).sit(code, "Other")
    expect(phone.locator(".turn")).to_have_text("Your turn")
    down.append(None)
    phone.locator("[data-move]").first.tap()
    expect(phone.locator("#offline")).to_contain_text("Waiting to be sent…")
    inspect(phone, "unsent")
    held, down[:] = down[1:], []
    for server, frame in held:
        server.send(frame)
    expect(phone.locator(".turn")).to_contain_text("Waiting for")
    expect(phone.locator("#offline")).to_be_empty()


def test_the_countdown_ignores_the_phones_clock_and_catches_up_after_sleep(venue, organizer):
    code = organizer.open_table(turn_seconds=3000)
    phone = venue.phone(*SMALL)
    phone.add_init_script("const now = Date.now; Date.now = () => now() + (window.wrong ?? 0)")
    phone.goto(f"{venue.url}/t/{code}")
    sit(phone, "Timed")
    Phone(venue.server).sit(code, "Other")
    timer = phone.get_by_role("timer")
    before = timer.inner_text()
    phone.evaluate("window.wrong = 600_000")
    expect(timer).not_to_have_text(before)
    expect(timer).to_have_text(re.compile(r"^29\d\d s$"))

    venue.server.pass_time(1000)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(timer).to_have_text(re.compile(r"^(19\d\d|2000) s$"))


def test_an_error_shows_in_the_open_dialog_and_notices_follow_the_present(venue, organizer):
    code = organizer.open_table("liars-dice", 4)
    phone = venue.seated(code, "Pest", *SMALL)
    admin = venue.admin()
    admin.goto(f"{venue.url}/events/{organizer.code}")
    button(admin, "Pest").click()
    confirm(admin, "Rename")
    admin.get_by_role("dialog").get_by_label("Name").fill(" ")
    confirm(admin, "Rename")
    error = admin.get_by_role("dialog").get_by_text("Type a name first.")
    assert error.evaluate(ON_TOP)
    inspect(admin, "error-in-dialog")
    confirm(admin, "Cancel")

    player = organizer.event()["tables"][0]["waiting"][0]["seats"][0]["player"]
    organizer.steer("POST", f"/players/{player}/remove")
    expect(phone.get_by_text("has removed you")).to_be_visible()
    phone.goto(f"{venue.url}/t/{code}")
    expect(phone.get_by_text("has removed you")).to_be_visible()
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_contain_text("Offline")
    organizer.steer("POST", f"/players/{player}/readmit")
    phone.context.set_offline(False)
    expect(button(phone, re.compile("Sit down as"))).to_be_visible()
    for why in "removed", "sign_in_required":
        phone.goto(f"{venue.url}/t/{code}?why={why}")
        expect(button(phone, re.compile("Sit down as"))).to_be_visible()
        expect(phone.locator("#join .notice")).to_have_count(0)


def test_a_browser_that_is_too_old_is_told_so(venue):
    for script, told in ("", False), ("delete window.HTMLDialogElement", True):
        phone = venue.phone(*SMALL)
        phone.add_init_script(script)
        phone.goto(f"{venue.url}/join")
        assert phone.get_by_text("This browser is too old").is_visible() == told
