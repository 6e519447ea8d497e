"""From a spreadsheet to a table, with a browser and no shell."""

import re

from playwright.sync_api import expect

from tests.games.sheets.saved import as_xlsx, zipped
from tests.support.clients import Phone
from tests.support.pictures import photo
from tests.support.uploads import upload
from tests.support.venue import button, confirm, fill_account, inspect

HEADINGS = ["Name", "Count", "Text", "Image", "Colour", "Cost"]
COLOURS = ["teal", "sienna", "gold", "#5b3fa8"]
CARDS = [
    [
        f"Beast {n}",
        1,
        f"Gain {n % 4 + 1} [coin], then draw.",
        f"beast{n % 6}.jpg",
        COLOURS[n % 4],
        2,
    ]
    for n in range(20)
]
ART = zipped({f"art/Beast{n}.JPG": photo(n, (120, 90)) for n in range(6)} | {"__MACOSX/._art": ""})


def choose(page, **files):
    named = ((name.replace("_", "."), content) for name, content in files.items())
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": each} for name, each in named]
    page.get_by_label("Choose files").set_input_files(chosen)


def link(page, name):
    return page.get_by_role("link", name=name)


def signed_in(page, url, name):
    page.goto(url)
    fill_account(page, name, "Sign in")
    return page


def test_a_new_account_makes_a_deck_changes_a_card_and_prints_it(venue):
    page = venue.laptop()
    page.goto(venue.url)
    link(page, "Make your own").click()
    fill_account(page, "Designer", "Create an account")
    inspect(page, "my-games-empty")
    link(page, "A card game").click()
    expect(link(page, "Download a sample sheet")).to_be_visible()
    inspect(page, "editor-empty")

    rows = [HEADINGS, [CARDS[0][0], "one", *CARDS[0][2:]], *CARDS[1:]]
    choose(page, Beasts_xlsx=as_xlsx(Cards=rows), art_zip=ART)
    expect(page.locator(".entry")).to_have_count(20)
    expect(page.locator(".entry-mistaken")).to_contain_text("Count: “one” is not a")
    inspect(page, "editor-mistake")
    button(page, "Fix the first").click()
    expect(page.get_by_label("Count")).to_be_focused()
    inspect(page, "editor-dialog")
    page.get_by_label("Count").fill("1")
    confirm(page, "Done")
    button(page, "Rules").click()
    page.get_by_role("textbox", name="Rules").fill("# Beasts\n\nPlay one each turn.")
    button(page, "Setup").click()
    page.get_by_label("Opening hand").fill("4")
    button(page, "Add a counter").click()
    inspect(page, "editor-setup")
    button(page, "Make the game").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Beasts")
    expect(page.locator(".entry img")).to_have_count(20)

    button(page, "Edit Beast 7").click()
    page.get_by_label("Text").fill("Swap hands.")
    confirm(page, "Done")
    page.reload()
    page.get_by_label("What has changed?").fill("Wilder")
    button(page, "Save a new version").click()
    expect(page.locator(".changes")).to_contain_text(re.compile("Beast 7.*draw.*Swap hands"))
    inspect(page, "editor-changed")

    link(page, "Print and play").click()
    expect(page.locator(".cut-card")).to_have_count(20)
    inspect(page, "print-and-play")
    for paper, size in ("A4", b"594.9"), ("Letter", b"612"):
        page.get_by_label(paper).check()
        page.wait_for_function(SHEET_LOADED, arg=paper.lower())
        printed = page.pdf(prefer_css_page_size=True)
        assert printed.count(b"/MediaBox [0 0 " + size) == printed.count(b"/MediaBox") == 3
    link(page, "Back to the game").click()
    link(page, "Versions, report and members").click()
    inspect(page, "game-uploaded")


SHEET_LOADED = """(paper) => [...document.styleSheets].some(({ href }) => href.includes(paper))"""


def test_a_quiz_is_pasted_on_a_small_phone_and_two_editors_do_not_overwrite_each_other(venue):
    teacher = Phone(venue.server).sign_up("Teacher")
    page = signed_in(venue.phone(320, 600), f"{venue.url}/my-games/new/quiz", "Teacher")
    button(page, "Paste rows").click()
    rows = "Question\tAnswer\tWrong 1\tImage\n<b>2 + 2</b>?\t4\t5\t\nThe sky?\tBlue\tRed\tsky.png"
    page.get_by_role("dialog").get_by_role("textbox").fill(rows)
    confirm(page, "Use these rows")
    expect(page.locator(".entry").first).to_contain_text("<b>2 + 2</b>?")
    page.get_by_label("Title").fill("Friday")
    button(page, "Make the game").click()
    expect(page.locator(".entry-mistaken")).to_contain_text("no picture “sky.png”")
    inspect(page, "editor-quiz")
    button(page, "Sheet").click()
    expect(page.locator("td.mistaken")).to_contain_text("sky.png")
    inspect(page, "editor-sheet")
    button(page, "Save without those pictures").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday")

    button(page, "Edit The sky?").click()
    confirm(page, "Remove")
    button(page, "Edit <b>2 + 2</b>?").click()
    page.get_by_label("Image").fill("sum.png")
    confirm(page, "Done")
    upload(teacher, {}, page.url.split("/")[-2], rules="No calculators.")
    button(page, "Save a new version").click()
    button(page, "Save mine over it").click()
    button(page, "Save without those pictures").click()
    expect(page.locator(".changes")).to_contain_text("The sky?")
    button(page, "Rules").click()
    expect(page.get_by_role("textbox", name="Rules")).to_have_value(re.compile("No calculators"))
    link(page, "My games").click()
    inspect(page, "my-games-phone")


def test_photos_of_one_name_stay_apart_and_odd_colours_and_short_decks_are_pointed_out(venue):
    artist = Phone(venue.server).sign_up("Artist")
    game, _ = upload(artist, {"a.csv": b"name,colour\nAnt,light blue\nBee,honey"})
    page = signed_in(venue.phone(320, 600), f"{venue.url}/games/{game}/edit", "Artist")
    expect(page.get_by_text("is drawn grey")).to_contain_text("honey")
    inspect(page, "editor-colour")
    for number, name in enumerate(["Ant", "Bee"]):
        button(page, f"Edit {name}").click()
        taken = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": photo(number, (120, 90))}
        page.get_by_role("dialog").get_by_label("Choose").set_input_files(taken)
        confirm(page, "Done")
    button(page, "Save a new version").click()
    expect(page.locator(".entry img")).to_have_count(2)
    assert len({each.get_attribute("src") for each in page.locator(".entry img").all()}) == 2
    button(page, "Setup").click()
    expect(page.get_by_text("hands will be short")).to_contain_text("40. In that deck: 2.")
    inspect(page, "editor-short-deck")
