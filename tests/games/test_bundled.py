"""What holds for every bundled game, at every number of seats."""

from itertools import product
from xml.etree import ElementTree

import pytest
from msgspec import msgpack, structs

from games.engine import position, take_step
from games.folder import bundled, read_files
from games.kit import Block, Chance, Hidden
from protocol.blocks import Announcement
from tests.games.playouts import RULES, SEATINGS, parts, plain, playout

WITH_SECRETS = [(game, seats) for game, seats in SEATINGS if game != "four-in-a-row"]


@pytest.mark.parametrize("game", RULES)
def test_a_game_comes_with_rules_and_a_cover(game):
    files = read_files(bundled()[game])
    assert files["rules.md"].strip()
    assert ElementTree.fromstring(files["cover.svg"]).get("viewBox") == "0 0 320 160"


@pytest.mark.parametrize("bots", [False, True])
@pytest.mark.parametrize(("game", "seats"), SEATINGS)
def test_a_match_ends_and_its_state_stays_small(game, seats, bots):
    for seed in b"one", b"two", b"three":
        positions = [outcome.position for _, outcome in playout(game, seats, seed, bots=bots)]
        *running, last = positions
        assert all(len(each.acting) == 1 for each in running)
        assert last.acting == ()
        assert bool(last.result.winners) == (last.result.kind == "won")
        assert max(len(each.state) for each in positions) < 400


@pytest.mark.parametrize(("game", "seats"), SEATINGS)
def test_views_are_well_formed_and_offer_every_legal_move(game, seats):
    for _, outcome in playout(game, seats, b"views", bots=False):
        now = outcome.position
        for view in now.public_view, *now.views:
            msgpack.decode(view, type=list[Block])
        for announcement in outcome.announcements:
            msgpack.decode(announcement, type=Announcement)
        assert offered(plain(now.public_view)) == []
        for seat in now.acting:
            shown = offered(plain(now.views[seat]))
            assert [move for move in plain(now.moves[seat]) if move not in shown] == []


@pytest.mark.parametrize(("game", "seats"), SEATINGS)
def test_a_replay_of_what_bots_played_is_exact(game, seats):
    state = b""
    for request, outcome in playout(game, seats, b"replay", bots=True):
        replayed = take_step(RULES[game], structs.replace(request, state=state, move=outcome.move))
        assert replayed == outcome
        state = replayed.position.state


@pytest.mark.parametrize(("game", "seats"), WITH_SECRETS)
def test_nothing_that_a_viewer_gets_depends_on_what_is_hidden_from_them(game, seats):
    chance = Chance(b"swap")
    swaps = 0
    for _, outcome in playout(game, seats, b"secrets", bots=False):
        real = outcome.position
        for seat in None, *range(seats):
            original = msgpack.decode(real.state, type=RULES[game])
            swapped = with_secrets_swapped(real.state, game, seat, chance)
            other = position(swapped, seats)
            swaps += other.state != real.state
            assert other.public_view == real.public_view
            assert (other.acting, other.result) == (real.acting, real.result)
            if seat is not None:
                assert other.views[seat] == real.views[seat]
                assert other.moves[seat] == real.moves[seat]
            if seat in real.acting:
                assert swapped.bot(seat, Chance(b"bot")) == original.bot(seat, Chance(b"bot"))
    assert swaps > 10


@pytest.mark.parametrize(("game", "seats"), WITH_SECRETS)
def test_only_a_call_of_liar_announces_anything_hidden(game, seats):
    chance = Chance(b"swap")
    for request, outcome in playout(game, seats, b"secrets", bots=False):
        if request.number == 0 or plain(request.move) == "liar":
            continue
        swapped = with_secrets_swapped(request.state, game, request.seat, chance)
        other = take_step(RULES[game], structs.replace(request, state=msgpack.encode(swapped)))
        assert other.announcements == outcome.announcements


def offered(view):
    moves = [part["move"] for part in parts(view) if "move" in part]
    for fields in (part["fields"] for part in parts(view) if "fields" in part):
        keys = [field["key"] for field in fields]
        combinations = product(*(field["values"] for field in fields))
        moves += [dict(zip(keys, values, strict=True)) for values in combinations]
    return moves


def with_secrets_swapped(state, game, seat, chance):
    """The game, with all that `seat` may not know dealt out again."""
    copy = msgpack.decode(state, type=RULES[game])
    fields = [each if isinstance(each, list) else [each] for each in structs.astuple(copy)]
    hidden = [each for field in fields for each in field if isinstance(each, Hidden)]
    secrets = [each for each in hidden if seat not in each.seats]
    pool = chance.shuffled(item for each in secrets for item in each.value)
    for each in secrets:
        each.value = [pool.pop() for _ in each.value]
    return copy
