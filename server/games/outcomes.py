"""Whether an outcome from a sandboxed game is one that the engine could have given.

The game's code shares its process with the engine, so it can send back anything at all.
"""

import gc
from collections.abc import Iterable
from contextlib import suppress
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
USUAL_DEPTH = 9
MAX_LINES = 5000
"""Of one step, counting a whisper once for each seat that hears it."""
MAX_PART_BYTES = 64 * 1024
"""For an announcement, an alert, or a step's tallies or counts."""

# A match keeps views and whispers from several steps, so the limit on one reply does not bound it.
VIEWS_BYTES = 8 * 2**20
WHISPERS_BYTES = 2**19
"""Each of these is shared equally among the seats."""

_PLAIN = {dict, list, str, int, float, bool, type(None)}


def _plain_type(depth: int) -> Any:
    """Plain values that are nested no deeper. The type doubles in size with each level."""
    scalar = str | int | float | bool | None
    if not depth:
        return scalar
    inner = _plain_type(depth - 1)
    return scalar | GenericAlias(list, inner) | GenericAlias(dict, (str, inner))


_whole = Decoder(Raw)
_shallow = Decoder(_plain_type(USUAL_DEPTH))
_view = Decoder(list[Block])
_line = Decoder(Announcement)
_words: Decoder[Words | None] = Decoder(Words | None)
_teams = Decoder(list[Words | None])
_moves = Decoder(list[Raw])
_inputs = Decoder(list[Input])
_filled_in = Decoder(dict[str, str | int | float | list[int | str]])


class BadOutcome(ValueError):
    """Its message is for the game's designer, and may quote the game."""


def check(outcome: StepOutcome, request: StepRequest) -> None:
    """Raises `BadOutcome`."""
    _check_seats(outcome.position, request.seats)
    _check_views(outcome.position, request.seats)
    _check_clock(outcome.position, request)
    _check_move(outcome, request)
    _check_lines(outcome, request.seats)
    _check_figures(outcome)


def _check_seats(position: Position, seats: int) -> None:
    one_each = position.views, position.moves, position.inputs or range(seats)
    _require(all(len(each) == seats for each in one_each), "the number of seats")
    _read_all("a list of moves", _moves, position.moves)
    _read_all("a list of inputs", _inputs, position.inputs)
    offers = ((position.moves[seat], position.inputs_of(seat)) for seat in range(seats))
    acting = tuple(seat for seat, own in enumerate(offers) if own != (EMPTY_LIST, EMPTY_LIST))
    _require(tuple(sorted(position.may_act)) == acting, "who is to act")
    _require(list(position.out) == sorted({*position.out} & {*range(seats)}), "who is out")
    if result := position.result:
        _require(not acting and len(result.winners) <= seats, "the result")
        try:
            results.checked(result, seats)
        except results.BadResult as error:
            raise BadOutcome(str(error)) from None


def _check_views(position: Position, seats: int) -> None:
    _require(position.shared is None, "a view")
    _read_all("a view", _view, position.views, VIEWS_BYTES // seats)
    _read_all("a view", _view, [position.public_view, position.screen])
    for teams in _read_all("a team", _teams, [position.teams]):
        _require(len(teams) == seats, "the number of teams")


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
        if most and len(part) > most:
            raise BadOutcome(f"{what} has {len(part):,} bytes, and can have {most:,}")
        try:
            # Decoding allocates every length that the part claims. Skipping proves them first.
            _whole.decode(part)
            _require_plain(part)
            found.append(shape.decode(part))
        except (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError) as error:
            raise BadOutcome(f"{what} is not valid: {error}") from None
    return found


def _require_plain(part: bytes) -> None:
    """A shape passes over fields that it does not know, and they too are stored and sent."""
    # Nearly every part passes here, in a third of the time that the walk below takes.
    with suppress(msgspec.ValidationError):
        _shallow.decode(part)
        return
    level = [msgpack.unpackb(part)]
    for _ in range(MAX_DEPTH):
        if not _PLAIN.issuperset(map(type, level)):
            raise ValueError("it can hold only texts, numbers, lists and dicts")
        # What the lists and dicts hold, without a loop in Python over as many as a million values.
        if not (level := gc.get_referents(*level)):
            return
    raise ValueError(f"it is nested more than {MAX_DEPTH} deep")


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise BadOutcome(f"{what} is not valid")
