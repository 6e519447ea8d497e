"""After every move, all that anyone was sent is held against the true state in the store."""

import json
import re
import sys
from base64 import b64encode
from collections import Counter
from itertools import pairwise

import msgpack
import pytest

from tests.faults.stored import stored_match
from tests.support.clients import Organizer, Phone, refusal
from tests.support.servers import Server

GAMES = ["liars-dice", "crazy-eights"]


class LeakyServer(Server):
    """Shows everyone what the first seat sees."""

    command = (
        sys.executable,
        "-c",
        "from games.runtime import positions\n"
        "from msgspec.structs import replace\n"
        "from server.cli import main\n"
        "honest = positions.position\n"
        "positions.position = lambda *a: replace(p := honest(*a), public_view=p.views[0])\n"
        "main()",
    )


def parts(value):
    """A value and everything within it."""
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


def maps_with(key, value):
    return [part for part in parts(value) if isinstance(part, dict) and key in part]


def leaked_cards(sent, seat, history):
    """Cards named as a move, as a picture or in words, that are in the stock or another's hand."""
    game = history[-1]
    hands = [hand["value"] for other, hand in enumerate(game["hands"]) if other != seat]
    hidden = set(game["stock"]["value"]).union(*hands)
    named = {part for part in parts(sent) if isinstance(part, str)}
    for card in maps_with("rank", sent):
        rank, suit = (v["key"] if isinstance(v, dict) else v for v in (card["rank"], card["suit"]))
        named.add((rank if rank.isdigit() else rank[0].upper()) + suit[0].upper())
    return hidden & named


def leaked_dice(sent, seat, history):
    """Faces beyond the viewer's own, the bid's, and those that a call has uncovered."""
    game = history[-1]
    rolls = [[cup["value"] for cup in each["cups"]] for each in history]
    called = [old for old, new in pairwise(rolls) if old != new]
    uncovered = [[cup for cup in roll if cup] for roll in called]

    def faces(value):
        if isinstance(value, list):
            cups = [[die.get("face") for die in row["dice"]] for row in maps_with("dice", value)]
            return [] if cups in uncovered else [face for item in value for face in faces(item)]
        if not isinstance(value, dict):
            return []
        if "dice" in value:
            return [die["face"] for die in value["dice"] if "face" in die]
        return [face for item in value.values() for face in faces(item)]

    own = [] if seat is None else rolls[-1][seat]
    bid = [game["bid"]["face"]] if game["bid"] else []
    return Counter(faces(sent)) - Counter(own + bid)


def play_and_inspect(server, game):
    """Play a whole match of three, and return the number of moves."""
    organizer, spectator = Organizer(server), Phone(server)
    table = organizer.open_table(game, 3)
    for topic in f"event:{organizer.code}", f"projector:{organizer.code}", f"table:{table}":
        organizer.watch(topic)
    spectator.watch(f"table:{table}")
    players = [Phone(server).sit(table, name) for name in ("Ada", "Ben", "Cy")]
    group = organizer.group = spectator.group = players[0].group
    organizer.watch(f"group:{group}")
    spectator.watch(f"group:{group}")
    seats = {organizer: None, spectator: None} | {phone: n for n, phone in enumerate(players)}
    leaked = leaked_dice if game == "liars-dice" else leaked_cards
    twins = {viewer: Phone(server, viewer.token) for viewer in seats}
    history, first_pages = [], {}

    while True:
        match = stored_match(server, group)
        history.append(msgpack.unpackb(match.position.state))
        for viewer, seat in seats.items():
            catch_up(viewer, match.step)
            viewer.frames += resume_and_be_refused(twins[viewer], group)
            pages = [f"/g/{group}", f"/t/{table}"]
            if viewer is organizer:
                pages += [f"/events/{organizer.code}{end}" for end in ("", "/present", "/print")]
            pages = [read_page(viewer, page) for page in pages]
            if not match.position.result:
                assert pages == first_pages.setdefault(viewer, pages), "a page follows the match"
            for sent in [*map(msgpack.unpackb, viewer.frames), *map(page_data, pages)]:
                assert not leaked(sent, seat, history), f"leaked to seat {seat}"
                assert not any(isinstance(part, bytes) for part in parts(sent))
                assert not maps_with("$", sent), "a Hidden was sent whole"
            everything = b"".join([*viewer.frames, *map(str.encode, pages)])
            for seed in match.seed, match.seed.hex().encode(), b64encode(match.seed):
                assert seed not in everything
            viewer.frames.clear()
        if match.position.result:
            return match.step
        mover = players[match.position.acting[0]]
        moves = mover.wait_for()["moves"]
        mover.move("liar" if "liar" in moves and match.step % 3 == 2 else moves[0])


def catch_up(viewer, step):
    def moves_heard():
        return sum(c["kind"] == "moved" for frame in viewer.snapshots() for c in frame["changes"])

    viewer.wait_for(lambda state: state["view"] and moves_heard() == step)


def resume_and_be_refused(phone, group):
    """The frames of a new socket: its first snapshot, and the errors that wrong moves get."""
    phone.hang_up()
    phone.frames = []
    state = phone.watch(f"group:{group}")
    for turn in state["turn"], "another":
        refusal(phone.command, "move", group=group, turn=turn, move="cheat")
    if not state["result"]:
        refusal(phone.api, "GET", f"/groups/{group}/replay")
    return phone.frames


def read_page(viewer, path):
    """Without the server's clock, the one thing in a page that may change during a match."""
    html = viewer.http.get(path, follow_redirects=True).raise_for_status().text
    return re.sub(r'"now": [\d.]+', '"now": 0', html)


def page_data(html):
    return json.loads(re.search(r"<script[^>]*application/json[^>]*>(.*?)</script>", html, re.S)[1])


@pytest.mark.parametrize("game", GAMES)
def test_nobody_is_sent_what_is_hidden_from_them(tmp_path, game):
    with Server(tmp_path) as server:
        assert play_and_inspect(server, game) >= 10
    assert server.log == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_view_that_leaks_would_be_caught(tmp_path, game):
    with LeakyServer(tmp_path) as server, pytest.raises(AssertionError, match="leaked to seat"):
        play_and_inspect(server, game)
