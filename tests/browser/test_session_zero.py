"""From the editor to the questionnaire, the pact and the match, in browsers."""

import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.clients import Organizer, Phone
from tests.support.venue import button, confirm, inspect, sit

COMFORT = "Is there anything to leave out"


def stored(page):
    return page.evaluate("JSON.stringify({ ...localStorage })")


def send_answers(page):
    page.locator("form.questions > button").click()


def test_three_phones_go_from_the_questionnaire_to_the_pact_and_into_a_match(venue):
    admin = venue.admin()
    admin.goto(f"{venue.url}/games/liars-dice/event")
    admin.get_by_label("Event name").fill("Story night")
    for choice in "3", "Convention":
        admin.get_by_role("radio", name=choice, exact=True).check()
    inspect(admin, "zero-new-event")
    button(admin, "Open the event").click()
    table = admin.locator("#table-1")
    code = table.locator(".code").inner_text()

    # Neither an arrival nor a reload loses anything, and an error stands beside its question.
    ada = venue.seated(code, "Ada", width=320, height=568)
    ada.get_by_label(COMFORT).fill("Spiders <b>please</b>")
    ben = venue.seated(code, "Ben", color_scheme="dark")
    expect(ada.get_by_text("Answers: 0 of 2 players")).to_be_visible()
    expect(ada.get_by_label(COMFORT)).to_be_focused()
    send_answers(ada)
    tone = ada.get_by_role("group", name="What tone")
    expect(tone.get_by_role("alert")).to_have_text("This question needs an answer.")
    inspect(ada, "zero-form")
    tone.get_by_label("Dark").check()
    ada.reload()
    expect(tone.get_by_label("Dark")).to_be_checked()
    expect(ada.get_by_label(COMFORT)).to_have_value("Spiders <b>please</b>")
    send_answers(ada)
    expect(button(ada, "Change my answers")).to_be_visible()
    inspect(ada, "zero-answered")

    cy = venue.phone(locale="pl")
    cy.goto(f"{venue.url}/t/{code}")
    cy.locator("#join input").fill("Cy")
    cy.keyboard.press("Enter")
    cy.get_by_label("Mroczny").check()
    cy.get_by_label("Czy jest coś").fill("Łagodnie z krwią")
    send_answers(cy)
    expect(table).to_contain_text("Answers: 2 of 3 players")
    inspect(admin, "zero-event")
    for page, start in (ben, "Start"), (admin, "Start"), (admin, "Start 1 ready group"):
        button(page, start).click()
        expect(page.get_by_role("dialog")).to_contain_text("1 player has not answered")
        expect(page.get_by_role("dialog")).to_contain_text("each can work out")
        confirm(page, "Cancel")
    ben.get_by_label("Serious").check()
    send_answers(ben)

    phones = ada, ben, cy
    for phone in phones:
        texts = ["Łagodnie z krwią", "Spiders <b>please</b>"]
        expect(phone.locator(".pact-texts li")).to_have_text(texts)
        expect(phone.locator(".board")).to_have_count(0)
        assert stored(phone) == "{}"
    counts = ada.locator(".pact section", has_text="What tone").locator("strong")
    expect(counts).to_have_text(["0", "0", "1", "2"])
    inspect(ada, "zero-pact")
    inspect(ben, "zero-pact-dark")
    for phone in phones:
        phone.locator(".pact-actions .gold").click()
        expect(phone.locator(".board")).to_be_visible()
    ada.reload()
    expect(ada.locator(".board")).to_be_visible()
    inspect(ada, "zero-match")
    button(ada, "Pact").click()
    expect(ada.get_by_role("dialog")).to_contain_text("Spiders")
    inspect(ada, "zero-dialog")
    confirm(ada, "Close")

    table.get_by_role("link", name="Pact").click()
    expect(admin.locator(".pact-texts li")).to_have_count(2)
    inspect(admin, "zero-sheet")
    (sheet,) = PdfReader(BytesIO(admin.pdf())).pages
    assert "Spiders" in sheet.extract_text()
    assert "Print" not in sheet.extract_text()

    ada.locator("[data-move]").last.tap()
    expect(ben.locator(".turn")).to_have_text("Your turn")


