"""Under /games, which is also how one of the server's own paths begins."""

import pytest
from playwright.sync_api import expect

from tests.support.nginx import PREFIX, nginx, require_nginx
from tests.support.servers import Server, free_port
from tests.support.venue import Venue, button, fill_account, play_to_the_end, scan, sit


@pytest.fixture(params=["passed on", "stripped"])
def venue(request, browser, tmp_path):
    require_nginx()
    port = free_port()
    url = f"http://venue.test:{port}{PREFIX}"
    with (
        Server(tmp_path, "--public-url", url, "--trusted-proxy", "127.0.0.1") as server,
        nginx(server, port, strip=request.param == "stripped"),
        Venue(browser, server, url) as venue,
    ):
        yield venue


def test_an_event_under_a_path_prefix(venue):
    admin = venue.admin()
    missing = []
    admin.context.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    assert admin.goto(f"{venue.url}/games/four-in-a-row").ok
    admin.get_by_role("link", name="Run an event").click()
    admin.get_by_label("Event name").fill("Games night")
    admin.get_by_label("Tables").fill("1")
    button(admin, "Open the event").click()
    code = admin.locator(".table .code").inner_text()

    projector = admin.context.new_page()
    projector.goto(f"{admin.url}/present")
    expect(projector.locator(".projected-table")).to_have_count(1)
    assert scan(projector) == [f"{venue.url}/t/{code}"]

    scanned, typed = venue.phone(), venue.phone()
    scanned.goto(f"{venue.url}/t/{code}")
    typed.goto(f"{venue.url}/join/")
    assert typed.url == f"{venue.url}/join"
    typed.get_by_role("textbox").fill(code)
    typed.keyboard.press("Enter")
    sit(scanned, "Ada")
    sit(typed, "Ben")
    expect(admin.locator(".group.playing .person")).to_contain_text(["Ada", "Ben"])
    scanned.reload()
    play_to_the_end(scanned, typed)
    for page in admin, scanned:
        assert {cookie["path"] for cookie in page.context.cookies()} == {PREFIX}

    later = venue.laptop()
    later.goto(admin.url)
    assert later.url.startswith(f"{venue.url}/sign-in?")
    fill_account(later, "Admin", "Sign in")
    assert later.url == admin.url
    expect(later.locator(".table .code")).to_have_text(code)
    assert missing == []
