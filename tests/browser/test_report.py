import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.clients import Organizer
from tests.support.playtests import History
from tests.support.servers import Server
from tests.support.venue import Venue, inspect

COMMENTS = [
    "I did not understand when ones are wild.",
    "Much quicker than last time.\nThe last two players still go on for too long.",
    "Whoever bids first seems to win.",
    "Очень понятные правила",
    "W" * 90,
]


def season():
    """A slow version that favours seat 1, a better one, and one that has hardly been played."""
    history, chance = History(now=time.time() - 9 * 86_400), Random(4)
    for number, note, event, size, edge, seconds, fun in [
        (2, "4be21c7 Make ones wild", history.event("Club night", deleted=True), 48, 6, 540, 2),
        (3, "91d0a3e Let the loser bid first", history.event("Spring fair"), 60, 1, 330, 4),
        (4, "c07f5b2 Start with four dice", history.event(hosted=True), 3, 1, 200, 4),
    ]:
        version = history.version(number, note=note)
        for index in range(size):
            players = chance.choice([2, 4, 4])
            winner = chance.choices(range(players), [edge, 1, 1, 1][:players])
            length = chance.lognormvariate(0, 0.3) * seconds
            result = "abandoned" if index % 12 == 11 else tuple(winner)
            match = history.match(version, event, result, players, length, moves=int(length / 9))
            if index % 2 == 0:
                history.feedback(
                    match,
                    history.player(f"Player {index + 1}", guest=index % 3 > 0),
                    fun=fun + chance.randint(-1, 1),
                    clarity=chance.randint(2, 5),
                    again=chance.random() < fun / 4.5,
                    comment=COMMENTS[index % len(COMMENTS)],
                )
        history.match(version, event, None)
        history.feedback(history.match(version, event, with_bots=True), comment="The bot bluffs.")
        history.now += 3 * 86_400
    return history


@pytest.fixture(scope="module")
def venue(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("report")) as server, Venue(browser, server) as venue:
        venue.designer = venue.admin("Designer").context.storage_state()
        Organizer(server).api("POST", "/games/liars-dice/members", name="Designer")
        season().store_in(server)
        yield venue


def open_report(venue, screen, *size, **options):
    page = screen(*size, storage_state=venue.designer, **options)
    page.goto(f"{venue.url}/games/liars-dice")
    return page


def follow(page, name):
    page.locator("#report").get_by_role("link", name=name).click()


def test_a_designer_sees_what_changed_and_what_cannot_be_told_yet(venue):
    page = open_report(venue, venue.laptop)
    newest, better, oldest = page.locator(".report-entries > li").all()
    expect(oldest).to_contain_text("Seat 1 favoured in a group of 4")
    expect(better).not_to_contain_text("favoured")
    expect(better.locator("[data-measure=fun]")).to_contain_text("Up")
    expect(better.locator("[data-measure=seconds]")).to_contain_text("Down")
    expect(better.locator("[data-measure=clarity]")).to_contain_text("No clear change")
    expect(newest.locator("[data-measure=fun]")).to_contain_text("Only 2 people")
    expect(newest.get_by_text("Too few to compare")).to_have_count(5)
    expect(page.locator("#report-seats")).to_contain_text("Too few to tell")
    inspect(page, "report-few")

    follow(page, "Version 2")
    expect(page.locator("#report-seats")).to_contain_text("Favoured")
    inspect(page, "report")
    follow(page, "Older comments")
    expect(page.locator("#report-comments")).to_contain_text("Page 2 of 2")
    expect(page.locator("#report-details")).to_contain_text("Version 2")


def test_events_and_bots_have_views_of_their_own(venue):
    page = open_report(venue, venue.laptop, color_scheme="dark")
    follow(page, "By event")
    names = page.locator(".report-entries h3")
    expect(names).to_have_text(["Hosted matches", "Spring fair", "Club night"])
    follow(page, "Spring fair")
    expect(page.locator("#report-details")).to_contain_text("Spring fair")
    expect(page.get_by_text("The bot bluffs.")).to_have_count(0)
    inspect(page, "report-events-dark")
    follow(page, "With bots (3)")
    expect(page.locator("#report blockquote")).to_have_text(["The bot bluffs."])
    expect(page.locator("#report-details")).to_contain_text("Spring fair")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_report_fits_a_small_phone(venue, scheme):
    page = open_report(venue, venue.phone, 320, color_scheme=scheme)
    follow(page, "Version 2")
    expect(page.locator("#report-details")).to_contain_text("Version 2")
    inspect(page, f"report-phone-{scheme}")
