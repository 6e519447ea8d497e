"""Quick fingers. These pages see each tap at its real time."""

import json
import time
from itertools import cycle

import msgpack
import pytest
from playwright.sync_api import expect

from tests.support.clients import Organizer, Phone
from tests.support.fingers import LARGE, LOOK_MS, SMALL, centre, tap, tap_at
from tests.support.servers import wait_until
from tests.support.venue import button, inspect

GAPS = [80, 160, 250]
BACKWARDS = ('"back"', '"restart"', '"off"', '"forward"')


def sit(venue, code, name="Quick", size=SMALL):
    """A phone that has sat down with a double tap, and the frames that it sends from then on."""
    page, sent = venue.phone(*size, real_timing=True), []
    page.goto(f"{venue.url}/t/{code}")
    page.on("websocket", lambda ws: ws.on("framesent", lambda f: sent.append(msgpack.unpackb(f))))
    page.get_by_label("Your name").fill(name)
    tap(button(page, "Sit down"), 250)
    page.wait_for_url("**/g/*")
    return page, sent


def commands(sent):
    return [frame.get("move", frame["type"]) for frame in sent if "group" in frame]


def onward_move(page, preferring):
    """The button of a move that leads towards the end, if it is this phone's turn."""
    buttons = page.locator('[data-move][aria-disabled="false"]:not([aria-hidden])')
    moves = buttons.evaluate_all("(all) => all.map((each) => each.dataset.move)")
    onward = [move for move in moves if move not in BACKWARDS]
    move = next((move for move in onward if preferring in move), onward[0] if onward else None)
    return move and buttons.nth(moves.index(move))


@pytest.mark.parametrize(
    ("game", "preferring"),
    [
        ("four-in-a-row", "0"),
        ("liars-dice", "liar"),
        ("crazy-eights", "draw"),
        ("compass", "finish"),
    ],
)
def test_a_game_is_played_to_its_end_with_double_taps(venue, organizer, game, preferring):
    code = organizer.open_table(game, 1 if game == "compass" else 2)
    page, sent = sit(venue, code)
    other = game != "compass" and Phone(venue.server).sit(code, "Other")
    gaps, meant = cycle(GAPS), []
    while not page.locator(".result").count():
        if other and (moves := other.refresh()["moves"]):
            other.move("liar" if "liar" in moves else moves[-1 if game == "four-in-a-row" else 0])
        elif move := onward_move(page, preferring):
            if (shown := button(page.locator(".exhibit"), "Close")).is_visible():
                tap(shown, next(gaps))
            meant.append(json.loads(move.get_attribute("data-move")))
            was = move.get_attribute("data-meaning")
            tap(move, next(gaps))
            page.wait_for_function(
                "(was) => ![...document.querySelectorAll('button')]"
                ".some((each) => each.dataset.meaning === was)",
                arg=was,
            )
    page.wait_for_timeout(LOOK_MS)
    assert commands(sent) == meant
    assert len(meant) >= 4
    assert game != "crazy-eights" or "draw" in meant
    expect(page.get_by_role("dialog")).to_have_count(0)
    inspect(page, f"double-taps-{game}")


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_pause_is_asked_once_and_nobody_is_named(venue, organizer, size):
    code = organizer.open_table("open-table")
    other = Phone(venue.server).sit(code, "Other")
    page, sent = sit(venue, code, size=size)
    for gap in GAPS:
        tap(button(page, "Ask for a pause"), gap)
        expect(page.locator("#alert")).to_have_text("Someone asks for a pause.")
        other.command("move", group=other.group, turn=other.refresh()["turn"], move="resume")
    assert commands(sent) == ["pause"] * 3
    assert "Quick" not in page.locator(".announcements").text_content()

    # Someone else is a moment quicker.
    place = centre(button(page, "Ask for a pause"))
    other.command("move", group=other.group, turn=other.refresh()["turn"], move="pause")
    pressed = time.time()
    expect(button(page, "Go on")).to_be_visible()
    tap_at(page, place, LOOK_MS * 2, at=pressed)
    inspect(page, "paused")
    assert other.refresh()["alert"]
    assert set(commands(sent)) == {"pause"}
    expect(page.locator("#toast")).to_be_empty()


