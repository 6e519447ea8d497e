"""One move, played by the engine. What the engine will not have is laid at the method to blame."""

from msgspec import msgpack

from games.checks.problems import Flaw, Kind, brief
from games.checks.rules import clock
from games.kit import Game, RoomGame, Step
from games.runtime import engine
from protocol.steps import JOINS, StepRequest
from protocol.words import untranslated


def play(game: Game, request: StepRequest, step: Step) -> engine.MoveMade:
    if request.move == JOINS and not isinstance(game, RoomGame):
        cause = "game.toml has latecomers = true, so this must be a RoomGame with a join method."
        raise Flaw(Kind.METHOD, type(game), cause)
    try:
        return engine.play(game, request, step)
    except engine.Sleepless:
        assert isinstance(game, RoomGame)
        raise clock.sleepless(game, step.time) from None
    except engine.IllegalMove as error:
        raise _illegal(game, request, error) from None


def _illegal(game: Game, request: StepRequest, error: engine.IllegalMove) -> Flaw:
    seat, move = request.seat, brief(msgpack.decode(error.args[0]))
    if request.move:
        return Flaw(
            Kind.REPLAY, game.moves, f"Seat {seat} was offered {move}, and then it was not."
        )
    if isinstance(game, RoomGame) and isinstance(error, engine.BotRefused):
        cause = (
            f"The bot of seat {seat} was refused {engine.BOT_TRIES} times, the last for {move}: "
            f"{brief(untranslated(error.objection))}. Give the game a bot that types what "
            "refuse accepts."
        )
        return Flaw(Kind.BOT, game.refuse if type(game).bot is RoomGame.bot else game.bot, cause)
    cause = f"The bot of seat {seat} chose {move}, which is not among its moves"
    if isinstance(game, RoomGame) and seat is not None and (inputs := game.inputs(seat)):
        cause += f", nor {{key: value}} within the bounds of {', '.join(map(repr, inputs))}"
    return Flaw(Kind.BOT, game.bot, f"{cause}.")
