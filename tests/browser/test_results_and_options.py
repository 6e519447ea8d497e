"""Options from the form to the table, and standings at the end."""

import re

from playwright.sync_api import expect

from tests.games.toys import write_toy
from tests.support.venue import button, inspect

TOML = """\
title = "Harvest"
players = [2, 10]

[options.scoring]
label = "Scoring"
values = { most = "Most apples", fewest = "Fewest apples" }
default = "most"

[options.roles]
label = "Secret roles"
default = false
"""
POLISH = """\
msgid "Fewest apples"
msgstr "Najmniej jabłek"

msgid "Thief"
msgstr "Złodziej"
"""
RULES = """
fewest: bool = False
roles: bool = False

def deal(self, step):
    self.fewest, self.roles = step.options["scoring"] == "fewest", step.options["roles"]

def result(self):
    if not self.made:
        return None
    scores = [3, 12, 7.5, 1200, 12, 9, 8, 40, 41, 42][: self.seats]
    roles = ["Thief", *["Farmer"] * (self.seats - 1)] if self.roles else None
    return won(0, scores=scores, roles=roles) if self.fewest else highest(scores, roles)
"""


def add_game(venue, tmp_path):
    folder = write_toy(tmp_path / "harvest", RULES)
    (folder / "game.toml").write_text(TOML)
    (folder / "locale").mkdir()
    (folder / "locale/pl.po").write_text(POLISH)
    venue.server.run("game", "add", folder, "--channel", "published")


def test_an_organizers_options_reach_the_lobby_the_rules_and_the_result(venue, tmp_path):
    add_game(venue, tmp_path)
    admin = venue.admin()
    admin.goto(f"{venue.url}/games/harvest/event")
    admin.get_by_label("Event name").fill("Orchard night")
    admin.get_by_role("radio", name="2", exact=True).check()
    admin.locator("[name=start][value=auto]").check()
    admin.get_by_role("radio", name="Fewest apples").check()
    inspect(admin, "options-form")
    button(admin, "Open the event").click()
    code = admin.locator(".table .code").first.inner_text()

    ada = venue.seated(code, "Ada", 360, 640)
    in_force = ada.locator(".lobby .option-list dd")
    expect(in_force).to_have_text(["Fewest apples", "No"])
    admin.get_by_label("Secret roles").select_option("Yes")
    expect(in_force).to_have_text(["Fewest apples", "Yes"])
    inspect(admin, "options-event")
    inspect(ada, "options-lobby")

    ben = venue.seated(code, "Bartholomew Longname Jr", 320, 568, color_scheme="dark")
    expect(ben.locator(".match")).to_be_visible()
    admin.get_by_label("Scoring").select_option("Most apples")
    button(ben, "Rules").click()
    expect(ben.locator("#rules dd")).to_have_text(["Fewest apples", "Yes"])
    button(ben, "Close").click()

    button(ada, "a").click()
    rows = [re.compile(r"Winner.*Ada.*Thief.*3$"), re.compile(r"^2.*Bartholomew.*Farmer.*12$")]
    expect(ben.locator(".standings li")).to_have_text(rows)
    inspect(ben, "standings-narrow")

    spectator = venue.screen(locale="pl")
    spectator.goto(ada.url)
    expect(spectator.locator(".standings .role").first).to_have_text("Złodziej")
    expect(spectator.locator("#rules dd").first).to_have_text("Najmniej jabłek")
    expect(spectator.locator(".standings")).not_to_contain_text("Ada")

    ada.get_by_role("link", name="Replay").click()
    expect(ada.locator(".option-list dd")).to_have_text(["Fewest apples", "Yes"])
    ada.keyboard.press("End")
    expect(ada.locator(".standings li")).to_have_text(rows)


def test_a_host_sets_options_and_a_long_list_shows_the_leaders_and_oneself(venue, tmp_path):
    add_game(venue, tmp_path)
    host = venue.admin("Ada")
    host.set_viewport_size({"width": 360, "height": 640})
    host.goto(f"{venue.url}/games/harvest")
    button(host, re.compile("^Host")).click()
    host.get_by_label("Secret roles").select_option("Yes")
    expect(host.locator("#rules dd")).to_have_text(["Most apples", "Yes"])
    inspect(host, "options-host")
    for seats in range(2, 11):
        button(host, "Add a bot").click()
        expect(host.locator(".lobby-seats .disc")).to_have_count(seats)
    button(host, "Start").click()
    button(host, "a").click()

    expect(host.locator(".standings .rank")).to_have_text(["Winner", "2", "3", "4", "5", "10"])
    inspect(host, "standings-long")
    button(host, "Show everyone").click()
    scores = ["1,200", "42", "41", "40", "12", "12", "9", "8", "7.5", "3"]
    expect(host.locator(".standings .score")).to_have_text([f"Score {each}" for each in scores])
    expect(host.locator(".standings .rank").nth(5)).to_have_text("5")
