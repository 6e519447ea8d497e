"""A designer tries their game in every seat, on a phone."""

from playwright.sync_api import expect

from tests.games.sheets.saved import as_csv
from tests.support.clients import Phone
from tests.support.uploads import upload
from tests.support.venue import button, fill_account, inspect

QUIZ = [["Question", "Answer", "Wrong 1"], ["Two and two?", "Four", "Five"], ["Sky?", "Up", "Down"]]


def test_a_quiz_is_answered_from_seat_to_seat_and_starts_anew_after_a_restart(venue):
    designer = Phone(venue.server).sign_up("Designer")
    game, version = upload(designer, {"quiz.csv": as_csv(QUIZ)}, kind="quiz", title="Sums")
    page = venue.phone()
    page.goto(f"{venue.url}/sign-in?next=/games/{game}")
    fill_account(page, "Designer", "Sign in")
    page.get_by_role("link", name="Try it in every seat").click()
    front = page.frame_locator(".screen-front iframe")

    button(page, "Controls").click()
    page.get_by_role("combobox", name="Players").select_option("2")
    expect(button(page, "Player C, to act")).to_have_count(0)
    button(page, "Controls").click()
    front.get_by_role("button", name="Four").click()
    expect(button(page, "Player A")).to_be_visible()
    button(page, "Player B, to act").click()
    front.get_by_role("button", name="Five").click()
    button(page, "Controls").click()
    button(page, "Undo").click()
    expect(button(page, "Player B, to act")).to_be_visible()
    inspect(page, "trial-phone")
    page.get_by_label("Bot for Player B").click()
    button(front, "Take my seat back").click()
    expect(page.get_by_label("Bot for Player B")).not_to_be_checked()

    venue.server.stop()
    venue.server.start()
    expect(page.locator("#toast")).to_contain_text("this is a new match")
    expect(button(page, "Player A, to act")).to_be_visible()
    expect(button(page, "Player C, to act")).to_have_count(0)
    page.get_by_role("link", name="Back").click()
    expect(page).to_have_url(f"{venue.url}/games/{game}/edit?version={version}")
