"""A match that is a seed and some moves, so that it can be wound back and played again."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from math import inf
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import Cue
from games.checks.problems import Problem
from games.checks.trials import match_seed
from protocol.errors import Refusal
from protocol.options import Option, Options, fitted
from protocol.steps import CROWD, JOINS, LEAVES, LOOKS, WAKES, Position, StepOutcome, StepRequest
from rooms.play import legality
from server.workspace.game_clock import GameClock, between

MOST_PHONES = 8
FEW_PHONES = 4
"""A match with more seats than the window has room for gets so many, and bots in the others."""

BOT_MOVES_IN_A_CROWD = 25
"""At once, so that a room has answered within a few seconds."""

TICK_SECONDS = 0.4
"""How fast bots play."""


class GameOutline(NamedTuple):
    """What a match must know of its game, besides the steps."""

    counts: Sequence[int]
    options: dict[str, Option]
    latecomers: bool
    in_person: bool


class ScriptedMatch(ABC):
    """Its methods take one caller at a time. A subclass says where the game's code runs."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.game: GameOutline | None = None
        """None while it does not load."""
        self.seats = 0
        """Those that it begins with."""
        self.seed = _new_seed()
        self.options: Options = {}
        """Those that were asked for. The others have their defaults."""
        self.script: list[Cue] = []
        """The moves that were asked for. Those that fail are kept, since a save may mend them."""
        self.outcomes: list[StepOutcome] = []
        """Of the set-up, and of the script as far as it could be played."""
        self.bots: set[int] = set()
        self.clock = GameClock(now)
        self.problem: Problem | None = None
        self._chosen_phones: list[int] = []

    @property
    def position(self) -> Position | None:
        return self.outcomes[-1].position if self.outcomes else None

    @property
    def played(self) -> int:
        return max(0, len(self.outcomes) - 1)

    @property
    def size(self) -> int:
        """The seats, with those of latecomers."""
        return len(self.position.moves) if self.position else self.seats

    @property
    def admits_latecomer(self) -> bool:
        game, position = self.game, self.position
        if not game or not position or position.result:
            return False
        return game.latecomers and self.size + 1 in game.counts

    @property
    def phones(self) -> list[int]:
        """The seat on each phone."""
        if self.size <= MOST_PHONES:
            return [*range(self.size)]
        chosen = self._chosen_phones
        return chosen if chosen and max(chosen) < self.size else [*range(FEW_PHONES)]

    @property
    def has_screen(self) -> bool:
        return any(each.position.screen for each in self.outcomes)

    def time_of(self, step: int) -> float:
        return self.script[step - 1].time if step else 0

    def set_seats(self, seats: int) -> None:
        if seats > MOST_PHONES and seats != self.seats:
            self.bots.update(range(FEW_PHONES, seats))
        self.seats = seats
        self.bots &= set(range(seats))

    def show_seat(self, seat: int, phone: int) -> None:
        """Put a seat of a large match on a phone. If it has one already, the two change places."""
        phones = self.phones
        if self.size > MOST_PHONES and seat < self.size and phone < len(phones):
            self._chosen_phones = [phones[phone] if each == seat else each for each in phones]
            self._chosen_phones[phone] = seat

    async def deal(self, seats: int) -> None:
        if self.game and seats in self.game.counts:
            self.set_seats(seats)
            self.seed, self.script = _new_seed(), []
            await self._replay()

    async def move(self, seat: int | None, move: bytes | None) -> None:
        """Play a move, or with None the bot's choice, or what stands in the place of a move.

        One that is no longer legal is ignored. Raises a `Refusal` if the game objects to a value.
        """
        if self.game and self._is_legal(seat, move):
            async with self._stepping():
                await self._extend(Cue(seat, move, self.clock.time))

    async def tick(self) -> bool:
        """Wake the game if its time is up, or else let bots move. Returns whether anything did."""
        # After a replay that stopped short, a step would throw away the rest of the script.
        if not self.position or self.problem or self.played < len(self.script):
            return False
        only_bots_to_wait_for = self.bots.issuperset(range(self.size)) and not self.position.acting
        if self.clock.left == 0 or (self.clock.left and only_bots_to_wait_for):
            await self.move(None, WAKES)
            return True
        if not self._due_bots():
            return False
        async with self._stepping():
            for _ in range(BOT_MOVES_IN_A_CROWD if self.size > CROWD else 1):
                if due := self._due_bots():
                    await self._extend(Cue(min(due), None, self.clock.time))
        return True

    async def rewind(self, moves: int) -> None:
        if self.game and self.outcomes:
            del self.script[moves:], self.outcomes[moves + 1 :]
            self._wind_clock()
            await self._catch_up()

    async def undo(self) -> None:
        """Go back to before a person's last move, since a bot would only make its own again."""
        if self.played < len(self.script):
            return await self.rewind(self.played)
        bots = {*self.bots, None} if self.bots.issuperset(range(self.size)) else self.bots
        own = [index for index, cue in enumerate(self.script) if cue.seat not in bots]
        if not own:
            self.bots = set()
        return await self.rewind(own[-1] if own else max(0, self.played - 1))

    @abstractmethod
    async def _step(self, request: StepRequest) -> StepOutcome:
        """Have the game take a step. Raises `Problem`."""

    def _due_bots(self) -> set[int]:
        return self.bots.intersection(self.position.acting if self.position else ())

    async def _replay(self) -> None:
        self.outcomes = []
        await self._catch_up()

    async def _catch_up(self) -> None:
        async with self._stepping():
            if not self.outcomes:
                options = fitted(self.game.options if self.game else {}, self.options)
                setup = StepRequest(self.seats, match_seed(self.seed), 0, 0, options=options)
                self._keep(await self._step(setup), None)
            for cue in self.script[self.played :]:
                if not self._is_legal(cue.seat, cue.move):
                    break
                outcome, cue = await self._take(cue)
                if outcome.objection:
                    break
                self._keep(outcome, cue)

    async def _extend(self, cue: Cue) -> None:
        """Take a new step, in the place of any that could not be played again."""
        rest, self.script = self.script[self.played :], [*self.script[: self.played], cue]
        outcome, cue = await self._take(cue)
        if outcome.objection:
            self.script[-1:] = rest
        legality.require_accepted(outcome)
        self._keep(outcome, cue)

    @asynccontextmanager
    async def _stepping(self) -> AsyncIterator[None]:
        """Note what goes wrong in some steps. A crowd's views are drawn only after the last."""
        self.problem = None
        try:
            yield
        except Problem as problem:
            self.problem = problem
        if self.position and self.size > CROWD:
            await self._redraw()

    async def _redraw(self) -> None:
        try:
            looked, _ = await self._take(Cue(None, LOOKS, 0))
            self.outcomes[-1] = replace(self.outcomes[-1], position=looked.position)
        except Problem as problem:
            self.problem = self.problem or problem

    async def _take(self, cue: Cue) -> tuple[StepOutcome, Cue]:
        """The next step, and its cue as it was played: a save may have changed the countdown."""
        assert self.position
        seat, move, time = cue
        wakes_at = self.position.wakes_at
        time = between(inf if move == WAKES else time, self.time_of(self.played), wakes_at)
        seats, seed = self.size + (move == JOINS), match_seed(self.seed)
        request = StepRequest(seats, seed, self.played + 1, time, self.position.state, seat, move)
        if seats > CROWD and move != LOOKS:
            request = replace(request, only_views=())
        outcome = await self._step(request)
        return outcome, Cue(seat, outcome.move, time)

    def _keep(self, outcome: StepOutcome, cue: Cue | None) -> None:
        self.outcomes.append(outcome)
        if cue:
            self.script[self.played - 1] = cue
        self._wind_clock()

    def _wind_clock(self) -> None:
        self.clock.reset(self.time_of(self.played), self.outcomes[-1].position.wakes_at)

    def _is_legal(self, seat: int | None, move: bytes | None) -> bool:
        position = self.position
        if not position or position.result:
            return False
        if move == WAKES:
            return position.wakes_at is not None
        if move == JOINS:
            return self.admits_latecomer and seat == self.size
        if move == LEAVES:
            return seat in range(self.size)
        if seat is None or seat not in position.may_act:
            return False
        try:
            return not move or bool(legality.legal_move(position, seat, msgpack.decode(move)))
        except Refusal:
            return False


def _new_seed() -> int:
    return secrets.randbelow(10**6)
