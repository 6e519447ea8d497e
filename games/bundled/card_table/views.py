"""The table as one player sees it, or the public."""

from collections.abc import Sequence

from games.kit import (
    Block,
    Card,
    Counter,
    Dice,
    Die,
    Dock,
    Icon,
    Name,
    Placed,
    Row,
    Stepper,
    Steppers,
    Zone,
    Zones,
    words,
)

from . import lines, menus
from .box import DECKS, SETUP, face, written
from .state import Scoresheet, State, after
from .table import TABLE, Copy, kind, number

TABLE_BYTES, HAND_BYTES = 40_000, 20_000
"""The cards share these, so that a view stays small however many there are, and however wordy."""
BACKS = "#27508f", "#7a2f3b", "#55606b", "#6b4a1f", "#4d3a80", "#1f5f66"


class View:
    def __init__(self, game: State, seat: int | None) -> None:
        self.game, self.zones = game, game.table.zones
        self.seat = None if game.result() else seat
        self._drawn_from = set() if self.seat is None else {*menus.drawn_from(game, self.seat)}
        self._room = _share(TABLE_BYTES, len(game.table.spread()) + len(DECKS))

    def blocks(self) -> list[Block]:
        game, seat = self.game, self.seat
        others = game.seats if seat is None else after(game.seats, seat)
        shown: list[Block] = [Zones([*map(self._seat, others)]), Zones(self._piles())]
        shown.append(Zones([Zone(words("Table"), self._spread(TABLE))]))
        if seat is not None and (front := self._spread(f"front {seat}")):
            shown.append(Zones([Zone(words("In front of you"), front)]))
        if extras := [*self._dice(), *self._counters()]:
            shown.append(Row(extras))
        if seat is not None:
            return [*shown, *self._own(seat)]
        return [self._sheet(game.sheet), *shown] if game.sheet and not game.result() else shown

    def _own(self, seat: int) -> list[Block]:
        """The hand is docked, unless a pile or the scoresheet has its place."""
        game = self.game
        offered = [menus.for_selection(game.seats, seat, key) for key in menus.picks(game, seat)]
        offered.append(menus.at_rest(game, seat))
        cards = sorted(self.zones[f"hand {seat}"], key=lambda copy: copy.face.value)
        hand = Zones([Zone(words("Your hand"), _held(cards), "hand")])
        if look := game.looks[seat]:
            pile = lines.label(look.zone)
            seen = Zones([Zone(pile, _held(game.looked_at(seat)), "hand")])
            return [hand, Dock([seen], offered, words("{pile}, from the top", pile=pile))]
        if game.sheet:
            asked = words("Tap the winners, and set the scores.")
            return [hand, Dock([self._sheet(game.sheet)], offered, asked)]
        turn = words("{name}’s turn", name=Name(game.marker))
        mine = seat == game.marker
        return [Dock([hand], offered, words("Your turn") if mine else turn, marked=mine)]

    def _seat(self, seat: int) -> Zone:
        counters = [Counter(Icon("card"), len(self.zones[f"hand {seat}"]))]
        if pile := self.zones[f"pile {seat}"]:
            counters.append(Counter(words("Pile"), len(pile)))
        for index, setup in enumerate(SETUP.counters):
            if not setup.shared:
                counters.append(Counter(written(setup.name), self.game.counter(index, seat)))
        front = self._spread(f"front {seat}")
        return Zone(Name(seat), front, "seat", counters=counters, marked=seat == self.game.marker)

    def _piles(self) -> list[Zone]:
        # The first discard pile is there from the start, so that the deck never moves aside for it.
        own = f"pile {self.seat}"
        return [
            self._pile(zone)
            for zone, cards in self.zones.items()
            if kind(zone) == "deck"
            or zone == "discards 0"
            or (cards and (kind(zone) == "discards" or zone == own))
        ]

    def _pile(self, zone: str) -> Zone:
        cards = self.zones[zone]
        label = words("My pile") if kind(zone) == "pile" else lines.label(zone)
        if kind(zone) == "discards":
            pick = zone if cards and self.seat is not None else None
            return Zone(label, [*map(self._placed, cards[-1:])], "pile", len(cards), pick=pick)
        back = BACKS[number(zone) % len(BACKS)] if kind(zone) == "deck" else None
        pile = Zone(label, [Placed(Card(back=back))] if cards else [], "pile", len(cards))
        if zone in self._drawn_from:
            pile.move, pile.pick = ["draw", zone], zone
        return pile

    def _spread(self, zone: str) -> list[Placed]:
        return [*map(self._placed, self.zones[zone])]

    def _placed(self, copy: Copy) -> Placed:
        pick = None if self.seat is None else copy.handle
        if not copy.face.known_to(self.seat):
            return Placed(Card(), pick, copy.turned)
        return Placed(face(copy.face.value, self._room), pick, copy.turned, not copy.face.revealed)

    def _dice(self) -> list[Block]:
        dice = self.game.dice
        again = None if self.seat is None else ["roll", len(dice), self.game.sides]
        return [Dice([Die(face, move=again) for face in dice])] if dice else []

    def _counters(self) -> list[Block]:
        seat = self.seat
        counters = [
            Stepper(
                written(setup.name),
                self.game.counter(index, seat or 0),
                None if seat is None else f"counter {index}",
                words("shared") if setup.shared else None,
            )
            for index, setup in enumerate(SETUP.counters)
            if setup.shared or seat is not None
        ]
        return [Steppers(counters)] if counters else []

    def _sheet(self, sheet: Scoresheet) -> Steppers:
        rows = []
        for seat, score in enumerate(sheet.scores):
            row = Stepper(Name(seat), score, marked=seat in sheet.winners)
            row.caption = words("agrees") if seat in sheet.agreed else None
            if self.seat is not None:
                row.key, row.move = f"score {seat}", ["winner", seat, not row.marked]
            rows.append(row)
        return Steppers(rows, words("Proposed result") if self.seat is None else None)


def _held(cards: Sequence[Copy]) -> list[Placed]:
    room = _share(HAND_BYTES, len(cards))
    return [Placed(face(copy.face.value, room), copy.handle) for copy in cards]


def _share(budget: int, cards: int) -> int:
    """In steps, so that the faces stay cached as cards come and go."""
    return budget // (cards // 5 * 5 + 5)
