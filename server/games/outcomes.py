"""Whether an outcome from a sandboxed game is one that the engine could have given.

The game's code shares its process with the engine, so it can send back anything at all.
"""

import gc
import sys
from collections.abc import Iterable
from functools import cache
from types import GenericAlias
from typing import Any

import msgpack
import msgspec
from msgspec import Raw
from msgspec.msgpack import Decoder

from games.runtime import results
from games.runtime.engine import LEAST_SLEEP_SECONDS
from games.runtime.positions import MAX_WAKES_AT
from protocol.blocks import Announcement, Block
from protocol.codec import MAX_FRAME_BYTES, MAX_INTEGER, encode
from protocol.inputs import MAX_TEXT_LENGTH, Input
from protocol.steps import (
    EMPTY_LIST,
    JOINS,
    LEAVES,
    LOOKS,
    WAKES,
    Position,
    StepOutcome,
    StepRequest,
)
from protocol.words import Words

MAX_DEPTH = 64
USUAL_DEPTH = 12
MAX_LINES = 5000
"""Of one step, counting a whisper once for each seat that hears it."""
MAX_PART_BYTES = 64 * 1024
"""For an announcement, an alert, or a step's tallies or counts."""

# A match keeps views and whispers from several steps, so the limit on one reply does not bound it.
VIEWS_BYTES = 8 * 2**20
WHISPERS_BYTES = 2**19
"""Each of these is shared equally among the seats."""

KNOWN_BLOCKS_BYTES = 2**20
"""For each child."""

_PLAIN = {dict, list, str, int, float, bool, type(None)}
_UNREADABLE = ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError

_whole = Decoder(Raw)
_view = Decoder(list[Block])
_block: Decoder[Block] = Decoder(Block)
_line = Decoder(Announcement)
_words: Decoder[Words | None] = Decoder(Words | None)
_teams = Decoder(list[Words | None])
_items = Decoder(list[Raw])
_inputs = Decoder(list[Input])
_filled_in = Decoder(dict[str, str | int | float | list[int | str]])


class BadOutcome(ValueError):
    """Its message is for the game's designer, and may quote the game."""


class KnownBlocks:
    """Those that have passed lately. Most blocks are the same for everyone, move after move."""

    def __init__(self) -> None:
        self._blocks: set[bytes] = set()
        self._bytes = 0

    def check(self, blocks: Iterable[Raw]) -> None:
        new = set(map(bytes, blocks)) - self._blocks
        _read_all("a view", _block, new)
        self._blocks |= new
        self._bytes += sum(map(sys.getsizeof, new))
        if self._bytes > KNOWN_BLOCKS_BYTES:
            self._blocks, self._bytes = set(), 0


def check(outcome: StepOutcome, request: StepRequest, known: KnownBlocks) -> None:
    """Raises `BadOutcome`."""
    _check_seats(outcome.position, request.seats)
    _check_views(outcome.position, request.seats, known)
    _check_clock(outcome.position, request)
    _check_move(outcome, request)
    if outcome.announcements or outcome.whispers or outcome.alert is not None:
        _check_lines(outcome, request.seats)
    if outcome.marks or outcome.counted:
        _check_figures(outcome)


def _check_seats(position: Position, seats: int) -> None:
    moves, inputs = position.moves, position.inputs or (EMPTY_LIST,) * seats
    _require(len(position.views) == len(moves) == len(inputs) == seats, "the number of seats")
    acting = [seat for seat in range(seats) if not moves[seat] == inputs[seat] == EMPTY_LIST]
    _require(sorted(position.may_act) == acting, "who is to act")
    _read_all("a list of moves", _items, [moves[seat] for seat in acting])
    _read_all("a list of inputs", _inputs, position.inputs)
    if out := position.out:
        _require(list(out) == sorted({*out} & {*range(seats)}), "who is out")
    if result := position.result:
        _require(not acting and len(result.winners) <= seats, "the result")
        try:
            results.checked(result, seats)
        except results.BadResult as error:
            raise BadOutcome(str(error)) from None


