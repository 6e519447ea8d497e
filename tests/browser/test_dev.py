"""`tableside game dev`, as a designer uses it."""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.games import tutorial
from tests.games.toys import marked_place, write_toy
from tests.support.room_games import Riddle, write_room_game
from tests.support.servers import CHECKOUT, environment
from tests.support.venue import Venue, button, inspect

COUNTING = "def shown(self, seat): return [Text(f'{self.made} made')]"


@pytest.fixture
def dev():
    """Starts the command on a folder, and returns the address that it prints."""
    with ExitStack() as stack:

        def start(folder, *options):
            command = [sys.executable, "-m", "server", "game", "dev", folder, "--port", "0"]
            process = subprocess.Popen(
                [*command, *options], cwd=CHECKOUT, env=environment(), stdout=subprocess.PIPE
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]

        yield start


@pytest.fixture
def workspace(browser, dev):
    """Opens a folder's workspace in a browser."""
    with ExitStack() as stack:

        def open_workspace(folder, *options):
            url = dev(folder, *options)
            page = stack.enter_context(Venue(browser, SimpleNamespace(url=url), url)).laptop()
            page.goto(url)
            return page

        yield open_workspace


def seat(page, number):
    return page.frame_locator(f'iframe[src="/seats/{number}"]')


def spectator(page):
    return page.frame_locator('iframe[src="/public"]')


def tap(page, number, name):
    button(seat(page, number), name).click()


def expect_made(page, count):
    expect(spectator(page).locator(".board")).to_contain_text(f"{count} made")


def test_the_tutorial_is_played_changed_and_finished(workspace, tmp_path):
    tutorial.write_into(tmp_path)
    page = workspace(tmp_path)
    for number in range(3):
        expect(seat(page, number).locator(".board .card-back")).to_have_count(1)
    expect(spectator(page).locator(".board .card-back")).to_have_count(3)
    for number in range(3):
        tap(page, number, "Between")
    scores = spectator(page).locator(".board dd")
    expect(scores.filter(has_text=re.compile("^1$"))).to_have_count(1)
    inspect(page, "dev")

    rules = Path(tmp_path, "game.py")
    rules.write_text(rules.read_text("utf-8").replace('"Between": 1', '"Between": 2'), "utf-8")
    expect(scores.filter(has_text=re.compile("^2$"))).to_have_count(1)
    expect(page.locator("#toast")).to_have_text("Reloaded, and played 3 moves again.")

    button(page, "Bots play on").click()
    expect(spectator(page).locator(".result")).to_contain_text("win")
    button(page, "Stop the bots").click()
    button(page, "5").click()
    expect(page.locator("iframe")).to_have_count(6)
    expect(seat(page, 4).locator(".board .playing-card")).to_have_count(5)


def test_moves_are_made_by_bots_and_from_the_list_and_are_undone(workspace, tmp_path):
    page = workspace(write_toy(tmp_path, COUNTING))
    button(page, "Let a bot move").click()
    expect_made(page, 1)
    page.get_by_text("Legal moves").click()
    button(page.get_by_role("group", name="Player B"), "'b'").click()
    expect_made(page, 2)
    button(page, "Undo").click()
    expect_made(page, 1)
    button(page, "New match").click()
    expect_made(page, 0)

    page.get_by_label("Bot for Player B").check()
    tap(page, 0, "a")
    expect_made(page, 2)
    button(page, "Undo").click()
    expect_made(page, 0)


def test_an_error_is_shown_and_a_fix_brings_the_match_back(workspace, tmp_path):
    page = workspace(write_toy(tmp_path, COUNTING), "--step-seconds", "1")
    tap(page, 0, "a")
    tap(page, 1, "b")
    expect_made(page, 2)
    for change, cause in [
        ("def broken(:  # here", "SyntaxError"),
        ("def then(self, seat, *_): 1 / (seat - 1)  # here", "ZeroDivisionError"),
        ("def then(self, seat, *_):\n    while seat: pass  # here", "time ran out"),
        ("def view(self, seat): return [Text(Name(9))]  # here", "names seat 9"),
    ]:
        write_toy(tmp_path, COUNTING, change)
        fault = page.locator(".fault")
        expect(fault).to_contain_text(cause)
        expect(fault.locator("h2 code")).to_have_text(marked_place(tmp_path))
        expect(fault.locator("mark")).to_contain_text("# here")
    inspect(page, "dev-fault")
    (tmp_path / "game.toml").unlink()
    expect(fault).to_contain_text("this file is missing")

    write_toy(tmp_path, COUNTING, "def moves(self, seat): return ['a']")
    expect(page.get_by_role("alert")).to_contain_text("Move 2 is no longer legal")
    expect_made(page, 1)
    write_toy(tmp_path, COUNTING)
    expect_made(page, 2)
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_game_that_is_broken_from_the_start_can_be_mended(workspace, tmp_path):
    page = workspace(tmp_path)
    expect(page.locator(".fault")).to_contain_text("game.toml")
    write_toy(tmp_path, COUNTING)
    expect_made(page, 0)


def test_a_seed_opens_the_match_in_which_the_check_failed(workspace, tmp_path):
    write_toy(tmp_path, COUNTING, "def then(self, *_): assert self.made < 3", players=(2, 3))
    page = workspace(tmp_path, "--players", "3", "--seed", "7")
    expect(page.locator(".fault")).to_contain_text("Move 3 failed")
    expect_made(page, 2)
    expect(page.locator("iframe")).to_have_count(4)


def test_numbers_and_lists_of_names_are_words_too(workspace, tmp_path):
    blocks = "[Text(words('{all} tie', all=[Name(0), Name(1), 'x'])), Cards([Card(0)], label=0)]"
    page = workspace(write_toy(tmp_path, f"def shown(self, seat): return {blocks}"))
    expect(seat(page, 0).locator(".text-plain")).to_have_text("Player A, Player B, and x tie")
    expect(seat(page, 0).get_by_role("group", name="0").get_by_role("img")).to_have_text("0")


def test_a_game_for_a_room_is_typed_into_joined_and_skipped_through(workspace, tmp_path):
    page = workspace(write_room_game(tmp_path / "riddle", Riddle), "--players", "20")
    expect(page.frame_locator('iframe[src="/screen"]').locator(".board")).to_have_text(
        "16 have answered"
    )
    button(page, "Add a latecomer").click()
    field = seat(page, 20).get_by_label("Your answer")
    field.fill("an echo")
    field.press("Enter")
    expect(seat(page, 20).get_by_text("is the real answer")).to_be_visible()
    inspect(page, "dev-room")
    field.fill("a river")
    field.press("Enter")
    button(page, "Skip the countdown").click()
    page.get_by_label("Seat on phone 1").select_option("9")
    expect(seat(page, 9).locator(".board")).to_contain_text(re.compile("a river.*riddle 1"))


def test_another_site_can_neither_read_the_page_nor_open_the_socket(dev, tmp_path):
    url = dev(write_toy(tmp_path))
    assert httpx2.get(url, trust_env=False, timeout=None).status_code == 200
    assert httpx2.get(url, headers={"host": "rebound.test"}, trust_env=False).status_code == 400
    address = f"{url.replace('http', 'ws')}/ws"
    with connect(address, origin=url, proxy=None) as own:
        assert b"Toy" in own.recv()
    with pytest.raises(InvalidStatus), connect(address, origin="http://other.test", proxy=None):
        pass
