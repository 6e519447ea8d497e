"""The end of a match: one scoresheet, which anyone can change and everyone must agree to."""

from games.kit import Move, Name, Step, words

from .box import SETUP
from .state import Scoresheet, State, bounded


def play(game: State, seat: int, move: Move, step: Step) -> None:
    name, sheet = Name(seat), game.sheet
    if not sheet:
        game.sheet, game.looks = _first_sheet(game, step), [None for _ in game.seats]
        step.announce(words("{name} proposed to end the game.", name=name))
        return
    match move:
        case "agree", _:
            sheet.agreed.append(seat)
            step.announce(words("{name} agreed to the result.", name=name))
        case "winner", other, wins:
            sheet.winners = sorted({*sheet.winners} ^ {other})
            sheet.by_score, sheet.agreed, sheet.edition = False, [], step.number
            step.announce(
                words(
                    "{name} marked {other} as a winner."
                    if wins
                    else "{name} took the win from {other}.",
                    name=name,
                    other=Name(other),
                )
            )
        case _:
            game.sheet = None
            step.announce(words("{name} wants to keep playing.", name=name))


def add(game: State, seat: int, other: int, amount: int, step: Step) -> None:
    sheet = game.sheet
    assert sheet
    score = sheet.scores[other] = bounded(sheet.scores[other] + amount)
    sheet.agreed, sheet.edition = [], step.number
    if sheet.by_score:
        sheet.winners = _leaders(sheet.scores)
    step.announce(
        words(
            "{name} set {other}’s score to {score}.",
            name=Name(seat),
            other=Name(other),
            score=score,
        )
    )


def _first_sheet(game: State, step: Step) -> Scoresheet:
    """It begins with the first counter that each player has."""
    own = (
        each for each, setup in zip(game.counters, SETUP.counters, strict=True) if not setup.shared
    )
    scores = list(next(own, [0 for _ in game.seats]))
    return Scoresheet(scores, _leaders(scores), step.number)


def _leaders(scores: list[int]) -> list[int]:
    """Nobody, while all are level."""
    return [seat for seat, score in enumerate(scores) if score == max(scores) > min(scores)]
