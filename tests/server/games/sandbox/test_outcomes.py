import tracemalloc

import msgpack
import pytest
from msgspec import Raw
from msgspec.structs import replace

from games.kit import Text
from games.runtime.engine import take_step
from protocol.blocks import Announcement
from protocol.codec import encode, encode_move
from protocol.steps import (
    EMPTY_LIST,
    LEAVES,
    WAKES,
    Objection,
    Position,
    Result,
    StepRequest,
    Whisper,
)
from protocol.tallies import TallyMark
from protocol.words import Typed
from server.games import outcomes
from server.games.playouts import setup_request
from tests.support.room_games import Riddle

STATE = take_step(Riddle, setup_request(2, {})).position.state
LINE = Raw(encode(Announcement(1, "Hello", [])))
OVER = {"moves": (EMPTY_LIST,) * 2, "inputs": (), "acting": (), "wakes_at": None}


def request_for(move):
    return StepRequest(2, b"seed", 1, 20, STATE, None if move == WAKES else 0, move)


def packed(value):
    return Raw(msgpack.packb(value))


def view_with(extra):
    return packed([{"kind": "text", "text": "Hello", "extra": extra}])


def nested(depth):
    return [nested(depth - 1)] if depth else []


def check(move, /, **forged):
    request = request_for(move)
    outcome = take_step(Riddle, request)
    own = {name: forged.pop(name) for name in Position.__struct_fields__ if name in forged}
    outcome = replace(outcome, position=replace(outcome.position, **own), **forged)
    outcomes.check(outcome, request, outcomes.KnownBlocks())


PASS, GUESS = encode_move("pass"), encode_move({"guess": "a cat"})


@pytest.mark.parametrize(
    "move", [PASS, GUESS, encode_move({"guess": "an echo"}), encode_move({"bet": 3}), None, WAKES]
)
def test_what_the_engine_gives_is_taken(move):
    check(move)


def test_a_view_that_is_nested_deeper_than_usual_is_taken():
    check(PASS, public_view=view_with(nested(outcomes.USUAL_DEPTH)))


@pytest.mark.parametrize(
    ("move", "forged", "cause"),
    [
        (PASS, {"views": (EMPTY_LIST,)}, "the number of seats"),
        (PASS, {"moves": (packed(7), packed(7)), "acting": (0, 1)}, "a list of moves"),
        (PASS, {"inputs": (packed([1]), packed([1])), "acting": (0, 1)}, "a list of inputs"),
        (PASS, {"acting": (0, 1)}, "who is to act"),
        (PASS, {"acting": (7,)}, "who is to act"),
        (PASS, {"out": (-1,)}, "who is out"),
        (PASS, {"result": Result("drawn")}, "the result"),
        (PASS, OVER | {"result": Result("won", (2,))}, "The winners"),
        (PASS, OVER | {"result": Result("ended", scores=(1, float("nan")))}, "The score"),
        (PASS, {"public_view": packed("text")}, "a view"),
        (PASS, {"public_view": view_with(msgpack.ExtType(1, b""))}, "only texts, numbers"),
        (PASS, {"public_view": view_with({b"key": 1})}, "only texts, numbers"),
        (PASS, {"public_view": view_with([nested(outcomes.USUAL_DEPTH), b""])}, "only texts"),
        (PASS, {"public_view": view_with({1: 1})}, "a view"),
        (PASS, {"public_view": view_with(nested(outcomes.MAX_DEPTH))}, "nested"),
        (PASS, {"screen": b"\xdd\xff\xff\xff\xff"}, "a view"),
        (PASS, {"screen": b"\x91\xa1\xff"}, "a view"),
        (PASS, {"views": (packed([]), view_with(b""))}, "only texts, numbers"),
        (PASS, {"views": (packed([]), packed([{"kind": "script"}]))}, "a view"),
        (PASS, {"screen": b""}, "a view"),
        (PASS, {"views": (Raw(encode([Text("." * 2**22)])),) * 2}, "a view has 4,194,3"),
        (PASS, {"shared": ()}, "a view"),
        (PASS, {"teams": encode(["Red"])}, "the number of teams"),
        (PASS, {"wakes_at": float("nan")}, "wakes_at"),
        (WAKES, {"wakes_at": 20}, "wakes_at"),
        (WAKES, {"anonymous": True}, "the move"),
        (PASS, {"move": GUESS}, "the move"),
        (None, {"move": LEAVES}, "the bot's move"),
        (None, {"move": WAKES}, "the bot's move"),
        (PASS, {"typed": Typed("id", "pass")}, "what was typed"),
        (GUESS, {"typed": Typed("id", "never typed")}, "what was typed"),
        (GUESS, {"objection": Objection(packed({}), "No")}, "a refusal"),
        (PASS, {"announcements": (LINE,) * (outcomes.MAX_LINES + 1)}, "number of announcements"),
        (PASS, {"announcements": (packed("Hello"),)}, "an announcement"),
        (PASS, {"whispers": (Whisper(2, LINE, 0),)}, "who hears"),
        (PASS, {"whispers": (Whisper(0, LINE, 1),)}, "who hears"),
        (PASS, {"alert": encode({})}, "an alert"),
        (PASS, {"counted": {"." * outcomes.MAX_PART_BYTES: 1}}, "the size of the tallies"),
        (PASS, {"marks": (TallyMark("a", "b", "c", None, 2**63),)}, "a tally"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_it_could_not_have_given_is_refused(move, forged, cause):
    with pytest.raises(outcomes.BadOutcome, match=cause):
        check(move, **forged)


def test_a_bad_block_is_refused_each_time_that_it_comes():
    known, blocks = outcomes.KnownBlocks(), [Raw(encode(Text("Hello"))), packed({"kind": "script"})]
    known.check(blocks[:1])
    for _ in range(2):
        with pytest.raises(outcomes.BadOutcome, match="a view"):
            known.check(blocks)


def test_blocks_that_never_repeat_do_not_pile_up():
    known, size = outcomes.KnownBlocks(), outcomes.KNOWN_BLOCKS_BYTES // 10
    known.check([Raw(encode(Text("Hello")))])
    tracemalloc.start()
    for number in range(50):
        known.check([Raw(encode(Text(f"{number:{size}}")))])
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2 * outcomes.KNOWN_BLOCKS_BYTES
