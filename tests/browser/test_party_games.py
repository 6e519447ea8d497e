"""A round of One-Liners and a day of Night Watch, on a small phone and a big screen."""

import re

from playwright.sync_api import expect

from tests.support.clients import Organizer, Phone
from tests.support.venue import button, inspect


def begin(venue, game, *others):
    """Ada's phone, the big screen, and the other players."""
    organizer = Organizer(venue.server)
    table = organizer.open_table(game, len(others) + 1)
    key = organizer.steer("POST", "/projector-link")["projector_key"]
    phone, screen = venue.seated(table, "Ada", 320, 568), venue.screen(1280, 720)
    players = [Phone(venue.server).sit(table, name) for name in others]
    screen.goto(f"{venue.url}/g/{players[0].group}/screen?key={key}")
    return phone, screen, players


def test_a_line_is_written_voted_for_and_credited(clocked_venue):
    phone, screen, others = begin(clocked_venue, "one-liners", "Ben", "Cleo")
    phone.get_by_label("Your line").fill("<b>A goose</b>")
    button(phone, "Send").click()
    for player, line in zip(others, ["Soup", "Gary"], strict=True):
        turn = player.wait_for(lambda state: state["inputs"])["turn"]
        player.command("move", group=player.group, turn=turn, move={"line": line})

    expect(screen.get_by_text("<b>A goose</b>")).to_be_visible()
    button(phone, re.compile("Soup")).click()
    expect(phone.get_by_text("Your vote is in.")).to_be_visible()
    inspect(phone, "one-liners-vote")
    for player in others:
        view = player.wait_for(lambda state: state["moves"])["view"]
        [tiles] = (block["tiles"] for block in view if block["kind"] == "tiles")
        player.move(next(tile["move"] for tile in tiles if "goose" in str(tile["label"])))

    expect(screen.get_by_text("And the room's favourite is…")).to_be_visible()
    clocked_venue.server.pass_time(3)
    for page in phone, screen:
        expect(page.locator(".banner")).to_contain_text(re.compile("goose.*Ada.*takes the round"))
    inspect(screen, "one-liners-reveal")


def test_a_role_stays_covered_and_the_night_ends_without_a_moderator(clocked_venue):
    phone, screen, others = begin(clocked_venue, "night-watch", "Ben", "Cleo", "Dev", "Ewa")
    task, cover = phone.get_by_text("At night, tap"), button(phone, re.compile("Your secret role"))
    expect(cover).to_be_visible()
    expect(task).to_have_count(0)
    cover.tap()
    expect(task).to_be_visible()
    cover.tap()
    expect(task).to_have_count(0)
    inspect(phone, "night-watch-night")

    button(phone, re.compile("Ben")).click()
    for player in others:
        player.move()
    expect(screen.locator(".banner")).to_contain_text("The sun comes up…")
    clocked_venue.server.pass_time(3)
    for page in phone, screen:
        expect(page.locator(".banner")).to_contain_text("Talk it over.")
    inspect(screen, "night-watch-day")
