"""Decides each step of a match, as its players and the server's clock would."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from games.autoplay.fake_clock import FakeClock
from games.kit import Chance
from protocol.steps import CROWD, JOINS, LEAVES, WAKES, Position, StepOutcome, StepRequest

MOST_LATECOMERS = 3

Chooser = Callable[[Position, int, Chance], bytes | None]
"""Gives the move of a seat, or None to leave it to the game's bot."""


class Cue(NamedTuple):
    """What is to happen in one step."""

    seat: int | None
    """None for a wake."""
    move: bytes | None
    """None while it is left to the bot."""
    time: float


class Director:
    """One match, which follows from `setup` and `chance` alone.

    Latecomers bring it to any of `counts`. A player leaves at the step `leaves_at`. `punctual`
    players always try to beat a countdown. Nobody moves during the first `ignored` countdowns.
    """

    def __init__(
        self,
        setup: StepRequest,
        chance: Chance,
        *,
        counts: Collection[int] = (),
        leaves_at: int | None = None,
        punctual: bool = False,
        ignored: int = 0,
    ) -> None:
        self.seats = setup.seats
        self.cues: list[Cue] = []
        """The steps so far, and the one that is being taken."""
        self.ended = False
        self._setup = setup
        self._chance = chance
        self._counts = counts
        self._leaves_at = leaves_at
        self._gone: int | None = None
        # Draws of their own, so that they change nothing for a game that has no use for them.
        self._arrivals = Chance(b"arrivals" + setup.seed)
        self._clock = FakeClock(Chance(b"clock" + setup.seed), punctual=punctual, ignored=ignored)

    def play(
        self, take: Callable[[StepRequest], StepOutcome], choose: Chooser, max_moves: int
    ) -> Iterator[tuple[StepRequest, StepOutcome]]:
        """Each step, from the set-up. After a refused one, the bot moves in its place."""
        request = self._with_viewers(self._setup)
        while True:
            yield request, (outcome := take(request))
            if outcome.objection:
                request = replace(request, move=None)
                self.cues[-1] = self.cues[-1]._replace(move=None)
                continue
            if self.cues:
                self.cues[-1] = self.cues[-1]._replace(move=outcome.move)
            position = outcome.position
            # The server abandons a match that waits for someone who has left.
            self.ended = bool(position.result) or self._gone in position.acting
            stuck = not position.acting and position.wakes_at is None
            if self.ended or stuck or len(self.cues) >= move_limit(max_moves, self.seats):
                return
            request = replace(self.next(position.acting, position.wakes_at), state=position.state)
            if request.move is None and request.seat is not None:
                request = replace(request, move=choose(position, request.seat, self._chance))
                self.cues[-1] = self.cues[-1]._replace(move=request.move)

    def next(self, acting: Sequence[int], wakes_at: float | None) -> StepRequest:
        """The next step, without its state. Any move is left to the bot."""
        number = len(self.cues) + 1
        seat: int | None
        if self._clock.runs_out(len(acting), wakes_at):
            seat, move = None, WAKES
        elif self._gone is None and self._leaves_at and number >= self._leaves_at:
            seat = self._gone = self._chance.below(self.seats)
            move = LEAVES
        else:
            seat, move = self._chance.choice(acting), None
        if move != LEAVES and self._somebody_arrives():
            seat, move = self.seats, JOINS
            self.seats += 1
        self.cues.append(cue := Cue(seat, move, self._clock.time))
        request = StepRequest(self.seats, self._setup.seed, number, cue.time, b"", seat, move)
        return self._with_viewers(request)

    def _somebody_arrives(self) -> bool:
        has_room = self.seats + 1 in self._counts
        expected = has_room and self.seats < self._setup.seats + MOST_LATECOMERS
        return expected and not self._arrivals.below(2 * min(self.seats, CROWD) + 2)

    def _with_viewers(self, request: StepRequest) -> StepRequest:
        """In a crowd, ask only for the views of the mover, of the two ends, and of one more."""
        if request.seats <= CROWD:
            return request
        seats = {0, request.seat or 0, request.number % request.seats, request.seats - 1}
        return replace(request, only_views=tuple(sorted(seats)))


def drawn_seats(request: StepRequest) -> Sequence[int]:
    """The seats whose views a step draws."""
    return range(request.seats) if request.only_views is None else request.only_views


def move_limit(max_moves: int, seats: int) -> int:
    """A crowd needs more moves to get as far."""
    return max_moves * ceil(seats / CROWD)


def by_bot(position: Position, seat: int, chance: Chance) -> None:
    """The `Chooser` that leaves every move to the game's bot."""
