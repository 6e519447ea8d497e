"""Whether what a game lets a seat type can be asked for."""

from collections.abc import Sequence

from games.checks.problems import Flaw, Kind, brief
from games.kit import Game, Input, RoomGame


def check_inputs(game: Game, seat: int) -> None:
    if not isinstance(game, RoomGame):
        return
    inputs = game.inputs(seat)
    if not isinstance(inputs, Sequence) or not all(isinstance(each, Input) for each in inputs):
        cause = (
            f"inputs returned {brief(inputs)} for seat {seat}, not a list of TextInput, "
            "NumberInput and PicksInput. [] means nothing to type."
        )
        raise Flaw(Kind.INPUT, game.inputs, cause)
    keys = [each.key for each in inputs]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise Flaw(Kind.INPUT, game.inputs, f"Seat {seat} has two inputs called {twice[0]!r}.")
