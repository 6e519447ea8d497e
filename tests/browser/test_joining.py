import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.clients import Phone
from tests.support.servers import Server
from tests.support.venue import Venue, button, confirm, fill_account, inspect, play_to_the_end, sit


def test_a_typed_code_leads_to_the_join_page(venue, organizer):
    code = organizer.open_table()
    phone = venue.phone(320, 568)
    phone.goto(f"{venue.url}/join")
    phone.get_by_role("textbox").fill("nope")
    button(phone, "Find my table").click()
    expect(phone.get_by_role("alert")).to_contain_text("No table has that code")
    inspect(phone, "code")
    phone.get_by_role("textbox").fill(f" {code[:3].lower()}-{code[3:]} ")
    button(phone, "Find my table").click()
    expect(phone).to_have_url(f"{venue.url}/t/{code}")
    phone.get_by_text("How to play").click()
    inspect(phone, "join-small")


def test_a_bad_name_is_refused_beside_the_field(venue, organizer):
    phone = venue.phone()
    phone.goto(f"{venue.url}/t/{organizer.open_table()}")
    for name, complaint in [("   ", "Type a name"), ("x" * 41, "at most 40 characters")]:
        phone.get_by_label("Your name").fill(name)
        button(phone, "Sit down").click()
        expect(phone.get_by_role("alert")).to_contain_text(complaint)
    assert organizer.event()["tables"][0]["waiting"] == []


def test_updates_neither_steal_focus_nor_wipe_typing(venue, organizer):
    code = organizer.open_table()
    phone = venue.phone()
    phone.goto(f"{venue.url}/t/{code}")
    field = phone.get_by_label("Your name")
    field.fill("Half a na")
    venue.seated(code, "Other")
    expect(phone.get_by_text("1 of 2 seats taken")).to_be_visible()
    expect(field).to_be_focused()
    organizer.change(paused=True)
    expect(field).to_be_hidden()
    organizer.change(paused=False)
    expect(field).to_be_visible()
    expect(field).to_have_value("Half a na")


def test_names_are_shown_as_typed_and_told_apart(venue, organizer):
    code = organizer.open_table("liars-dice", 6, start="organizer")
    typed = ["Sam", "sam", "Sa\u200bm", "<b>x</b>", "مريم", "👨‍👩‍👧‍👦"]
    phone, *_ = [venue.seated(code, name) for name in typed]
    shown = phone.locator(".lobby-seats bdi")
    expect(shown).to_have_count(6)
    assert shown.all_text_contents() == ["Sam", "sam 2", "Sa\u200bm 3", *typed[3:]]
    inspect(phone, "lobby-names")


def test_two_tabs_opened_before_sitting_give_one_seat(venue, organizer):
    code = organizer.open_table("liars-dice", 4)
    first = venue.phone()
    tabs = first, first.context.new_page()
    for tab in tabs:
        tab.goto(f"{venue.url}/t/{code}")
    for tab in tabs:
        sit(tab, "Twice")
    assert len(organizer.event()["tables"][0]["waiting"][0]["seats"]) == 1


def test_signing_up_comes_back_to_the_table(venue, organizer):
    code = organizer.open_table()
    phone = venue.seated(code, "Guest")
    organizer.change(access="signed_in")
    expect(phone.get_by_text("The organizer now asks everyone to sign in.")).to_be_visible()
    inspect(phone, "join-signed-in")
    phone.get_by_role("link", name="Create an account").click()
    inspect(phone, "sign-up")
    fill_account(phone, "Member", "Create an account")
    button(phone, "Sit down as Member").click()
    expect(phone.get_by_text("You are in!")).to_be_visible()


def test_a_deleted_table_says_so(venue, organizer):
    code = organizer.open_table()
    phone = venue.seated(code, "Guest")
    organizer.steer("DELETE", "/tables/1")
    expect(phone.get_by_text("The organizer has deleted this table.")).to_be_visible()
    phone.goto(f"{venue.url}/t/{code}")
    expect(phone.get_by_role("heading")).to_contain_text("That code is no longer in use")
    inspect(phone, "error")


def test_a_scan_returns_to_the_match_until_the_player_leaves_it(venue, organizer):
    code = organizer.open_table()
    leaver, stayer = venue.seated(code, "Leaver"), venue.seated(code, "Stayer")
    leaver.goto(f"{venue.url}/t/{code}")
    expect(leaver).to_have_url(stayer.url)
    button(leaver, "Rules").click()
    inspect(leaver, "rules")
    confirm(leaver, "Close")
    button(leaver, "My seat").click()
    confirm(leaver, "Leave")
    confirm(leaver, "Leave")
    expect(button(leaver, re.compile("Sit down as"))).to_be_visible()
    expect(stayer.locator(".players li").first).to_have_text("Leaverbot")
    expect(stayer.locator(".turn")).to_have_text("Your turn")


@pytest.mark.parametrize("game", ["four-in-a-row", "crazy-eights"])
def test_a_match_outlives_the_server_and_is_played_to_its_end(venue, organizer, game):
    code = organizer.open_table(game)
    phones = [venue.seated(code, "One"), venue.seated(code, "Two", width=320, height=568)]
    expect(phones[0].locator(".turn")).to_have_text("Your turn")
    inspect(phones[0], game)
    venue.server.kill()
    expect(phones[0].get_by_text("Offline")).to_be_visible()
    phones[0].locator("[data-move]").last.tap()
    venue.server.start()
    expect(phones[0].get_by_text("Offline")).to_be_hidden()
    expect(phones[1].locator(".announcement-newest")).to_contain_text("One")
    play_to_the_end(*phones)
    inspect(phones[1], f"{game}-result")


def test_the_demo_is_played_with_both_links_in_one_browser(browser, tmp_path):
    with Server(tmp_path, "--demo") as server, Venue(browser, server) as venue:
        dashboard = venue.laptop()
        dashboard.goto(re.search(r"\S+/demo/\S+", server.output)[0])
        player = dashboard.context.new_page()
        player.goto(re.search(r"\S+/t/\S+", server.output)[0])
        sit(player, "Visitor")
        expect(player.locator(".turn")).to_have_text("Your turn")
        inspect(player, "demo")
        dashboard.reload()
        people = dashboard.locator(".group.playing .person")
        expect(people).to_have_text(["Visitor", "Bot", "Bot 2", "Bot 3"])

        # The same cookies let a program play the seat and read the event.
        client = Phone(server)
        client.http.cookies.update({c["name"]: c["value"] for c in player.context.cookies()})
        client.group = player.url.rpartition("/")[2]
        client.refresh()
        assert [seat["bot"] for seat in client.move()["seats"]] == [False, True, True, True]
        assert client.api("GET", urlsplit(dashboard.url).path)["tables"][0]["playing"]
