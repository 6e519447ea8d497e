"""An event from the first admin to a result, as the people in the room would go through it."""

import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.venue import button, confirm, inspect, play_to_the_end, scan, sit


def open_event(admin):
    inspect(admin, "catalog")
    card = admin.get_by_role("listitem").filter(has_text="Liar's Dice")
    card.get_by_role("link", name="Run an event").click()
    admin.get_by_label("Event name").fill("Friday games night")
    admin.get_by_label("Tables").fill("5")
    admin.get_by_role("radio", name="3", exact=True).check()
    inspect(admin, "new-event")
    button(admin, "Open the event").click()
    expect(admin.locator(".table")).to_have_count(5)


def test_a_whole_event(redis_venue):
    venue = redis_venue
    admin = venue.admin()
    open_event(admin)
    table = admin.locator("#table-1")

    projector = admin.context.new_page()
    projector.set_viewport_size({"width": 1920, "height": 1080})
    projector.goto(f"{admin.url}/present")
    expect(projector.locator(".projected-table")).to_have_count(5)
    links = scan(projector)
    codes = admin.locator(".table .code").all_inner_texts()
    assert links == [f"{venue.url}/t/{code}" for code in codes]

    # Three fill the first group, which starts. The fourth overflows into a second.
    phones = [venue.phone(), venue.phone(320, 568), venue.phone(color_scheme="dark"), venue.phone()]
    for phone in phones:
        phone.goto(links[0])
    *players, late = phones
    sit(players[0], "North")
    sit(players[1], "East")
    expect(late.get_by_text("2 of 3 seats taken")).to_be_visible()
    expect(projector.locator(".projected-table").first).to_contain_text("2/3")
    expect(players[0].get_by_text("Waiting for 1 more player.")).to_be_visible()
    inspect(players[2], "join")
    inspect(players[0], "lobby")
    inspect(projector, "projector")
    sit(players[2], "South")
    sit(late, "West")
    expect(late.get_by_text("Waiting for 2 more players.")).to_be_visible()
    assert late.url != players[0].url
    expect(table.locator(".group.playing .person")).to_have_text(["North", "East", "South"])
    expect(table.locator(".group:not(.playing) .person")).to_have_text(["West"])
    expect(admin.locator("#sidebar-tables")).to_contain_text("3 playing · 1 waiting")
    inspect(admin, "event")

    spectator = venue.screen()
    spectator.goto(links[0])
    spectator.get_by_role("link", name="Watch group 1").click()
    expect(spectator.locator(".players li")).to_have_text(["Seat 1", "Seat 2", "Seat 3"])
    expect(players[0].locator(".turn")).to_have_text("Your turn")
    inspect(players[0], "play")
    players[0].locator("[data-move]").last.tap()
    expect(spectator.locator(".turn")).to_contain_text("Seat 2")
    expect(players[1].locator(".turn")).to_have_text("Your turn")
    inspect(players[1], "play-small")
    inspect(spectator, "spectator")
    assert not re.search("North|East|South", spectator.content())

    # A reset and a pause send away whoever waits, and leave the match alone.
    button(table, "More for table 1").click()
    confirm(admin, "Reset the table")
    inspect(admin, "confirm")
    confirm(admin, "Reset")
    expect(late.get_by_text("The organizer reset this table.")).to_be_visible()
    button(late, "Sit down as West").click()
    expect(late.get_by_text("You are in!")).to_be_visible()

    button(admin, "Pause").click()
    confirm(admin, "Pause")
    expect(late.get_by_text("The organizer has paused the event")).to_be_visible()
    expect(button(late, re.compile("Sit down"))).to_be_hidden()
    expect(projector.get_by_text("The event is paused.")).to_be_visible()
    inspect(late, "paused")

    play_to_the_end(*players, preferring="liar")
    headings = [player.locator(".result h2").inner_text() for player in players]
    winner = headings.index("You win!")
    assert headings.count("You win!") == 1
    expect(spectator.locator(".result h2")).to_have_text(f"Seat {winner + 1} wins!")
    expect(table.locator("footer")).to_contain_text(["North", "East", "South"][winner])
    inspect(players[0], "result")
    inspect(spectator, "spectator-result")

    button(admin, "Resume").click()
    expect(button(late, re.compile("Sit down as"))).to_be_visible()
    for player in players[:2]:
        button(player, "Play again").click()
        expect(player.get_by_text("You are in!")).to_be_visible()
    assert players[0].url == players[1].url

    admin.get_by_role("link", name="Print cards").click()
    inspect(admin, "print")
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(admin.pdf(format=paper))).pages
        cards = [re.findall(r"Table (\d)", page.extract_text()) for page in pages]
        assert cards == [["1", "2"], ["3", "4"], ["5"]]
