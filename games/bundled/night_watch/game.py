"""Smugglers carry someone off each night, and each day the island votes someone onto the ferry."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self, TypeVar

from games.kit import Block, Chance, Hidden, Move, Name, Result, RoomGame, Step, Words, won, words

from . import bots, views
from .roles import PARTS, SIDES, Role, Side, cast

T = TypeVar("T")
Phase = Literal["night", "dawn", "talk", "vote", "ferry", "verdict"]
Vote = int | Literal["nobody"]

NIGHT_SECONDS = 40
FIRST_NIGHT_SECONDS = 60
"""People have a role to read first."""
VOTE_SECONDS = 30
SUSPENSE_SECONDS = 3
VERDICT_SECONDS = 8


class NightWatch(RoomGame):
    roles: list[Hidden[Role]]
    sightings: list[Hidden[list[tuple[int, bool]]]]
    """For each seat, whom its beam has shown, and whether as a smuggler. Only a keeper has any."""
    hunches: Hidden[list[int]]
    """How often each plain islander has suspected a smuggler."""
    trust: list[int]
    """How each seat's open votes have turned out. Bots go by it."""
    talk_seconds: int
    day: int = 0
    phase: Phase = "night"
    ends_at: float = 0
    picks: dict[int, Hidden[int]] = {}
    """Whom each seat has tapped tonight."""
    ready: list[int] = []
    votes: dict[int, Vote] = {}
    tied: list[int] = []
    """Those between whom a second vote decides."""
    leaving: int | None = None
    """Whom the last night or vote has put out."""
    foiled: bool = False
    """The watchman saved someone last night, and so sleeps through the next."""
    out: dict[int, Side] = {}
    winner: Side | None = None

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        dealt = cls.deal(seats, step)
        gang = [seat for seat, role in enumerate(dealt) if PARTS[role].side == "gang"]
        game = cls(
            roles=[Hidden(role, gang if at in gang else [at]) for at, role in enumerate(dealt)],
            sightings=[Hidden([], [seat]) for seat in range(seats)],
            hunches=Hidden([0] * seats),
            trust=[0] * seats,
            talk_seconds=int(step.options["talk"]),
        )
        game.fall_asleep(step)
        return game

    @classmethod
    def deal(cls, seats: int, step: Step) -> list[Role]:
        return step.shuffled(cast(seats))

    def moves(self, seat: int) -> list[Move]:
        # At night every role has the same moves, so neither a screen nor an early dawn tells any.
        others = [other for other in self.left() if other != seat]
        match self.phase:
            case "night" if seat not in self.picks:
                return [*others]
            case "vote" if seat not in self.votes:
                return [*(at for at in others if at in (self.tied or others)), "nobody"]
            case "talk" | "verdict" if seat not in self.ready:
                return ["ready"]
        return []

    def play(self, seat: int, move: Move, step: Step) -> None:
        if self.phase == "night":
            self.picks[seat] = Hidden(move, [at for at in self.circle(seat) if at not in self.out])
        elif self.phase == "vote":
            self.votes[seat] = move
        else:
            self.ready.append(seat)
        if not any(map(self.moves, self.left())):
            self.wake(step)

    def wakes_at(self) -> float:
        return self.ends_at

    def wake(self, step: Step) -> None:
        match self.phase:
            case "night":
                self.begin("dawn", SUSPENSE_SECONDS, step)
            case "dawn":
                self.start_day(step)
            case "talk":
                self.begin("vote", VOTE_SECONDS, step)
            case "vote":
                self.count_votes(step)
            case "ferry":
                self.unmask(step)
            case "verdict":
                self.fall_asleep(step)

    def begin(self, phase: Phase, seconds: int, step: Step) -> None:
        self.phase, self.ends_at, self.ready = phase, step.time + seconds, []

    def fall_asleep(self, step: Step) -> None:
        self.day, self.votes, self.tied, self.leaving = self.day + 1, {}, [], None
        self.begin("night", FIRST_NIGHT_SECONDS if self.day == 1 else NIGHT_SECONDS, step)

    def start_day(self, step: Step) -> None:
        self.raid(step)
        for keeper, seen in self.picked_by("keeper").items():
            self.sightings[keeper].value.append((seen, self.roles[seen].value == "smuggler"))
        for islander, suspect in self.picked_by("islander").items():
            self.hunches.value[islander] += self.side(suspect) == "gang"
        self.picks = {}
        self.begin("talk", self.talk_seconds, step)

    # meant: everyone learns who has vanished, or that nobody has
    def raid(self, step: Step) -> None:
        target = self.target(step)
        self.foiled = not self.foiled and target in self.picked_by("watchman").values()
        step.tally("Nights", self.day, "Foiled" if self.foiled else "Carried off")
        if self.foiled:
            step.announce(words("Night {day}: the watchman drove the smugglers off.", day=self.day))
        else:
            self.leaving = target
            step.announce(words("Night {day}: {name} vanished.", day=self.day, name=Name(target)))
            self.put_out(target)

    def target(self, chance: Chance) -> int:
        """If the gang names no islander, chance does: a quiet night would give the idle away."""
        prey = [seat for seat in self.left() if self.side(seat) == "island"]
        named = [seat for seat in self.picked_by("smuggler", "captain").values() if seat in prey]
        return chance.choice(most_named(named) or prey)

    def count_votes(self, step: Step) -> None:
        top = most_named(self.votes.values())
        accused = sorted(seat for seat in top if seat != "nobody")
        if len(accused) > 1 and not self.tied:
            self.tied, self.votes = accused, {}
            step.tally("Days", self.day, "Tied")
            self.begin("vote", VOTE_SECONDS, step)
        elif len(accused) == len(top) == 1:
            self.leaving = accused[0]
            self.begin("ferry", SUSPENSE_SECONDS, step)
        else:
            self.leaving = None
            step.tally("Days", self.day, "Nobody sent away")
            step.announce(words("Day {day}: the ferry left empty.", day=self.day))
            self.begin("verdict", VERDICT_SECONDS, step)

    # meant: everyone learns the side of whoever is sent away, though not their role
    def unmask(self, step: Step) -> None:
        assert self.leaving is not None
        self.put_out(self.leaving)
        caught = self.out[self.leaving] == "gang"
        for voter, vote in self.votes.items():
            if vote == self.leaving:
                self.trust[voter] += 2 if caught else -1
        step.tally("Days", self.day, "Smuggler caught" if caught else "Innocent sent away")
        news = words(
            "Day {day}: {name} was sent away, and was a smuggler."
            if caught
            else "Day {day}: {name} was sent away, and was innocent.",
            day=self.day,
            name=Name(self.leaving),
        )
        step.announce(news)
        self.begin("verdict", VERDICT_SECONDS, step)

    def put_out(self, seat: int) -> None:
        self.out[seat] = self.side(seat)
        gang = sum(self.side(other) == "gang" for other in self.left())
        if gang == 0 or 2 * gang >= len(self.left()):
            self.winner = "gang" if gang else "island"
            self.hunches.reveal()
            for role in self.roles:
                role.reveal()

    def result(self) -> Result | None:
        if not self.winner:
            return None
        winners = [seat for seat in self.seats() if self.side(seat) == self.winner]
        return won(*winners, roles=[PARTS[role.value].name for role in self.roles])

    def hides_acting(self) -> bool:
        return self.phase == "night"

    def is_out(self, seat: int) -> bool:
        return seat in self.out

    def team(self, seat: int) -> Words | None:
        if self.winner:
            return SIDES[self.side(seat)]
        return SIDES[self.out[seat]] if seat in self.out else None

    def view(self, seat: int | None) -> list[Block]:
        return views.phone(self, seat)

    def screen(self) -> list[Block]:
        return views.screen(self)

    def bot(self, seat: int, chance: Chance) -> Move:
        if self.phase == "night":
            return bots.pick(self, seat, chance)
        return bots.vote(self, seat, chance) if self.phase == "vote" else "ready"

    def seats(self) -> range:
        return range(len(self.roles))

    def left(self) -> list[int]:
        return [seat for seat in self.seats() if seat not in self.out]

    def side(self, seat: int) -> Side:
        return PARTS[self.roles[seat].value].side

    def circle(self, seat: int) -> list[int]:
        """Those who know the role of `seat`: the whole gang, or that seat alone."""
        return self.roles[seat].seats

    def picked_by(self, *roles: Role) -> dict[int, int]:
        """Tonight's picks by those who have one of these roles, and are still on the island."""
        pickers = [seat for seat in self.left() if self.roles[seat].value in roles]
        return {seat: self.picks[seat].value for seat in pickers if seat in self.picks}


def most_named(names: Iterable[T]) -> list[T]:
    counts = Counter(names)
    return [name for name, count in counts.items() if count == max(counts.values())]
