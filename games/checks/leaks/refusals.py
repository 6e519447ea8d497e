"""Whether a game's refusal of what was typed depends on what the typist may not know."""

from collections.abc import Iterator
from contextlib import suppress
from types import FrameType

from msgspec import msgpack

from games.checks.leaks.worlds import World
from games.checks.problems import Finding, Kind, brief
from games.checks.tracing import lines
from games.checks.tracing.secrets import Secret, SecretSamples, changed, secrets_in
from games.checks.tracing.trees import path_text
from games.kit import Chance, Input, Move, RoomGame, Typed, Words
from protocol.errors import Refusal
from protocol.steps import JOINS
from protocol.words import untranslated

GUESSED_SECRETS = 4


def find(real: World, samples: SecretSamples, chance: Chance) -> Iterator[Finding]:
    """Let the mover type the very secrets, which no random player would, and then change them."""
    rules, state, seat = real.rules, real.request.state, real.request.seat
    if not issubclass(rules, RoomGame) or rules.refuse is RoomGame.refuse:
        return
    if not real.request.number or seat is None or real.request.move == JOINS:
        return
    unknown = [each for each in secrets_in(state) if not each.hidden.known_to(seat)]
    for field in msgpack.decode(state, type=rules).inputs(seat):
        for secret, move in chance.shuffled(_guesses(field, unknown))[:GUESSED_SECRETS]:
            new = samples.other(secret.family, secret.hidden.value, chance)
            # The rules need not make sense of a state that they could never reach.
            with suppress(Exception):
                ours, theirs = (
                    _answer(msgpack.decode(each, type=rules), seat, move)
                    for each in (state, changed(state, {secret.keys: new}))
                )
                if ours[0] != theirs[0]:
                    objection, stack = theirs if ours[0] is None else ours
                    yield Finding(Kind.TOLD, _cause(objection or "", secret, seat), stack)


def _guesses(field: Input, secrets: list[Secret]) -> Iterator[tuple[Secret, Move]]:
    for secret in secrets:
        with suppress(Refusal):
            value = field.accept(secret.hidden.value)
            yield secret, {field.key: Typed("guess", value) if isinstance(value, str) else value}


def _answer(game: RoomGame, seat: int, move: Move) -> tuple[Words | None, lines.Stack]:
    """What `refuse` returns, and from which line."""
    stack: lines.Stack = ()

    def note(frame: FrameType, _coming: lines.Stack, _returned: object) -> None:
        nonlocal stack
        stack = lines.stack_at(frame)

    with lines.stepping(note):
        objection = game.refuse(seat, move)
    return objection, stack


def _cause(objection: Words, secret: Secret, seat: int) -> str:
    said, path = brief(untranslated(objection)), path_text("self", secret.keys)
    return (
        f"The refusal {said} depends on {path}, which seat {seat} may not know. A refused try "
        "costs nothing, so they can try until they have found it out."
    )
