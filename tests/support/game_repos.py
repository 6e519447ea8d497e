"""A real git repository that holds a small game."""

import os
import subprocess
from pathlib import Path

GAME = '''\
"""Seats take turns, until one of them chooses to win."""

from games.kit import Choice, Choices, Game, Text, won

EDITION = "First edition"


class Relay(Game):
    seats: int
    to_move: int = 0
    winner: int | None = None

    @classmethod
    def setup(cls, seats, step):
        return cls(seats)

    def moves(self, seat):
        return ["pass", "win"] if seat == self.to_move else []

    def play(self, seat, move, step):
        self.winner = seat if move == "win" else None
        self.to_move = (seat + 1) % self.seats

    def view(self, seat):
        choices = [Choice(label=move.title(), move=move) for move in self.moves(seat)]
        return [Text(EDITION), Choices(choices)]

    def result(self):
        return None if self.winner is None else won(self.winner)
'''

FILES = {
    "game.toml": 'title = "Relay"\nplayers = [2, 3, 4]\n',
    "game.py": GAME,
    "rules.md": "Pass, or win.\n",
}


def write_game(folder, files=None):
    """The small game in a plain folder, with these files added, replaced or (by None) left out."""
    folder = Path(folder)
    for name, content in (FILES | (files or {})).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


class GameRepo:
    """`tableside game add` names the game after the last part of `path`."""

    def __init__(self, path, files=None):
        self.path = write_game(path, files)
        self.url = self.path.as_uri()
        self.git("init", "--initial-branch=main")
        self.commit("Write the game")

    def git(self, *arguments):
        # Neither the user's own settings nor a repository that the tests run in may count.
        settings = {name: v for name, v in os.environ.items() if not name.startswith("GIT_")}
        settings |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        author = ["-c", "user.name=Designer", "-c", "user.email=designer@example.org"]
        return subprocess.check_output(
            ["git", *author, *arguments], cwd=self.path, env=settings, encoding="utf-8"
        ).strip()

    def commit(self, subject):
        """Commit the folder as it is. Returns the note that its version will have."""
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", subject)
        return self.git("log", "-1", "--format=%h %s")

    def change(self, subject, file, old, new):
        """Commit the replacement of some text in a file."""
        text = (self.path / file).read_text("utf-8")
        assert old in text
        (self.path / file).write_text(text.replace(old, new), "utf-8")
        return self.commit(subject)

    def set_players(self, *counts):
        (self.path / "game.toml").write_text(f'title = "Relay"\nplayers = {list(counts)}\n')
        return self.commit("Change the player counts")
