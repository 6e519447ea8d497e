import re

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Organizer, Phone
from tests.support.venue import button, confirm, fill_account, inspect, play_to_the_end, sit


def person(page, name):
    return page.locator(".people li").filter(has_text=name)


def set_new_password(page, action):
    page.get_by_label("New password").fill("another long password")
    button(page, action).click()
    expect(button(page, "Sign out")).to_be_visible()


def test_a_match_is_hosted_from_the_catalog(venue):
    host = venue.admin("Host")
    host.set_viewport_size({"width": 390, "height": 740})
    button(host.get_by_role("listitem").filter(has_text="Crazy Eights"), "Host a match").click()
    code = host.locator(".invite .code").inner_text()
    expect(host.get_by_role("link", name="run an event")).to_be_visible()
    friend = venue.phone()
    friend.goto(f"{venue.url}/t/{code}")
    expect(friend.get_by_text("You are invited")).to_be_visible()
    sit(friend, "Friend")
    expect(friend.get_by_text("Waiting for the host")).to_be_visible()
    button(host, "Add a bot").click()
    expect(friend.locator(".lobby-seats bdi")).to_have_text(["Host", "Friend", "Bot"])
    inspect(host, "hosted-lobby")
    button(host, "Start with 3 players").click()
    expect(friend.locator(".board")).to_be_visible()


def test_a_guest_gives_feedback_signs_up_and_changes_it(venue):
    organizer = Organizer(venue.server)
    code = organizer.open_table()
    guest, other = venue.seated(code, "Guest"), venue.seated(code, "Other")
    play_to_the_end(guest, other)
    inspect(guest, "result-rating")
    button(guest, "4").click()
    form = guest.get_by_role("dialog")
    form.get_by_role("group", name="How clear").get_by_label("2").check()
    form.get_by_label("Yes").check()
    form.get_by_label("Anything else?").fill("More columns")
    inspect(guest, "feedback")
    confirm(guest, "Save")
    expect(guest.get_by_text("Thank you")).to_be_visible()

    organizer.steer("DELETE")
    guest.goto(f"{venue.url}/matches")
    guest.get_by_role("link", name="Create an account").click()
    inspect(guest, "sign-up-guest")
    fill_account(guest, "Member", "Create an account")
    inspect(guest, "matches")
    button(guest, "Feedback").click()
    expect(form.get_by_role("group", name="fun").get_by_label("4")).to_be_checked()
    expect(form.get_by_label("Anything else?")).to_have_value("More columns")
    form.get_by_label("Anything else?").fill("x" * 2001)
    confirm(guest, "Save")
    expect(form.get_by_text("at most 2000 characters")).to_be_in_viewport()


def test_a_password_is_changed_only_with_the_current_one(venue):
    page = venue.admin()
    page.goto(f"{venue.url}/password")
    page.get_by_label("Current password").fill("not the password")
    page.get_by_label("New password").fill("another long password")
    button(page, "Change the password").click()
    expect(page.get_by_role("alert")).to_contain_text("not your current password")
    page.get_by_label("Current password").fill(PASSWORD)
    set_new_password(page, "Change the password")
    old = {"name": "Admin", "password": PASSWORD}
    assert Phone(venue.server).http.post("/sign-in", data=old).status_code == 401


def test_an_admin_resets_promotes_and_erases(venue):
    admin = venue.admin()
    Phone(venue.server).sign_up("Forgetful")
    Phone(venue.server).sit(Organizer(venue.server).open_table(), "Rude name")
    admin.get_by_role("link", name="Administration").click()
    button(person(admin, "Forgetful"), "Make admin").click()
    expect(admin.get_by_role("dialog")).to_contain_text("Make Forgetful an admin?")
    confirm(admin, "Make admin")
    button(person(admin, "Forgetful"), "Take admin away").click()
    expect(admin.get_by_role("dialog")).to_contain_text("Take admin away from Forgetful?")
    confirm(admin, "Cancel")
    inspect(admin, "admin")

    button(person(admin, "Forgetful"), "Reset link").click()
    link = admin.get_by_role("textbox", name="Reset link").input_value()
    confirm(admin, "Close")
    owner = venue.phone()
    owner.goto(link)
    set_new_password(owner, "Set a new password")
    expect(owner.get_by_role("link", name="Administration")).to_be_visible()
    owner.goto(link)
    expect(owner.get_by_role("heading")).to_contain_text("has been used")

    admin.get_by_label("A guest or account name").fill("rude NAME")
    button(admin, "Find").click()
    expect(person(admin, "Rude name")).to_contain_text("Games night")
    button(admin, "Erase").click()
    confirm(admin, "Erase")
    expect(admin.get_by_text("Nobody has exactly that name.")).to_be_visible()


def test_a_locked_out_admin_gets_back_in_from_the_command_line(venue):
    Phone(venue.server).sign_up("Teacher")
    printed = venue.server.run("reset-link", "teacher", "--admin")
    page = venue.laptop()
    page.goto(venue.url + re.search(r"/reset/\S+", printed)[0])
    set_new_password(page, "Set a new password")
    expect(page.get_by_role("link", name="Administration")).to_be_visible()


def test_a_forms_button_is_sent_where_form_data_ignores_it(venue):
    """As in Safari before 16.4."""
    admin = venue.admin()
    admin.context.add_init_script(
        "window.FormData = class extends FormData { constructor(form) { super(form) } }"
    )
    Organizer(venue.server).api("POST", "/games/liars-dice/members", name="Admin")
    admin.goto(f"{venue.url}/games/liars-dice")
    with admin.expect_response("**/channels") as sent:
        button(admin, "Use for playtests").click()
    assert (sent.value.status, sent.value.request.post_data_json["channel"]) == (200, "playtest")


def test_the_form_says_that_it_is_waiting_in_line(venue):
    phone = venue.phone(360, 640)
    phone.goto(f"{venue.url}/sign-up")
    # A test cannot look at a page that is being left, so this one stays, as if for its reply.
    phone.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    phone.get_by_label("Name").fill("Ada")
    phone.get_by_label("Password").fill(PASSWORD)
    waiting = phone.get_by_text("Waiting in line")
    expect(waiting).to_be_hidden()
    button(phone, "Create an account").click()
    expect(waiting).to_be_in_viewport(ratio=0.99)
    expect(button(phone, "Create an account")).to_be_disabled()
    inspect(phone, "account-waiting")
