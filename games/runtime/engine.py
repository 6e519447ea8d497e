"""Runs one step of a game: from stored state and a move to the next position."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from traceback import extract_tb

from msgspec import Raw, Struct, msgpack

from games.kit import Chance, Game, Move, RoomGame, Step
from games.runtime import positions
from protocol.codec import encode, encode_move
from protocol.errors import Refusal
from protocol.inputs import TextInput, filled_in
from protocol.steps import (
    JOINS,
    LEAVES,
    LOOKS,
    WAKES,
    GameFault,
    Objection,
    StepOutcome,
    StepRequest,
    Whisper,
)
from protocol.words import Typed, Words, untranslated

BOT_TRIES = 20
LEAST_SLEEP_SECONDS = 0.05


class IllegalMove(ValueError):
    """Its one argument is the move, encoded."""


class BotRefused(IllegalMove):
    """The game has refused everything that its bot typed."""

    def __init__(self, move: bytes | None, objection: Words) -> None:
        super().__init__(move)
        self.objection = objection


class Sleepless(ValueError):
    """The game has asked to be woken again at once, which would never end."""


class MoveMade(Struct, frozen=True):
    move: bytes | None = None
    anonymous: bool = False
    typed: Typed | None = None
    objection: Words | None = None
    """With one, nothing was played."""


def take_step(rules: type[Game], request: StepRequest) -> StepOutcome:
    """Set a match up, or play a move. Raises `GameFault`, caused by whatever the game raised."""
    try:
        step = step_for(request)
        if request.number == 0:
            game, played = rules.setup(request.seats, step), MoveMade()
        else:
            game = msgpack.decode(request.state, type=rules)
            played = play(game, request, step)
        return outcome(game, request.seats, played, step, request.only_views)
    except Exception as error:
        raise GameFault(_locate(error)) from error


def step_for(request: StepRequest) -> Step:
    return Step(
        request.seed,
        request.number,
        request.time,
        request.bots,
        request.counters,
        request.options,
        request.quiet_steps,
    )


def play(game: Game, request: StepRequest, step: Step) -> MoveMade:
    """Make the request's move, or a bot's, or do what stands in the place of a move."""
    seat, move = request.seat, request.move
    if not move:
        return _play_bot(game, request, step)
    if move == LEAVES and seat is not None:
        game.leave(seat, step)
    elif move == JOINS and seat is not None and isinstance(game, RoomGame):
        game.join(seat, step)
    elif move == WAKES and isinstance(game, RoomGame):
        _wake(game, step)
    elif move != LOOKS:
        return _play_move(game, request, move, step)
    return MoveMade(move)


def outcome(
    game: Game, seats: int, played: MoveMade, step: Step, only_views: Sequence[int] | None = None
) -> StepOutcome:
    said = tuple(map(Raw, map(encode, step.announcements)))
    objection = played.objection
    return StepOutcome(
        positions.position(game, seats, only_views),
        played.move,
        said,
        played.anonymous,
        step.counted,
        encode(step.alerts[-1]) if step.alerts else None,
        tuple(step.marks),
        _whispers(step, seats) if step.asides else (),
        played.typed,
        None if objection is None else Objection(Raw(encode(objection)), untranslated(objection)),
    )


def _play_bot(game: Game, request: StepRequest, step: Step) -> MoveMade:
    assert request.seat is not None
    # A chance of its own, so that a replay, which asks no bot, draws what the match drew.
    chance = Chance(b"bot" + request.seed + request.number.to_bytes(8))
    for _ in range(BOT_TRIES):
        made = _play_move(game, request, encode_move(game.bot(request.seat, chance)), step)
        if (objection := made.objection) is None:
            return made
    assert objection is not None
    raise BotRefused(made.move, objection)


def _play_move(game: Game, request: StepRequest, played: bytes, step: Step) -> MoveMade:
    seat = request.seat
    move = _as_offered(game, range(request.seats) if seat is None else [seat], played)
    if move is None:
        return _play_typed(game, request, played, step)
    if seat is None or game.anonymous(move):
        game.play_anonymous(move, step)
        return MoveMade(played, anonymous=True)
    game.play(seat, move, step)
    return MoveMade(played)


def _as_offered(game: Game, seats: Iterable[int], played: bytes) -> Move | None:
    """The game's own object for a move, so that a tuple does not come back as a list."""
    for seat in seats:
        for move in game.moves(seat):
            if encode_move(move) == played:
                return move
    return None


def _play_typed(game: Game, request: StepRequest, played: bytes, step: Step) -> MoveMade:
    seat = request.seat
    if seat is None or not isinstance(game, RoomGame):
        raise IllegalMove(played)
    if not (filled := filled_in(msgpack.decode(played), game.inputs(seat))):
        raise IllegalMove(played)
    field, given = filled
    # Only a replay sends this: the text has been erased, and the game took it at the time.
    erased = bool(request.move) and given == "" and isinstance(field, TextInput)
    try:
        value = "" if erased else field.accept(given)
    except Refusal:
        raise IllegalMove(played) from None
    typed = Typed(_text_id(request), value) if isinstance(value, str) else None
    move, played = {field.key: typed or value}, encode_move({field.key: value})
    if not erased and (objection := game.refuse(seat, move)) is not None:
        return MoveMade(played, objection=objection)
    game.play(seat, move, step)
    return MoveMade(played, typed=typed)


def _text_id(request: StepRequest) -> str:
    return Chance(b"typed" + request.seed + request.number.to_bytes(8)).token(6).hex()


def _wake(game: RoomGame, step: Step) -> None:
    game.wake(step)
    again = None if game.result() else game.wakes_at()
    if again is not None and again < step.time + LEAST_SLEEP_SECONDS:
        raise Sleepless(
            f"After wake, wakes_at must be None, or at least {LEAST_SLEEP_SECONDS} s later."
        )


def _whispers(step: Step, seats: int) -> tuple[Whisper, ...]:
    whispers: list[Whisper] = []
    for line, hearers, after in step.asides:
        if not all(seat in range(seats) for seat in hearers):
            raise ValueError(f"An announcement can go only to the seats 0 to {seats - 1}.")
        encoded, later = Raw(encode(line)), len(step.announcements) - after
        whispers += (Whisper(seat, encoded, later) for seat in sorted(hearers))
    return tuple(whispers)


def _locate(error: Exception) -> str:
    # Without the error's text, which could quote a hidden card into a log.
    frame = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
