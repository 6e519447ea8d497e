"""Tiny games, each a sound one with a few lines changed."""

from textwrap import dedent, indent

from games.checks import trials

SOUND = """\
import os, random, sys, time
from dataclasses import dataclass
from typing import Literal

from games.kit import *

CONSTANT = [1, 2, 3]


@dataclass(frozen=True)
class Place:
    x: int
    y: int


@dataclass
class Player:
    name: str
    hand: Hidden[list[int]]


class Toy(Game):
    seats: int = 0
    made: int = 0

    @classmethod
    def setup(cls, seats, step):
        game = cls(seats)
        game.deal(step)
        return game

    def deal(self, step):
        pass

    def moves(self, seat):
        return ["a", "b"] if seat == self.made % self.seats else []

    def play(self, seat, move, step):
        self.made += 1
        self.then(seat, move, step)

    def then(self, seat, move, step):
        pass

    def view(self, seat):
        return [*self.shown(seat), Choices([Choice(move, move) for move in "abc"])]

    def shown(self, seat):
        return []

    def result(self):
        return ended() if self.made == 4 else None

"""


def write_toy(folder, *changes, players=(2,), base="Game", manifest=""):
    """Each change is more of the class's body, so a method in it replaces the sound one."""
    folder.mkdir(exist_ok=True)
    (folder / "game.toml").write_text(f'title = "Toy"\nplayers = {list(players)}\n{manifest}')
    body = "\n".join(indent(dedent(change), "    ") for change in changes)
    (folder / "game.py").write_text(f"{SOUND.replace('Toy(Game)', f'Toy({base})')}{body}\n")
    return folder


def marked_place(folder):
    """The place of the line that ends in `# here`."""
    lines = (folder / "game.py").read_text().splitlines()
    return next(f"game.py:{n}" for n, line in enumerate(lines, 1) if line.endswith("# here"))


def first_problem(folder, seats=2, **limits):
    plan = trials.CheckPlan(folder, [seats], range(1, trials.MATCHES + 1), **limits)
    return next((trial.problem for trial in trials.run(plan) if trial.problem), None)
