"""Small games that use what `RoomGame` adds."""

import inspect

from msgspec import field

from games.kit import NumberInput, RoomGame, Text, TextInput, Typed, ended, words
from rooms.catalog import publishing
from rooms.events import organizer_actions
from tests.support.game_repos import write_game


class Riddle(RoomGame):
    """Two riddles of 20 seconds each. Everyone guesses, bets or passes, and the quick score."""

    scores: list[int]
    guesses: list[Typed] = field(default_factory=list)
    done: list[int] = field(default_factory=list)
    riddle: int = 0
    began: float = 0

    @classmethod
    def setup(cls, seats, step):
        return cls([0] * seats)

    def join(self, seat, step):
        self.scores.append(0)

    def moves(self, seat):
        return [] if seat in self.done else ["pass"]

    def inputs(self, seat):
        return [] if seat in self.done else [TextInput("guess", 20), NumberInput("bet", 1, 9)]

    def refuse(self, seat, move):
        if "guess" in move and move["guess"].reads_as("an echo"):
            return words("{word} is the real answer.", word=move["guess"])
        return None

    def play(self, seat, move, step):
        self.done.append(seat)
        self.scores[seat] += round(self.began + 20 - step.time)
        if "guess" in move:
            self.guesses.append(move["guess"])
            step.announce(words("Somebody guessed {guess}.", guess=move["guess"]))
        if len(self.done) == len(self.scores):
            self.wake(step)

    def wakes_at(self):
        return self.began + 20

    def wake(self, step):
        self.riddle, self.done, self.began = self.riddle + 1, [], step.time

    def view(self, seat):
        own = [] if seat is None else [Text(f"score {self.scores[seat]}")]
        return [*map(Text, self.guesses), Text(f"riddle {self.riddle}"), *own]

    def screen(self):
        return [Text(f"{len(self.done)} have answered")]

    def result(self):
        return ended(scores=self.scores) if self.riddle == 2 else None


class Prowl(RoomGame):
    """For 30 seconds the prowler can mark seats, unseen. At dawn those are out."""

    prowler: int
    seats: int
    marked: list[int] = field(default_factory=list)
    night: bool = True

    @classmethod
    def setup(cls, seats, step):
        return cls(int(step.options.get("prowler", 0)), seats)

    def moves(self, seat):
        if not self.night:
            return ["talk"]
        return [at for at in range(self.seats) if at not in self.marked] * (seat == self.prowler)

    def play(self, seat, move, step):
        if self.night:
            self.marked.append(move)
            step.announce("You have left a mark.", to=[seat])

    def hides_acting(self):
        return self.night

    def wakes_at(self):
        return 30 if self.night else None

    def wake(self, step):
        self.night = False
        step.announce("Day breaks.")

    def is_out(self, seat):
        return not self.night and seat in self.marked

    def team(self, seat):
        return None if self.night else "Village"

    def view(self, seat):
        return [Text(f"marks {len(self.marked)}" if seat == self.prowler else "zzz")]

    def result(self):
        return None


def begun(world, rules, size, settings=None, **flags):
    """The players, the event and the group of a match that has just begun."""
    world.publish("room", tuple(range(1, 201)), rules, to=publishing.CHANNELS, **flags)
    event = world.open_event(game="room", seats=200, start="organizer", **settings or {})
    people, group = world.crowd(event, size)
    world.organize(event, organizer_actions.start_all)
    return people, event, world.fresh(group)


def write_room_game(folder, rules, players="{ from = 1, to = 200 }"):
    """One of these games as a folder, which takes latecomers if it has a `join`."""
    imports = "from msgspec import field\nfrom games.kit import *\n"
    manifest = f'title = "{rules.__name__}"\nplayers = {players}\n'
    manifest += "latecomers = true\n" * ("join" in vars(rules))
    return write_game(
        folder, {"game.toml": manifest, "game.py": imports + inspect.getsource(rules)}
    )
