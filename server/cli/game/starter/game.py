"""Everyone picks a number in secret. The highest that nobody else picked scores."""

from typing import Self

from games import kit

NUMBERS = [1, 2, 3, 4, 5]
ROUNDS = 5


class MyGame(kit.Game):
    # These fields are the whole state. Seats are numbered from 0.
    scores: list[int]
    picks: dict[int, kit.Hidden[int]]
    round: int = 1

    @classmethod
    def setup(cls, seats: int, step: kit.Step) -> Self:
        step.announce("The highest number that nobody else picks scores.")
        return cls(scores=[0] * seats, picks={})

    def moves(self, seat: int) -> list[int]:
        return [] if seat in self.picks else NUMBERS

    def play(self, seat: int, move: int, step: kit.Step) -> None:
        self.picks[seat] = kit.Hidden(move, seats=[seat])
        if len(self.picks) == len(self.scores):
            self.score(step)
            self.picks = {}
            self.round += 1

    def score(self, step: kit.Step) -> None:
        picks = [self.picks[seat].value for seat in range(len(self.scores))]
        text = kit.words("Nobody scores.")
        if best := max((pick for pick in picks if picks.count(pick) == 1), default=0):
            self.scores[picks.index(best)] += best
            text = kit.words("{name} scores {best}.", name=kit.Name(picks.index(best)), best=best)
        shown = [kit.Cards([kit.Card(pick)], kit.Name(seat)) for seat, pick in enumerate(picks)]
        step.announce(text, kit.Row(shown, compact=True))

    def result(self) -> kit.Result | None:
        if self.round <= ROUNDS:
            return None
        best = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
        return kit.drawn() if len(best) == len(self.scores) else kit.won(*best)

    def view(self, seat: int | None) -> list[kit.Block]:
        scores = [kit.Counter(kit.Name(other), score) for other, score in enumerate(self.scores)]
        if self.result():
            return [kit.Counters(scores)]
        title = kit.words("Round {round} of {rounds}", round=self.round, rounds=ROUNDS)
        blocks: list[kit.Block] = [kit.Text(title, "title"), kit.Counters(scores)]
        if seat in self.picks:
            blocks.append(kit.Cards([kit.Card(self.picks[seat].value)], "Your pick"))
        elif seat is not None:
            cards = [kit.Card(number, move=number) for number in NUMBERS]
            blocks.append(kit.Cards(cards, "Pick a number", "hand"))
        return blocks
