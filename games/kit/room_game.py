"""The class for a game with typing, a clock, secret turns, teams, latecomers or a big screen."""

from collections.abc import Sequence

from games.kit.chance import Chance
from games.kit.game import Game, Step
from protocol.blocks import Block, Move
from protocol.inputs import Input
from protocol.words import Words


# Not part of `Game`, whose subclasses are free to use these names for fields of their own.
class RoomGame(Game):
    """A `Game` with more methods, each of them optional."""

    def moves(self, seat: int) -> Sequence[Move]:
        """What `seat` may choose now. Several seats may have moves at once."""
        return ()

    def inputs(self, seat: int) -> Sequence[Input]:
        """What `seat` may type or put together now. `play` gets it as the move `{key: value}`."""
        return ()

    def refuse(self, seat: int, move: Move) -> Words | None:
        """Why what was typed will not do, to be shown beside the field. None lets it be played."""
        return None

    def bot(self, seat: int, chance: Chance) -> Move:
        """Any legal move, or a made-up value. If a value is refused, the bot is asked again."""
        chosen = chance.choice([*self.moves(seat), *self.inputs(seat)])
        return {chosen.key: chosen.make_up(chance)} if isinstance(chosen, Input) else chosen

    def waits_for(self, seat: int) -> bool:
        """Whether it is up to `seat` to act. If not, it still may, but no bot or timer will."""
        return True

    def wakes_at(self) -> float | None:
        """The `step.time` at which `wake` is due, or None. Every screen counts down to it."""
        return None

    def wake(self, step: Step) -> None:
        """The time is up. Afterwards `wakes_at` must give a later one, or None."""
        raise NotImplementedError("the game needs a wake method")

    def hides_acting(self) -> bool:
        """Whether nobody may learn, for now, who is to act and who has acted."""
        return False

    def is_out(self, seat: int) -> bool:
        """Whether `seat` only watches on. It is asked for no moves, and holds nothing up."""
        return False

    def team(self, seat: int) -> Words | None:
        """The team of `seat`, as far as everyone may know it."""
        return None

    def screen(self) -> Sequence[Block] | None:
        """What a big screen shows to the whole room. With None, it is the public view."""
        return None

    def join(self, seat: int, step: Step) -> None:
        """A latecomer takes `seat`, which is new. It needs `latecomers = true` in `game.toml`."""
        raise NotImplementedError("the game needs a join method")
