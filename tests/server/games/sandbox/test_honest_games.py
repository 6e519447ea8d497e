"""The sandbox is in the way of nothing that a game has a use for."""

from inspect import getsource
from io import BytesIO
from itertools import count

import pytest
from msgspec import msgpack
from openpyxl import Workbook

from games.runtime import folder
from games.runtime.engine import take_step
from games.runtime.faults import BadFolder
from protocol.codec import encode
from protocol.options import defaults
from protocol.steps import StepRequest
from server.games import bundled, playouts
from tests.support import room_games
from tests.support.game_repos import GAME
from tests.support.sandboxes import needs_sandbox, pool_of

pytestmark = [pytest.mark.anyio, needs_sandbox]

STEPS = 20
"""Of each match."""


async def assert_plays_as_outside(files, rules, counts, options):
    async def step(request):
        outcome = await pool.step("uploaded", request)
        as_received = msgpack.decode(encode(request), type=StepRequest)
        assert encode(outcome) == encode(take_step(rules, as_received))
        played.append(request.number)
        return outcome

    played, ticks = [], count()
    async with pool_of(files) as pool:
        await playouts.play(step, counts, options, lambda: next(ticks) / STEPS)
    assert any(played)


@pytest.mark.parametrize("game", bundled.games(), ids=lambda game: game.id)
async def test_a_bundled_game_plays_the_same_in_the_sandbox(game):
    version, rules = bundled.describe(game.id, game.files, 0), folder.load_rules(game.folder)
    await assert_plays_as_outside(game.files, rules, version.counts, defaults(version.options))


@pytest.mark.parametrize(
    ("rules", "counts"), [(room_games.Riddle, [2, 40]), (room_games.Prowl, [30])]
)
async def test_so_do_typed_moves_whispers_and_crowds(rules, counts):
    source = "from msgspec import field\nfrom games.kit import *\n" + getsource(rules)
    await assert_plays_as_outside({"game.py": source.encode()}, rules, counts, {})


READER = """
import bisect, collections, copy, csv, dataclasses, datetime, decimal, enum, fractions, functools
import gzip, hashlib, heapq, itertools, json, logging, math, random, re, secrets, sqlite3
import statistics, string, textwrap, tomllib, typing, unicodedata, uuid
from games.kit import read_sheet
from . import helper

@dataclasses.dataclass
class Fruit:
    name: str

print(uuid.uuid4(), datetime.datetime.now(), hashlib.sha3_256().digest(), random.random())
EDITION = " ".join(read_sheet(name, Fruit)[0].name for name in helper.SHEETS)
"""


async def test_a_game_has_the_standard_library_its_own_modules_and_its_sheets():
    workbook, saved = Workbook(), BytesIO()
    workbook.active.append(["name"])
    workbook.active.append(["Pear"])
    workbook.save(saved)
    files = {
        "game.py": (GAME + READER).encode(),
        "helper.py": b"SHEETS = 'fruit.xlsx', 'data/fruit.csv'",
        "fruit.xlsx": saved.getvalue(),
        "data/fruit.csv": "name;note\nPêche;très sucrée, à goûter en été\n".encode("cp1252"),
    }
    async with pool_of(files) as pool:
        outcome = await pool.step("uploaded", playouts.setup_request(2, {}))
    assert msgpack.decode(outcome.position.public_view)[0]["text"] == "Pear Pêche"


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("EDITION =", "import PIL\nEDITION =", r"game\.py:5: .*only the standard library.*not PIL"),
        ("% self.seats", "% (3 - self.seats)", r"game\.py:22: ZeroDivisionError.*\(players: 3\)"),
        ("seat == self.to_move", "False", "no seat has a move"),
    ],
)
async def test_the_check_on_arrival_finds_a_fault(old, new, finding):
    async with pool_of({}) as pool:
        with pytest.raises(BadFolder, match=finding):
            await pool.check_uploaded({"game.py": GAME.replace(old, new).encode()}, [2, 3, 4])
