"""Whether a game is the same game once it has been stored and read back."""

from collections.abc import Sequence

from msgspec import ValidationError, msgpack

from games.checks.problems import Flaw, Kind, brief
from games.checks.tracing.trees import UNENCODABLE, difference, path_text
from games.kit import Game
from games.runtime.host import ProcessLimits
from protocol.codec import encode
from protocol.steps import StepOutcome


def check_round_trip(game: Game) -> None:
    rules = type(game)
    try:
        stored = msgpack.decode(encode(game), type=rules)
    except ValidationError as error:
        cause = f"A field does not fit its annotation: {error}".replace("`$.", "`self.")
        raise Flaw(Kind.STORAGE, rules, cause) from None
    except UNENCODABLE as error:
        raise Flaw(Kind.STORAGE, rules, f"The state cannot be stored: {error}") from None
    if stored != game:
        keys, before, after = difference(game, stored)
        cause = (
            f"{path_text('self', keys)} is {brief(before)}, but is read back as {brief(after)}. "
            "Its annotation must say exactly what it holds."
        )
        raise Flaw(Kind.STORAGE, rules, cause)


def check_size(rules: type[Game], outcome: StepOutcome, drawn: Sequence[int]) -> None:
    """The views that were not `drawn` count as if each were as small as the smallest that was."""
    views, limit = outcome.position.views, ProcessLimits().reply_megabytes
    undrawn = (len(views) - len(drawn)) * min((len(views[seat]) for seat in drawn), default=0)
    size = len(encode(outcome)) + undrawn
    if size > limit * 2**20:
        cause = f"The state, views and moves take {size:,} bytes. The server allows {limit} MiB."
        raise Flaw(Kind.SIZE, rules, cause)


def check_same(stored: Game, unstored: Game) -> None:
    """Compare a match that was stored after every move with one that never was."""
    if stored != unstored:
        keys, one, other = difference(stored, unstored)
        cause = (
            f"{path_text('self', keys)} is {brief(one)} if the state is stored between moves, "
            f"and {brief(other)} if it is not. Storage makes two of an object that is held in "
            "two places, as in [[]] * 3."
        )
        raise Flaw(Kind.STORAGE, type(stored), cause)
