"""What a rehearsal asks for, what it found, and the verdict."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

SLOW_SECONDS = 0.5
"""One move in a hundred may take longer than this."""

ENOUGH = 0.9
"""The share of the moves asked for that must be made."""

BUSY = 0.9
"""Past this share of a core, the bots themselves are what is measured."""


class LoadPlan(NamedTuple):
    players: int
    seats: int
    seconds: float
    rate: float


@dataclass
class LoadResults:
    seats: list[float] = field(default_factory=list)
    """How long each guest waited to see their group."""
    moves: list[float] = field(default_factory=list)
    """How long each mover waited to see their move."""
    finished: set[str] = field(default_factory=set)
    errors: Counter[str] = field(default_factory=Counter)
    clocked: bool = False
    """The game has a clock of its own, which may leave the bots fewer moves than were asked for."""
    seating_seconds: float = 0
    playing_seconds: float = 0
    own_cpu_seconds: float = 0

    def lines(self) -> list[str]:
        return [
            _line("Seats", self.seats, self.seating_seconds),
            _line("Moves", self.moves, self.playing_seconds),
            f"Matches finished: {len(self.finished):,}",
            f"Errors: {self.errors.total():,}",
            *(f"  {count:,} × {cause}" for cause, count in self.errors.most_common()),
        ]

    def shortfall(self, plan: LoadPlan) -> str | None:
        """Why the server did not hold the event, if it did not."""
        if self.errors:
            return "there were errors"
        expected = 0 if self.clocked else int(ENOUGH * plan.rate * self.playing_seconds)
        if len(self.moves) < max(1, expected):
            return "it made too few moves"
        if percentile(self.moves, 99) > SLOW_SECONDS:
            return f"more than 1 move in 100 took over {SLOW_SECONDS * 1000:.0f} ms"
        return None

    def verdict(self, plan: LoadPlan) -> str:
        event = f"{plan.players:,} players making {plan.rate:g} moves a second"
        if self.clocked:
            event += " whenever the game's clock lets them"
        shortfall = self.shortfall(plan)
        if not shortfall:
            return f"The server holds {event}."
        if self.own_cpu_seconds > BUSY * self.playing_seconds > 0:
            return "No verdict: this computer was too busy to run the bots. Use a faster one."
        return f"The server did not hold {event}: {shortfall}."


def percentile(values: list[float], rank: int) -> float:
    return sorted(values)[ceil(len(values) * rank / 100) - 1]


def _line(name: str, waits: list[float], seconds: float) -> str:
    if not (waits and seconds):
        return f"{name}: {len(waits):,}"
    ranks = ", ".join(f"p{rank} {percentile(waits, rank) * 1000:,.1f} ms" for rank in (50, 95, 99))
    return f"{name}: {len(waits):,}, at {len(waits) / seconds:,.1f} a second. Wait: {ranks}"