def _check_views(position: Position, seats: int, known: KnownBlocks) -> None:
    _require(position.shared is None, "a view")
    _require_size("a view", max(position.views, key=len), VIEWS_BYTES // seats)
    known.check(_blocks_of(set(map(bytes, (position.public_view, *position.views)))))
    _read_all("a view", _view, [position.screen])
    if position.teams is not None:
        [teams] = _read_all("a team", _teams, [position.teams])
        _require(len(teams) == seats, "the number of teams")


def _blocks_of(views: set[bytes]) -> list[Raw]:
    try:
        return [block for view in views for block in _items.decode(view)]
    except _UNREADABLE as error:
        raise BadOutcome(f"a view is not valid: {error}") from None


def _check_clock(position: Position, request: StepRequest) -> None:
    if position.wakes_at is not None:
        earliest = request.time + LEAST_SLEEP_SECONDS if request.move == WAKES else 0
        _require(not position.result and earliest <= position.wakes_at <= MAX_WAKES_AT, "wakes_at")


def _check_move(outcome: StepOutcome, request: StepRequest) -> None:
    move, typed, objection = outcome.move, outcome.typed, outcome.objection
    if not request.number or request.move in (JOINS, LEAVES, LOOKS, WAKES):
        _require(move == request.move and not (outcome.anonymous or typed or objection), "the move")
        return
    if request.move:
        _require(move == request.move, "the move")
    else:
        _require(move not in (None, LEAVES) and not objection, "the bot's move")
        _read_all("the bot's move", _whole, [move], MAX_FRAME_BYTES)
    if typed or objection:
        [fields] = _read_all("what was typed", _filled_in, [move])
        _require(len(fields) == 1 and not outcome.anonymous, "what was typed")
        if typed:
            fits = len(typed.text) <= MAX_TEXT_LENGTH and len(typed.id) <= 32
            _require(fits and typed.text in fields.values(), "what was typed")
        if objection:
            _require(len(objection.untranslated) <= MAX_PART_BYTES, "a refusal")
            _read_all("a refusal", _words, [objection.words], MAX_PART_BYTES)


def _check_lines(outcome: StepOutcome, seats: int) -> None:
    public, whispers = outcome.announcements, outcome.whispers
    _require(len(public) + len(whispers) <= MAX_LINES, "the number of announcements")
    placed = (0 <= each.seat < seats and 0 <= each.later <= len(public) for each in whispers)
    _require(all(placed), "who hears an announcement")
    _read_all("an announcement", _line, public, MAX_PART_BYTES)
    _read_all("an announcement", _line, [each.line for each in whispers], WHISPERS_BYTES // seats)
    _read_all("an alert", _words, [outcome.alert], MAX_PART_BYTES)


def _check_figures(outcome: StepOutcome) -> None:
    marks, counted = outcome.marks, outcome.counted
    _require(len(encode([marks, counted])) <= MAX_PART_BYTES, "the size of the tallies and counts")
    numbers = [*counted.values(), *(n for each in marks for n in (each.amount, each.seat or 0))]
    _require(all(abs(number) <= MAX_INTEGER for number in numbers), "a tally or a count")


def _read_all(
    what: str, shape: Decoder[Any], parts: Iterable[bytes | Raw | None], most: int | None = None
) -> list[Any]:
    """Decode each part that is there. Equal ones, as a crowd's views often are, count as one."""
    found = []
    for part in {bytes(each) for each in parts if each is not None}:
        if most:
            _require_size(what, part, most)
        try:
            # Decoding allocates every length that the part claims. Skipping proves them first.
            _whole.decode(part)
            _require_plain(part)
            found.append(shape.decode(part))
        except _UNREADABLE as error:
            raise BadOutcome(f"{what} is not valid: {error}") from None
    return found


def _require_plain(part: bytes) -> None:
    """A shape passes over fields that it does not know, and they too are stored and sent."""
    try:
        # Nearly every part passes here, in a third of the time that a walk takes.
        _shallow().decode(part)
    except msgspec.ValidationError:
        _walk_plain(msgpack.unpackb(part))


@cache
def _shallow() -> Decoder[Any]:
    """Takes plain values of the usual depth. Its size doubles with each level."""
    plain: Any = (scalar := str | int | float | bool | None)
    for _ in range(USUAL_DEPTH):
        plain = scalar | GenericAlias(list, plain) | GenericAlias(dict, (str, plain))
    return Decoder(plain)


def _walk_plain(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        if not _PLAIN.issuperset(map(type, level)):
            raise ValueError("it can hold only texts, numbers, lists and dicts")
        # What the lists and dicts hold, without a loop in Python over as many as a million values.
        if not (level := gc.get_referents(*level)):
            return
    raise ValueError(f"it is nested more than {MAX_DEPTH} deep")


def _require_size(what: str, part: bytes | Raw, most: int) -> None:
    if len(part) > most:
        raise BadOutcome(f"{what} has {len(part):,} bytes, and can have {most:,}")


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise BadOutcome(f"{what} is not valid")
