"""A table for any card game, whose rules the players apply themselves."""

from typing import Self

from games.kit import (
    Block,
    Chance,
    Input,
    Move,
    Name,
    NumberInput,
    PicksInput,
    Result,
    Step,
    ended,
    won,
    words,
)

from . import bots, lines, menus, scoring
from .box import ROWS, SETUP, card_name, written
from .handling import Handling
from .state import MOST_POINTS, State, Undo
from .table import Table
from .views import View


class CardTable(State):
    """Everyone can always act. The match waits only for whoever has the marker, or has to agree."""

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        counters = [[each.start] * (1 if each.shared else seats) for each in SETUP.counters]
        game = cls(Table.laid_out(seats, step), counters, [None] * seats, [None] * seats)
        # So that the report also lists the cards that nobody ever drew.
        for card in range(len(ROWS)):
            step.tally("Cards", card_name(card), "Drawn", 0)
        Handling(game, seats - 1, step).deal_opening_hands()
        step.announce("Tap a deck to draw, or a card to play it.")
        return game

    def waits_for(self, seat: int) -> bool:
        return seat not in self.sheet.agreed if self.sheet else seat == self.marker

    def moves(self, seat: int) -> list[Move]:
        moves = [choice.move for choice in menus.choices_in(menus.at_rest(self, seat))]
        moves += (["draw", zone] for zone in menus.drawn_from(self, seat))
        if self.dice:
            moves.append(["roll", len(self.dice), self.sides])
        if self.sheet and not self.looks[seat]:
            moves += (["winner", each, each not in self.sheet.winners] for each in self.seats)
        return list(dict.fromkeys(tuple(move) for move in moves if move))

    def inputs(self, seat: int) -> list[Input]:
        inputs: list[Input] = []
        for key, picks in menus.picks(self, seat).items():
            single = not menus.for_selection(self.seats, seat, key).choices
            inputs.append(PicksInput(key, menus.actions(self.seats, seat, key), picks, single))
        keys = [f"counter {index}" for index in range(len(self.counters))]
        if self.sheet and not self.looks[seat]:
            keys += (f"score {each}" for each in self.seats)
        return [*inputs, *(NumberInput(key, -2 * MOST_POINTS, 2 * MOST_POINTS) for key in keys)]

    def play(self, seat: int, move: Move, step: Step) -> None:
        self.deeds += seat == self.marker
        undo, self.undos[seat] = self.undos[seat], None
        name, handling = Name(seat), Handling(self, seat, step)
        match move:
            case dict():
                [(key, value)] = move.items()
                self._take_input(handling, key, value)
            case "draw", zone:
                handling.draw(zone)
            case "steal", other:
                handling.take_at_random(f"hand {other}")
            case ("further",):
                handling.look_further()
            case ("done",):
                self.looks[seat], self.undos[seat] = None, undo
            case ("undo",) if undo:
                self._undo(handling, undo)
            case "marker", other:
                self.undos = [each if each and each.marker is None else None for each in self.undos]
                self.undos[seat] = Undo(marker=self.marker)
                self.marker, self.deeds = other, 0
                step.announce(lines.turn_given(seat, other))
            case "roll", count, sides:
                self.dice, self.sides = [step.roll(sides) for _ in range(count)], sides
                step.announce(lines.rolled(seat, self.dice, sides))
            case ("round",):
                self.table = Table.laid_out(len(self.seats), step, self.table.handles)
                self.looks, self.undos = [None] * len(self.seats), [None] * len(self.seats)
                handling.deal_opening_hands()
                step.announce(words("{name} dealt a new round.", name=name))
            case _:
                scoring.play(self, seat, move, step)

    def _take_input(self, handling: Handling, key: str, value: Move) -> None:
        seat, step = handling.seat, handling.step
        match key.split(), value:
            case ["counter", index], amount:
                self._count(seat, int(index), amount, step)
                self.undos[seat] = Undo(counter=(int(index), amount))
            case ["score", other], amount:
                scoring.add(self, seat, int(other), amount, step)
            case _, [action, str(zone)]:
                handling.on_pile(action, zone)
            case _, [action, *handles]:
                handling.on_cards(action, self.table.find(handles))

    def _count(self, seat: int, index: int, amount: int, step: Step) -> None:
        before = self.counter(index, seat)
        self.add(index, seat, amount)
        step.announce(
            words(
                "{name} changed {counter} from {before} to {after}.",
                name=Name(seat),
                counter=written(SETUP.counters[index].name),
                before=before,
                after=self.counter(index, seat),
            )
        )

    def _undo(self, handling: Handling, undo: Undo) -> None:
        handling.put_back(undo.cards)
        if undo.marker is not None:
            self.marker = undo.marker
        if undo.counter:
            self.add(undo.counter[0], handling.seat, -undo.counter[1])
        handling.step.announce(words("{name} undid their last action.", name=Name(handling.seat)))

    def bot(self, seat: int, chance: Chance) -> Move:
        return bots.choose(self, seat, chance)

    def view(self, seat: int | None) -> list[Block]:
        return View(self, seat).blocks()

    def result(self) -> Result | None:
        sheet = self.sheet
        if not sheet or len(sheet.agreed) < len(self.seats):
            return None
        scores = sheet.scores if any(sheet.scores) else None
        return won(*sheet.winners, scores=scores) if sheet.winners else ended(scores)
