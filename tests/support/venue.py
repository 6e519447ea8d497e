"""The browsers in a room: phones, the organizer's laptop and a projector."""

import os
import re
from io import BytesIO
from pathlib import Path

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.support.servers import TIMEOUT_SECONDS, wait_until

expect.set_options(timeout=TIMEOUT_SECONDS * 1000 / 3)

AXE = Axe().axe_script
# Preloading would copy imported style sheets into the page, against its own policy.
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.map(({ impact, id, nodes }) => [impact, id, nodes.map(({ html }) => html)]);
}"""

UNHURRIED = """{
    let minutes = 0;
    const get = () => performance.now() + 60_000 * ++minutes;
    Object.defineProperty(Event.prototype, "timeStamp", { get });
}"""


class Venue:
    """On leaving, it fails if any page had a script error or asked another host for anything."""

    def __init__(self, browser, server, url=None):
        self.server = server
        # By a name, so that pages are not a secure context, just as on a LAN.
        self.url = url or f"http://venue.test:{server.port}"
        self._browser = browser
        self._contexts = []
        self._complaints = []

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for context in self._contexts:
            context.close()
        assert failure or not self._complaints, self._complaints

    def screen(self, width=1920, height=1080, *, real_timing=False, **options):
        """Without `real_timing`, each click counts as deliberate, however fast a test makes it."""
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion="reduce", **options
        )
        if not real_timing:
            context.add_init_script(UNHURRIED)
        context.set_default_timeout(TIMEOUT_SECONDS * 1000 / 3)
        context.on("weberror", lambda error: self._complaints.append(error.error))
        context.on("console", self._check_console)
        context.on("request", self._check_request)
        self._contexts.append(context)
        return context.new_page()

    def laptop(self, **options):
        return self.screen(1366, 850, **options)

    def phone(self, width=390, height=740, **options):
        return self.screen(width, height, is_mobile=True, has_touch=True, **options)

    def admin(self, name="Admin", **options):
        """A laptop on which the first admin has just been made, by the printed link."""
        page = self.laptop(**options)
        page.goto(self.url + re.search(r"/setup/\w+", self.server.output)[0])
        fill_account(page, name, "Create the first admin")
        return page

    def seated(self, table, name, *size, **options):
        """A phone that has sat down at the table with this code."""
        page = self.phone(*size, **options)
        page.goto(f"{self.url}/t/{table}")
        return sit(page, name)

    def _check_console(self, message):
        if "Content Security Policy" in message.text:
            self._complaints.append(message.text)

    def _check_request(self, request):
        if not request.url.startswith((self.url, self.server.url)):
            self._complaints.append(request.url)


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def confirm(page, action):
    button(page.get_by_role("dialog"), action).click()


def fill_account(page, name, action):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, action).click()
    expect(page.get_by_label("Password")).to_have_count(0)


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    page.wait_for_url("**/g/*")
    return page


def play_to_the_end(*pages, preferring=""):
    """Whoever may move taps a move with this text in it, or the last one, until the result."""
    tap = """(text) => {
        const moves = [...document.querySelectorAll("[data-move]")];
        (moves.findLast((each) => each.dataset.move.includes(text)) ?? moves.at(-1))?.click();
    }"""

    def tap_or_finished():
        for page in pages:
            page.evaluate(tap, preferring)
        return all(page.locator(".result").count() for page in pages)

    wait_until(tap_or_finished)


def scan(page):
    """What a camera pointed at the page would read, in reading order."""
    wait_until(lambda: page.evaluate("[...document.images].every((image) => image.complete)"))
    found = zxingcpp.read_barcodes(Image.open(BytesIO(page.screenshot())))
    corners = [(code.position.top_left, code.text) for code in found]
    return [text for _, text in sorted(corners, key=lambda c: (c[0].y // 100, c[0].x))]


def violations(page):
    """What axe finds, as each broken rule's impact, its id, and the elements that break it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(VIOLATIONS)


def inspect(page, name):
    """No serious violation for axe and no sideways scroll. TABLESIDE_SHOTS keeps a picture."""
    expect(page.locator("[data-api]:not([data-ready])")).to_have_count(0)
    if folder := os.environ.get("TABLESIDE_SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
    assert [each for each in violations(page) if each[0] in ("serious", "critical")] == [], name
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
