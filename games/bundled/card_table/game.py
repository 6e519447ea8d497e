"""A table for any card game, whose rules the players apply themselves."""

from typing import Self

from games.kit import (
    Block,
    Card,
    Cards,
    Chance,
    Choice,
    Choices,
    Game,
    Hidden,
    Name,
    Result,
    Step,
    ended,
    words,
)

from .box import ROWS, SETUP, face, written


class CardTable(Game):
    deck: Hidden[list[int]]
    hands: list[Hidden[list[int]]]
    played: list[int]
    done: list[int]

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        deck = step.shuffled(card for card, row in enumerate(ROWS) for _ in range(row.count))
        dealt = min(len(deck), SETUP.hand * seats)
        hands = [Hidden(deck[seat:dealt:seats], [seat]) for seat in range(seats)]
        return cls(Hidden(deck[dealt:]), hands, [], [])

    def moves(self, seat: int) -> list[int | str]:
        if seat in self.done:
            return []
        return [*range(len(self.hands[seat].value)), *["draw"] * bool(self.deck.value), "end"]

    def play(self, seat: int, move: int | str, step: Step) -> None:
        hand = self.hands[seat].value
        if isinstance(move, int):
            self.played.append(hand.pop(move))
            name = ROWS[self.played[-1]].name
            step.tally("Cards", name[:100], "Played", seat=seat)
            step.announce(words("{name} played {cards}.", name=Name(seat), cards=written(name)))
        elif move == "draw":
            hand.append(self.deck.value.pop())
            step.tally("Cards", ROWS[hand[-1]].name[:100], "Drawn", seat=seat)
        else:
            self.done.append(seat)

    def bot(self, seat: int, chance: Chance) -> int | str:
        return self.moves(seat)[0]

    def view(self, seat: int | None) -> list[Block]:
        deck = Cards([Card(move="draw") for _ in self.deck.value], layout="pile")
        table = Cards([face(card) for card in self.played[-8:]])
        if seat is None:
            return [deck, table]
        hand = [face(card) for card in self.hands[seat].value]
        for index, card in enumerate(hand):
            card.move = index
        return [deck, table, Cards(hand, layout="hand"), Choices([Choice("End the game", "end")])]

    def result(self) -> Result | None:
        return ended() if len(self.done) == len(self.hands) else None