def test_open_table_is_played_to_its_end_with_double_taps(venue, organizer):
    code = organizer.open_table("open-table")
    other = Phone(venue.server).sit(code, "Other")
    page, sent = sit(venue, code)

    # Quick taps on one unchanged control all count, and so does one straight after on another.
    roll = centre(button(page, "Roll"))
    tap(button(page, "More"), 80, 80)
    tap_at(page, roll, 160)
    expect(page.locator(".board .die")).to_have_count(4)
    inspect(page, "open-table")
    assert abs(centre(button(page, "Finish"))[1] - centre(button(page, "Roll"))[1]) > 150

    # A keyboard is never held back.
    button(page, "Roll").focus()
    for rolls in 2, 3:
        page.keyboard.press("Enter")
        wait_until(lambda rolls=rolls: len(other.refresh()["log"]) == 1 + rolls)
        expect(button(page, "Roll")).to_have_attribute("aria-disabled", "false")

    other.move("finish")
    tap(button(page, "Finish"), 160)
    expect(page.get_by_role("dialog")).to_contain_text("The game ends for everyone")
    tap(button(page.get_by_role("dialog"), "Finish"), 160)
    expect(page.locator(".result")).to_be_visible()
    assert [each if isinstance(each, str) else "roll" for each in commands(sent)] == [
        *["roll"] * 3,
        "finish",
    ]

    tap(button(page.locator(".result"), "4"), 160)
    form = page.get_by_role("dialog")
    form.get_by_label("Anything else?").fill("Kept")
    tap(button(form, "Save"), 160)
    expect(page.get_by_role("dialog")).to_have_count(0)
    given = page.evaluate(f"fetch('/api/groups/{other.group}/feedback').then((r) => r.json())")
    assert given == {"fun": 4, "clarity": None, "again": None, "comment": "Kept"}
    assert "again" not in commands(sent)


def test_an_organizers_double_clicks_count_once(venue):
    page = venue.admin(real_timing=True)
    page.goto(f"{venue.url}/games/four-in-a-row/event")
    page.get_by_label("Event name").fill("Once")
    tap(button(page, "Open the event"), 120, mouse=True)
    expect(page.locator(".table")).to_have_count(4)
    expect(page.locator(".sidebar-event")).to_have_count(1)

    tap(button(page, "Add tables"), 200, mouse=True)
    tap(button(page, "Projector link"), 200, mouse=True)
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    event = Organizer(venue.server).api("GET", f"/events/{page.url.rpartition('/')[2]}")
    assert (len(event["tables"]), event["projector_key"]) == (5, link.rpartition("=")[2])


def test_a_seat_is_taken_with_two_taps_on_a_slow_network(venue, organizer):
    old = Phone(venue.server).sit(organizer.open_table(), "Mover")
    code = old.api("POST", f"/groups/{old.group}/seat-code")["code"]
    page = venue.phone(*SMALL, real_timing=True)
    page.goto(f"{venue.url}/seat/{code}")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    tap(button(page, "Take the seat here"), 200)
    expect(page.locator(".lobby-seats li").first).to_have_text("Moveryou")


def test_ferry_lines_is_played_to_its_end_with_double_taps(venue, organizer):
    code = organizer.open_table("ferry-lines", options={"length": "short"})
    page, sent = sit(venue, code)
    other, gaps, meant = Phone(venue.server).sit(code, "Other"), cycle(GAPS), []
    target = page.locator('.spot[data-move][aria-disabled="false"]').last
    for turn in range(8):
        meant.append([])
        for ferries_chosen in 1, 0:
            meant[-1].append(json.loads(target.get_attribute("data-move")))
            tap(target, next(gaps))
            expect(page.locator(".piece-chosen")).to_have_count(ferries_chosen)
        if turn == 4:
            inspect(page, "ferry-lines")
        other.move()
    expect(page.locator(".result")).to_be_visible()
    assert commands(sent) == meant
    expect(page.locator("map-camera[data-zoomed]")).to_have_count(0)
