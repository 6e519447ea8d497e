import pytest
from playwright.sync_api import expect

from tests.support.clients import Organizer, Phone
from tests.support.room_games import Riddle, write_room_game
from tests.support.venue import button, inspect


def signed_in(venue, page, person):
    cookies = person.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": venue.url} for n, v in cookies])
    return page


def play(venue, game):
    """The phone of a player of a finished match, and the address of its replay."""
    table = Organizer(venue.server).open_table(game)
    players = [Phone(venue.server).sit(table, name) for name in ("Ada", "Ben")]
    group = players[0].group
    while not (state := players[0].watch(f"group:{group}"))["result"]:
        mover = players[state["acting"][0]]
        mover.move(mover.watch(f"group:{group}")["moves"][-1])
    phone = signed_in(venue, venue.phone(320, 600), players[0])
    return phone, f"{venue.url}/g/{group}/replay"


def test_a_player_steps_through_their_match(venue):
    phone, address = play(venue, "four-in-a-row")
    discs, place = phone.locator(".grid-cell .disc"), phone.locator(".replay-place b")
    # Filling the columns from the right, the first player completes the bottom row.
    moves = 19
    phone.clock.install()
    phone.goto(address)
    expect(phone.locator(".turn")).to_contain_text("Ada")
    expect(discs).to_have_count(0)
    expect(phone.get_by_label("View")).to_have_count(0)
    expect(phone.locator("[data-move]")).to_have_count(0)

    for name, count in [("Next", 1), ("Last", moves), ("Previous", moves - 1), ("First", 0)]:
        button(phone, name).click()
        expect(discs).to_have_count(count)
    phone.get_by_role("slider").fill("9")
    for key, count in [("ArrowRight", 10), ("ArrowLeft", 9)]:
        phone.keyboard.press(key)
        expect(discs).to_have_count(count)
    expect(place).to_have_text(f"Move 9 of {moves}")
    inspect(phone, "replay-phone")

    button(phone, "Play").click()
    expect(button(phone, "Pause")).to_be_visible()
    phone.clock.run_for("02:00")
    expect(discs).to_have_count(moves)
    expect(button(phone, "Play")).to_be_visible()
    expect(phone.get_by_role("slider")).to_have_value(str(moves))
    inspect(phone, "replay-phone-end")


@pytest.mark.parametrize("game", ["liars-dice", "crazy-eights"])
def test_a_member_goes_from_the_report_to_any_seats_view(venue, game):
    laptop = signed_in(venue, venue.laptop(), Phone(venue.server).sign_up("Designer"))
    Organizer(venue.server).api("POST", f"/games/{game}/members", name="Designer")
    play(venue, game)
    laptop.goto(f"{venue.url}/games/{game}")
    laptop.locator("#report-matches").get_by_role("link", name="Replay").click()
    expect(laptop.locator(".players bdi")).to_have_text(["Seat 1", "Seat 2"])
    laptop.get_by_role("slider").fill("4")

    boards = set()
    for view in ("Public view", "Seat 1’s view", "Seat 2’s view"):
        laptop.get_by_label("View").select_option(label=view)
        boards.add(laptop.locator(".board").inner_html())
        expect(laptop.get_by_role("slider")).to_have_value("4")
    assert len(boards) == 3
    inspect(laptop, f"replay-{game}")
    for width, height in [(320, 600), (740, 360)]:
        laptop.set_viewport_size({"width": width, "height": height})
        expect(button(laptop, "Play")).to_be_in_viewport(ratio=1)
        inspect(laptop, f"replay-{game}-{width}")


def test_on_a_phone_a_reveal_covers_the_board_only_at_its_own_step(venue):
    phone, address = play(venue, "liars-dice")
    phone.goto(address)
    # The highest bid, the call, and the next round's first bid.
    for step, shown in [(2, True), (3, False), (2, True)]:
        phone.get_by_role("slider").fill(str(step))
        expect(phone.locator(".exhibit")).to_be_visible(visible=shown)


def test_a_replay_that_could_not_be_loaded_can_be_tried_again(venue):
    phone, address = play(venue, "four-in-a-row")
    phone.route("**/api/groups/*/replay?*", lambda route: route.abort(), times=1)
    phone.goto(address)
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    button(phone, "Try again").click()
    expect(phone.locator(".board")).to_be_visible()


def test_texts_latecomers_and_the_clock_are_shown(clocked_venue, tmp_path):
    venue, server = clocked_venue, clocked_venue.server
    server.run(
        "game", "add", write_room_game(tmp_path / "riddle", Riddle), "--channel", "published"
    )
    organizer = Organizer(server)
    table = organizer.open_table("riddle", 3, start="organizer")
    ada, ben = (Phone(server).sit(table, name) for name in ("Ada", "Ben"))
    organizer.steer("POST", "/start")
    rude = ada.move({"guess": "a rude word"})["view"][0]["text"]
    Phone(server).sit(table, "Cy")
    ben.move({"guess": "a river"})
    organizer.steer("POST", f"/groups/{ada.group}/strike", id=rude["id"])
    server.pass_time(21)
    ada.wait_for(lambda state: state["moves"])
    server.pass_time(21)
    ada.wait_for(lambda state: state["result"])

    phone = signed_in(venue, venue.phone(320, 600), ada)
    phone.goto(f"{venue.url}/g/{ada.group}/replay")
    expect(phone.locator(".players li")).to_have_count(2)
    phone.get_by_role("slider").fill("2")
    expect(phone.locator(".replay-happening")).to_contain_text("has joined.")
    expect(phone.locator(".players li")).to_have_count(3)
    phone.get_by_role("slider").fill("4")
    expect(phone.locator(".replay-happening")).to_have_text("Time is up.")
    expect(phone.locator(".board")).to_have_text("removeda riverriddle 1")
    inspect(phone, "replay-room")