def test_the_organizer_edits_the_questions_of_an_event_and_of_a_table(venue):
    event = Organizer(venue.server).open_event(tables=2)
    first, second = (venue.seated(table["code"], "Ada") for table in event["tables"])
    admin = venue.admin()
    admin.goto(f"{venue.url}/events/{event['code']}")
    button(admin, "Session zero: Off").click()
    editor = admin.get_by_role("dialog", name="Session zero")
    editor.get_by_label("Convention").check()
    button(editor.locator("#card-experience"), "Remove the question").click()
    editor.get_by_label("Add a built-in question").select_option("camera")
    editor.get_by_label("Option 1", exact=True).fill("Always")
    button(editor, "Write a question").click()
    editor.get_by_label("Question", exact=True).fill("Which snacks?")
    editor.get_by_label("Kind of answer").select_option("choices")
    editor.get_by_role("checkbox", name="Required").check()
    editor.get_by_label("Option 1", exact=True).fill("Crisps")
    button(editor, "Save").click()
    expect(editor.get_by_role("alert")).to_contain_text("Write each option")
    editor.get_by_label("Option 2", exact=True).fill("Apples")
    button(editor.locator(".question-card").last, "Move up").click()
    replacing = admin.get_by_role("dialog", name="Replace your own questions?")
    editor.get_by_label("Online").click()
    button(replacing, "Cancel").click()
    expect(editor.get_by_label("Own questions")).to_be_checked()
    editor.get_by_label("Online").click()
    button(replacing, "Replace").click()
    expect(editor.locator(".question-card")).to_have_count(7)
    editor.get_by_label("Own questions").check()
    button(editor, re.compile("Which snacks")).click()
    expect(editor.locator(".preview").get_by_label("Apples")).to_be_attached()
    inspect(admin, "zero-editor")
    admin.keyboard.press("Escape")
    button(admin.get_by_role("dialog", name="Discard"), "Cancel").click()
    button(editor, "Save").click()

    prompts = ["What tone", "How far", COMFORT, "Which snacks?Required", "Should cameras"]
    expect(first.locator(".question legend")).to_contain_text(prompts)
    expect(first.get_by_label("Always")).to_be_visible()
    second.get_by_label(COMFORT).fill("Heights")

    button(admin, "More for table 2").click()
    confirm(admin, "Session zero")
    expect(editor.get_by_label("As the event")).to_be_checked()
    editor.get_by_label("Online").check()
    button(editor, "Save").click()
    expect(admin.locator("#table-2")).to_contain_text("Session zero: Online")
    expect(second.locator(".question")).to_have_count(7)
    expect(second.get_by_label(COMFORT)).to_have_value("Heights")
    expect(first.locator(".question")).to_have_count(5)

    # The next person at the same tablet finds nothing of it.
    assert "Heights" in stored(second)
    second.context.clear_cookies()
    second.goto(f"{venue.url}/t/{event['tables'][1]['code']}")
    expect(sit(second, "Ben").get_by_label(COMFORT)).to_have_value("")
    assert stored(second) == "{}"


def test_a_host_turns_it_on_in_the_lobby_and_may_leave_after_reading(venue):
    account = Phone(venue.server).sign_up("Host")
    host = venue.phone(320, 568)
    cookies = account.http.cookies.items()
    host.context.add_cookies([{"name": n, "value": v, "url": venue.url} for n, v in cookies])
    group = account.api("POST", "/matches", game="liars-dice")["group"]
    host.goto(f"{venue.url}/g/{group}")
    button(host, "Session zero").click()
    host.get_by_label("One-shot").check()
    button(host, re.compile("What tone")).click()
    inspect(host, "zero-editor-phone")
    confirm(host, "Save")

    friend = Phone(venue.server).sit(host.locator(".invite .code").inner_text(), "Friend")
    friend.command("answer", group=group, answers={"tone": "dark"})
    host.locator("form").get_by_label("Serious").check()
    send_answers(host)
    expect(host.get_by_text("Answers: 2 of 2 players")).to_be_visible()
    inspect(host, "zero-hosted")
    button(host, "Start with 2 players").click()
    expect(host.get_by_text("The answers of 2 people")).to_be_visible()
    button(host, "Leave").click()
    confirm(host, "Leave")
    friend.wait_for(lambda state: state["seats"][0]["bot"])
