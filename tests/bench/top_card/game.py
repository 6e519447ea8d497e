"""Play a card from a hidden hand and draw another. `peers/rules.js` is the same game."""

from typing import Self

from games import kit

HAND = 5
RANKS = 13
STOP = 0
"""The move that ends the match, so that a scenario chooses its length."""


class TopCard(kit.Game):
    hands: list[kit.Hidden[list[int]]]
    scores: list[int]
    top: int = 1
    played: int = 0
    stopped: bool = False

    @classmethod
    def setup(cls, seats: int, step: kit.Step) -> Self:
        hands = [
            kit.Hidden([step.roll(RANKS) for _ in range(HAND)], seats=[seat])
            for seat in range(seats)
        ]
        return cls(hands, [0] * seats)

    def moves(self, seat: int) -> list[int]:
        if seat != self.played % len(self.hands):
            return []
        return [*dict.fromkeys(self.hands[seat].value), STOP]

    def play(self, seat: int, move: int, step: kit.Step) -> None:
        self.played += 1
        if move == STOP:
            self.stopped = True
            return
        hand = self.hands[seat].value
        hand[hand.index(move)] = step.roll(RANKS)
        self.scores[seat] += move > self.top
        self.top = move

    def result(self) -> kit.Result | None:
        return kit.ended() if self.stopped else None

    def view(self, seat: int | None) -> list[kit.Block]:
        scores = [kit.Counter(kit.Name(other), score) for other, score in enumerate(self.scores)]
        blocks: list[kit.Block] = [
            kit.Counters([kit.Counter("Played", self.played), *scores]),
            kit.Cards([kit.Card(self.top)]),
        ]
        if seat is not None:
            cards = [kit.Card(rank, move=rank) for rank in self.hands[seat].value]
            blocks += [kit.Cards(cards, layout="hand"), kit.Choices([kit.Choice("Stop", STOP)])]
        return blocks
