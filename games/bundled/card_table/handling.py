"""What a player does with cards and piles."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.kit import Cards, Hidden, Name, Step, Words, words

from . import lines
from .box import DECK_OF, SETUP, card_name, face
from .state import PAGE, Carried, Look, State, Undo, after
from .table import SPREADS, Copy, Spot, kind, number

SHOWN_BYTES = 12_000

Found = Sequence[tuple[str, Copy]]
"""Cards, each with the zone that it is in."""


@dataclass
class Handling:
    """One action by one player."""

    game: State
    seat: int
    step: Step

    def on_cards(self, action: str, cards: Found) -> None:
        match action.split():
            case ["flip" | "turn"]:
                self._turn_over(cards, flip=action == "flip")
            case ["peek"]:
                self._peek(cards)
            case ["show", *other]:
                self._show(cards, int(other[0]) if other else None)
            case ["up" | "down" | "under" as how, *zone]:
                self._move(cards, how, " ".join(zone))

    def on_pile(self, action: str, zone: str) -> None:
        table, name, pile = self.game.table, Name(self.seat), lines.label(zone)
        match action.split():
            case ["shuffle"]:
                table.shuffle(zone, self.step)
                self.step.announce(words("{name} shuffled {pile}.", name=name, pile=pile))
            case ["recycle"]:
                deck, discards = f"deck {number(zone)}", f"discards {number(zone)}"
                table.shuffle(deck, self.step, table.zones[discards])
                table.zones[discards] = []
                pile = lines.label(deck)
                self.step.announce(
                    words("{name} shuffled the discards into {pile}.", name=name, pile=pile)
                )
            case ["deal", count]:
                self._deal(zone, int(count))
            case ["look", count]:
                self._begin_look(Look(zone, 0, int(count)))
            case [count, how, *target]:
                self._from_top(zone, int(count), how, " ".join(target))

    def draw(self, zone: str) -> None:
        self._from_top(zone, 1, "down", f"hand {self.seat}")

    def take_at_random(self, zone: str) -> None:
        copy = self.step.choice(self.game.table.zones[zone])
        self._move([(zone, copy)], "down", f"hand {self.seat}")
        # Whether it could be undone would tell if the card had been shown.
        self.game.undos[self.seat] = None

    def deal_opening_hands(self) -> None:
        self._deal_round("deck 0", SETUP.hand)

    def look_further(self) -> None:
        look = self.game.looks[self.seat]
        assert look
        self._begin_look(replace(look, start=look.start + len(self.game.looked_at(self.seat))))

    def put_back(self, carried: Sequence[Carried]) -> None:
        table = self.game.table
        for each in reversed(carried):
            [(zone, copy)] = table.find([each.handle])
            table.lift(zone, copy)
            table.put(copy.face.value, each.before)
            self._tally(copy.face.value, each.before.zone, zone, -1)

    def _from_top(self, zone: str, count: int, how: str, target: str) -> None:
        if cards := self.game.table.top(zone, count):
            self._move(cards, how, target)
        else:
            self._tell(words("There are no cards left in {pile}.", pile=lines.label(zone)))

    def _move(self, cards: Found, how: str, target: str) -> None:
        arriving = [zone for zone, _ in cards if not {kind(zone), kind(target)} <= {*SPREADS}]
        room = self.game.table.room_in(target)
        if room is not None and len(arriving) > room:
            self._tell(words("There is no room for so many cards there."))
            return
        spots = [self._spot(zone, copy, how, target) for zone, copy in cards]
        seen = all(kind(zone) != "hand" and copy.face.revealed for zone, copy in cards)
        faces = [copy.face.value for _, copy in cards]
        said = lines.named(faces) if seen or spots[0].up else lines.some(len(faces))
        self._carry(cards, spots)
        self.step.announce(lines.moved(self.seat, said, {zone for zone, _ in cards}, spots[0]))

    def _spot(self, zone: str, copy: Copy, how: str, target: str) -> Spot:
        if kind(target) == "hand":
            return Spot(target, seats=[number(target)])
        if target == "discards":
            target += f" {DECK_OF[copy.face.value]}"
        if how == "down" and kind(target) in SPREADS:
            held = kind(zone) == "hand"
            known = copy.face.seats if kind(zone) in SPREADS else []
            return Spot(target, seats=[self.seat] if held else known)
        return Spot(target, up=how == "up", index=0 if how == "under" else None)

    def _carry(self, cards: Found, spots: Sequence[Spot]) -> None:
        """Move cards. That can be undone unless it shows one that the player did not know."""
        game, carried, reveals = self.game, [], False
        for (zone, copy), spot in zip(cards, spots, strict=True):
            reveals |= self._reveals(copy.face, spot)
            before = game.table.lift(zone, copy)
            handle = game.table.put(copy.face.value, spot).handle
            carried.append(Carried(handle, spot.zone, before))
            self._tally(copy.face.value, zone, spot.zone, 1)
        # Whether a passed card can still be taken back would tell which card has left that hand.
        hands = {zone for zone, _ in cards if kind(zone) == "hand"}
        for seat, undo in enumerate(game.undos):
            if undo and any(each.zone in hands for each in undo.cards):
                game.undos[seat] = None
        game.undos[self.seat] = None if reveals else Undo(carried)

    def _reveals(self, face: Hidden[int], spot: Spot) -> bool:
        return not face.known_to(self.seat) and (spot.up or not {*spot.seats} <= {*face.seats})

    def _tally(self, card: int, source: str, target: str, amount: int) -> None:
        if kind(source) == "deck" and kind(target) == "hand":
            self.step.tally("Cards", card_name(card), "Drawn", amount, number(target))
        elif kind(source) == "hand" and kind(target) in SPREADS:
            self.step.tally("Cards", card_name(card), "Played", amount, number(source))
        elif kind(source) == "hand" and kind(target) == "discards":
            self.step.tally("Cards", card_name(card), "Discarded", amount, number(source))

    def _turn_over(self, cards: Found, *, flip: bool) -> None:
        """Flip cards or turn them sideways, where they lie."""
        spots = []
        for zone, copy in cards:
            index = self.game.table.zones[zone].index(copy)
            up, turned = copy.face.revealed != flip, copy.turned == flip
            spots.append(Spot(zone, up, [] if flip else copy.face.seats, turned, index))
        seen = flip or all(copy.face.revealed for _, copy in cards)
        faces = [copy.face.value for _, copy in cards]
        said = lines.named(faces) if seen else lines.some(len(faces))
        self._carry(cards, spots)
        self.step.announce(
            words(
                "{name} flipped {cards}." if flip else "{name} turned {cards}.",
                name=Name(self.seat),
                cards=said,
            )
        )

    def _peek(self, cards: Found) -> None:
        if unknown := [copy for _, copy in cards if not copy.face.known_to(self.seat)]:
            for copy in unknown:
                copy.face.show(self.seat)
            # Nobody may now undo them back into a deck.
            self.game.undos = [None for _ in self.game.seats]
            line = words(
                "{name} peeked at {cards}.", name=Name(self.seat), cards=lines.some(len(unknown))
            )
            self.step.announce(line)
        self.step.announce(words("You see:"), _exhibit(cards), to=[self.seat])

    def _show(self, cards: Found, other: int | None) -> None:
        name, count = Name(self.seat), lines.some(len(cards))
        if other is None:
            for _, copy in cards:
                copy.face.reveal()
            said = lines.named([copy.face.value for _, copy in cards])
            self.step.announce(
                words("{name} showed {cards}.", name=name, cards=said), _exhibit(cards)
            )
            return
        for _, copy in cards:
            copy.face.show(other)
        self.step.announce(
            words("{name} showed {cards} to {other}.", name=name, cards=count, other=Name(other))
        )
        self.step.announce(words("{name} shows you:", name=name), _exhibit(cards), to=[other])

    def _deal(self, zone: str, count: int) -> None:
        dealt, name, pile = self._deal_round(zone, count), Name(self.seat), lines.label(zone)
        if dealt == count * len(self.game.seats):
            cards = lines.some(count)
            line = words(
                "{name} dealt {cards} each from {pile}.", name=name, cards=cards, pile=pile
            )
        else:
            cards = lines.some(dealt)
            line = words(
                "{name} dealt {cards} in all from {pile}.", name=name, cards=cards, pile=pile
            )
        self.step.announce(line)

    def _deal_round(self, zone: str, count: int) -> int:
        """Deal one at a time for as long as there are cards, and say how many that were."""
        table, dealt = self.game.table, 0
        for seat in [*after(self.game.seats, self.seat), self.seat] * count:
            if (cards := table.top(zone, 1)) and table.room_in(f"hand {seat}"):
                self._carry(cards, [Spot(f"hand {seat}", seats=[seat])])
                dealt += 1
        self.game.undos[self.seat] = None
        return dealt

    def _begin_look(self, look: Look) -> None:
        self.game.looks[self.seat] = look
        if kind(look.zone) == "discards":
            return
        cards = self.game.table.top(look.zone, look.start + look.count)[look.start :]
        for _, copy in cards:
            copy.face.show(self.seat)
        name, pile = Name(self.seat), lines.label(look.zone)
        if look.count == PAGE:
            self.step.announce(words("{name} looked through {pile}.", name=name, pile=pile))
        else:
            top = lines.some(len(cards))
            self.step.announce(
                words("{name} looked at {cards} on top of {pile}.", name=name, cards=top, pile=pile)
            )

    def _tell(self, text: Words) -> None:
        self.step.announce(text, to=[self.seat])


def _exhibit(cards: Found) -> Cards:
    return Cards([face(copy.face.value, SHOWN_BYTES // len(cards)) for _, copy in cards])
