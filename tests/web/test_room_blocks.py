"""The blocks of a room game, in Chromium."""

from playwright.sync_api import expect

from games.kit import Banner, Covered, People, Person, Tile, Tiles
from tests.support.venue import violations
from tests.web.test_board import draw, sent

ROLE = Covered([Banner("Smuggler")], "Your role")


def test_a_secret_is_in_the_page_only_while_its_cover_is_lifted(page):
    page.clock.install()
    draw(page, [ROLE])
    cover, secret = page.get_by_role("button", name="Your role"), page.get_by_text("Smuggler")
    assert "Smuggler" not in page.content()

    cover.hover()
    page.mouse.down()
    page.clock.run_for(10_000)
    draw(page, [Banner("Night"), ROLE])
    expect(secret).to_be_visible()
    page.mouse.up()
    expect(secret).to_have_count(0)

    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    for put_away in lambda: page.clock.run_for(6000), cover.click, secret.click:
        cover.click()
        page.clock.run_for(1000)
        expect(secret).to_be_visible()
        put_away()
        expect(secret).to_have_count(0)

    cover.press("Enter")
    expect(secret).to_be_visible()
    cover.press("Escape")
    expect(secret).to_have_count(0)


def test_a_cover_looks_the_same_whatever_is_under_it(page):
    pictures = set()
    for blocks in [Banner("Islander")], [Banner("Smuggler"), People([Person(1, move=1)])]:
        draw(page, [Covered(blocks, "Your role")], [1])
        pictures.add(page.screenshot())
    assert len(pictures) == 1


def test_votes_that_come_in_move_nobody(page):
    def places(*voters):
        people = [Person(seat, seat, seats=[*voters] if seat == 0 else []) for seat in range(6)]
        draw(page, [People(people)], list(range(6)))
        return [each.bounding_box() for each in page.locator(".person").all()]

    assert places() == places(1, 2, 3, 4, 5)
    page.get_by_role("button", name="Dee", exact=True).click()
    assert (sent(page), violations(page)) == ([3], [])


def test_a_tile_says_in_words_what_its_colours_show(page):
    tiles = [Tile("Oslo", count=3, verdict="right"), Tile("Bern", chosen=True, verdict="wrong")]
    draw(page, [Tiles(tiles)])
    expect(page.locator(".tile-words")).to_have_text(
        ["Oslo, right, chosen by 3 players", "Bern, your choice, wrong"]
    )
    assert violations(page) == []


def test_numbers_are_read_as_people_type_them(page):
    meant = {"3,5": 3.5, "1 000 000": 1e6, "1,250.75": 1250.75, "\N{MINUS SIGN}4": -4, "1e3": None}
    read = """async (texts) => {
        const { readNumber } = await import("/js/board/room/numbers.js");
        return texts.map((text) => readNumber(text, { decimals: 2 }) || null);
    }"""
    assert page.evaluate(read, list(meant)) == list(meant.values())
