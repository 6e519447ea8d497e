"""Everyone answers at once. After each question the answer is revealed, and then the leaders."""

from statistics import fmean
from typing import Literal, Self

from games.kit import (
    Banner,
    Bar,
    Bars,
    Block,
    Chance,
    Hidden,
    Image,
    Leader,
    Leaders,
    Name,
    Prompt,
    Result,
    RoomGame,
    Step,
    Text,
    Tile,
    Tiles,
    highest,
    won,
    words,
)

from .questions import QUESTIONS, Question, tally

POINTS_FOR_RIGHT = 500
POINTS_FOR_SPEED = 500
REVEAL_SECONDS = 5
LEADERS_SECONDS = 4
LEADERS = 5
TEAMS = ["Owls", "Foxes", "Bears", "Otters"]


class QuizShow(RoomGame):
    """A move is a tile's place on the screen, which says nothing of whether it is right."""

    deck: list[int]
    """The questions of this match, by their index in the sheet."""
    teams: int
    scores: list[int]
    asked: int = 0
    phase: Literal["question", "reveal", "leaders", "over"] = "question"
    until: float = 0
    tiles: list[int] = []
    """The number of the answer on each tile."""
    picks: dict[int, Hidden[int]] = {}
    """The tile of each seat that has answered."""
    stakes: dict[int, int] = {}
    """What each of those answers earns if it is right. From the reveal on, what it has earned."""
    counts: list[int] = []
    """From the reveal on, how many chose each tile."""
    gone: list[int] = []

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        deck = list(range(len(QUESTIONS)))
        if step.options["order"] == "random":
            deck = step.shuffled(deck)
        if step.options["questions"] != "all":
            deck = deck[: int(step.options["questions"])]
        game = cls(deck, int(step.options["teams"]), [0] * seats)
        game.ask(step)
        return game

    @property
    def question(self) -> Question:
        return QUESTIONS[self.deck[self.asked - 1]]

    @property
    def in_play(self) -> int:
        """How many have answered this question, or still can."""
        return len(self.scores) - sum(seat not in self.picks for seat in self.gone)

    def ask(self, step: Step) -> None:
        self.asked += 1
        self.phase, self.until = "question", step.time + self.question.seconds
        self.tiles = step.shuffled(self.question.answers)
        self.picks, self.stakes, self.counts = {}, {}, []

    def moves(self, seat: int) -> list[int]:
        if self.phase != "question" or seat in self.picks:
            return []
        return list(range(len(self.tiles)))

    def play(self, seat: int, move: int, step: Step) -> None:
        time_left = (self.until - step.time) / self.question.seconds
        self.picks[seat] = Hidden(move, [seat])
        self.stakes[seat] = POINTS_FOR_RIGHT + round(POINTS_FOR_SPEED * time_left)
        self.reveal_if_all_are_in(step)

    def reveal_if_all_are_in(self, step: Step) -> None:
        if self.phase == "question" and len(self.picks) == self.in_play:
            self.reveal(step)

    def reveal(self, step: Step) -> None:
        self.phase, self.until = "reveal", step.time + REVEAL_SECONDS
        self.counts = [0] * len(self.tiles)
        for seat, pick in self.picks.items():
            pick.reveal()
            self.counts[pick.value] += 1
            if self.tiles[pick.value] == 0:
                self.scores[seat] += self.stakes[seat]
            else:
                self.stakes[seat] = 0
        chosen = dict(zip(self.tiles, self.counts, strict=True))
        tally(step, self.deck[self.asked - 1], self.in_play, chosen)

    def wakes_at(self) -> float:
        return self.until

    def wake(self, step: Step) -> None:
        if self.phase == "question":
            self.reveal(step)
        elif self.asked == len(self.deck):
            self.phase = "over"
        elif self.phase == "reveal" and len(self.scores) > 1:
            self.phase, self.until = "leaders", step.time + LEADERS_SECONDS
        else:
            self.ask(step)

    def join(self, seat: int, step: Step) -> None:
        self.scores.append(0)

    def leave(self, seat: int, step: Step) -> None:
        self.gone.append(seat)
        self.reveal_if_all_are_in(step)

    def is_out(self, seat: int) -> bool:
        return seat in self.gone

    def team(self, seat: int) -> str | None:
        return TEAMS[seat % self.teams] if self.teams else None

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        if not self.teams:
            return highest(self.scores)
        table = self.team_table()
        best = [team.label for team in table if team.score == table[0].score]
        winners = [seat for seat in range(len(self.scores)) if self.team(seat) in best]
        return won(*winners, scores=self.scores)

    def bot(self, seat: int, chance: Chance) -> int:
        """It knows one answer in three, and guesses the others."""
        return self.tiles.index(0) if chance.below(3) == 0 else chance.choice(self.moves(seat))

    def view(self, seat: int | None) -> list[Block]:
        """Until the reveal, nobody else's answer changes it, so a crowd costs a phone little."""
        if self.phase == "question":
            return [*self.heading(), *self.picture(), self.answer_tiles(seat)]
        if self.phase == "reveal":
            verdict = self.picture() if seat is None else [self.verdict(seat)]
            return [*self.heading(), *verdict, self.answer_tiles(seat)]
        if seat is None or self.phase == "over":
            return self.leaders()
        return [self.standing(seat), *self.leaders()]

    def screen(self) -> list[Block]:
        if self.phase == "over":
            # The big screen has a podium of its own.
            return self.team_leaders()
        if self.phase != "question":
            return self.view(None)
        count = words("{done} of {all}", done=len(self.picks), all=self.in_play)
        return [*self.view(None), Bars([Bar("Answers", len(self.picks), self.in_play, count)])]

    def heading(self) -> list[Block]:
        number = words("Question {number} of {all}", number=self.asked, all=len(self.deck))
        return [Text(number, "quiet"), Prompt(self.question.question)]

    def picture(self) -> list[Block]:
        image, text = self.question.image, self.question.image_text
        return [Image(image, text or "The question's picture")] if image else []

    def answer_tiles(self, seat: int | None) -> Tiles:
        tiles = [Tile(self.question.answers[number]) for number in self.tiles]
        if seat in self.picks:
            tiles[self.picks[seat].value].chosen = True
        for place in [] if seat is None else self.moves(seat):
            tiles[place].move = place
        for tile, number, count in zip(tiles, self.tiles, self.counts, strict=False):
            tile.count, tile.verdict = count, "wrong" if number else "right"
        return Tiles(tiles)

    def verdict(self, seat: int) -> Banner:
        place = words("Place {place} of {all}", place=self.place(seat), all=len(self.scores))
        if gain := self.stakes.get(seat):
            return Banner(words("Right! +{points}", points=gain), place, "good")
        return Banner("Not this time" if seat in self.picks else "No answer", place, "bad")

    def standing(self, seat: int) -> Banner:
        points = words("{count} point", "{count} points", count=self.scores[seat])
        place = words("Place {place} of {all}", place=self.place(seat), all=len(self.scores))
        return Banner(points, place)

    def place(self, seat: int) -> int:
        return sorted(self.scores, reverse=True).index(self.scores[seat]) + 1

    def leaders(self) -> list[Block]:
        best = sorted(range(len(self.scores)), key=self.scores.__getitem__, reverse=True)[:LEADERS]
        people = [Leader(Name(seat), self.scores[seat], self.stakes.get(seat, 0)) for seat in best]
        return [*self.team_leaders(), Leaders(people, "Leaders")]

    def team_leaders(self) -> list[Block]:
        return [Leaders(self.team_table(), "Teams")] if self.teams else []

    def team_table(self) -> list[Leader]:
        """A team has its members' average, so that a smaller one is not behind."""
        members = {
            name: self.scores[at :: self.teams] for at, name in enumerate(TEAMS[: self.teams])
        }
        table = [Leader(name, round(fmean(scores))) for name, scores in members.items() if scores]
        return sorted(table, key=lambda team: -team.score)
