"""From a git repository to a report that tells two versions apart."""

import csv
from io import StringIO

from playwright.sync_api import expect

from tests.support.clients import Phone
from tests.support.game_repos import GameRepo
from tests.support.venue import button, confirm, inspect, play_to_the_end


def run_playtest(designer, venue, seats):
    """The event's page, and its first table's code."""
    page = designer.context.new_page()
    page.goto(f"{venue.url}/games/relay/event")
    page.get_by_label("Event name").fill(f"Playtest for {seats}")
    page.get_by_role("radio", name=str(seats), exact=True).check()
    page.get_by_role("radio", name="Playtest").check()
    button(page, "Open the event").click()
    return page, page.locator(".table .code").first.inner_text()


def play_and_comment(venue, code, seats, fun, comment):
    phones = [venue.seated(code, f"Guest {number}") for number in range(1, seats + 1)]
    play_to_the_end(*phones)
    button(phones[0], str(fun)).click()
    phones[0].get_by_label("Anything else?").fill(comment)
    confirm(phones[0], "Save")
    expect(phones[0].get_by_text("Thank you")).to_be_visible()


def test_the_designers_loop(redis_venue, tmp_path):
    venue = redis_venue
    repo = GameRepo(tmp_path / "relay")
    venue.server.run("game", "add", repo.url)
    visitor = Phone(venue.server)
    assert visitor.http.get("/games/relay").status_code == 404

    designer = venue.admin("Designer")
    designer.goto(venue.url)
    inspect(designer, "catalog-added")
    designer.get_by_role("link", name="Relay").click()
    inspect(designer, "game-admin")
    button(designer, "Become a member").click()
    button(designer, "Remove").click()
    expect(button(designer, "Become a member")).to_be_visible()
    designer.get_by_label("Name of an account").fill("designer")
    button(designer, "Add a member").click()
    button(designer, "Use for playtests").click()
    expect(designer.locator("#version-1 .tag")).to_have_text(["Playtest", "Latest"])
    assert "Relay" not in visitor.http.get("/").text

    first_event, code = run_playtest(designer, venue, 2)
    play_and_comment(venue, code, 2, 2, "Two is too few")
    waiting = venue.seated(code, "Latecomer")

    note = repo.set_players(3, 4)
    button(designer, "Fetch again").click()
    expect(designer.locator("#version-2")).to_contain_text(note)
    expect(first_event.get_by_text("outgrown")).to_have_count(0)
    button(designer.locator("#version-2"), "Use for playtests").click()
    expect(first_event.get_by_text("These tables are outgrown")).to_be_visible()
    expect(waiting.get_by_text("This table is outgrown")).to_be_visible()
    inspect(first_event, "outgrown")

    _, code = run_playtest(designer, venue, 3)
    play_and_comment(venue, code, 3, 5, "=Much better")

    for number, said, unsaid in [
        (1, "Two is too few", "Much better"),
        (2, "Much better", "Two is too few"),
    ]:
        designer.goto(f"{venue.url}/games/relay")
        designer.get_by_role("link", name=f"Version {number}").first.click()
        expect(designer.get_by_text(said)).to_be_visible()
        expect(designer.get_by_text(unsaid)).to_have_count(0)
    designer.goto(f"{venue.url}/games/relay")
    inspect(designer, "game-member")
    with designer.expect_download() as download:
        designer.locator("a[href*='feedback.csv']").click()
    rows = list(csv.DictReader(StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [(row["version"], row["fun"]) for row in rows] == [("1", "2"), ("2", "5")]
    assert not rows[1]["comment"].startswith("=")

    # Moving the channel back brings the first event's tables to life again.
    button(designer.locator("#version-1"), "Use for playtests").click()
    expect(waiting.get_by_text("Waiting for 1 more player.")).to_be_visible()
    expect(designer.locator("#version-1 .tag")).to_contain_text("Playtest")
    button(designer.locator("#version-2"), "Publish").click()
    expect(designer.locator("#version-2")).to_contain_text("Published")
    assert "Relay" in visitor.http.get("/").text


def test_a_form_waits_for_its_script_and_keeps_what_was_typed(venue):
    page, held = venue.admin("Designer"), []
    page.route("**/api_forms.js", lambda route: held.append(route))
    page.goto(f"{venue.url}/games/four-in-a-row", wait_until="commit")
    name, add = page.get_by_label("Name of an account"), button(page, "Add a member")
    name.fill("designer")
    name.press("Enter")
    expect(add).to_have_css("opacity", "0.5")

    held.pop().continue_()
    page.unroute("**/api_forms.js")
    add.click()
    expect(button(page, "Remove")).to_be_visible()
