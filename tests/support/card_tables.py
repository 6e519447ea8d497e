"""Matches at the card table, played through the engine as the server would."""

import csv
import shutil
from collections import Counter

import msgspec

from games.runtime.engine import take_step
from games.runtime.folder import bundled, load_rules
from protocol.steps import StepRequest
from protocol.words import Words, untranslated
from rooms.play.legality import legal_move


def with_cards(folder, rows, setup="hand = 2"):
    """Make a copy of the card table with these cards, and return its rules."""
    shutil.copytree(bundled()["card-table"], folder, dirs_exist_ok=True)
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, rows[0])
        sheet.writeheader()
        sheet.writerows(rows)
    (folder / "table.toml").write_text(setup, "utf-8")
    return load_rules(folder)


class Sitting:
    def __init__(self, rules, seats=3, seed=b"cards"):
        self.rules, self.tallies = rules, Counter()
        self._take(StepRequest(seats, seed, 0, 0))

    def move(self, seat, *move, **input):
        """A listed move, or an input by its key. Raises `Refusal`."""
        self.play(seat, legal_move(self.position, seat, input or list(move)))

    def play(self, seat, encoded):
        last, state = self.request, self.position.state
        self._take(StepRequest(last.seats, last.seed, last.number + 1, 0, state, seat, encoded))

    def _take(self, request):
        self.request, self.outcome = request, take_step(self.rules, request)
        self.position = self.outcome.position
        self.game = msgspec.msgpack.decode(self.position.state, type=self.rules)
        for mark in self.outcome.marks:
            self.tallies[mark.row, mark.column] += mark.amount

    def cards(self, zone):
        return [copy.face.value for copy in self.game.table.zones[zone]]

    def handles(self, zone):
        return [copy.handle for copy in self.game.table.zones[zone]]

    def layout(self):
        zones = self.game.table.zones.items()
        return {zone: [(copy.face, copy.turned) for copy in cards] for zone, cards in zones}

    def offers(self, seat, *move):
        return list(move) in msgspec.msgpack.decode(self.position.moves[seat])

    def heard(self, seat=None):
        lines = map(msgspec.msgpack.decode, self.outcome.heard_by(seat))
        return [untranslated(msgspec.convert(line["text"], Words)) for line in lines]

    def sent(self, seat):
        """All that the last step sends to a seat, or to the public."""
        position, lines = self.position, self.outcome.heard_by(seat)
        if seat is None:
            return b"".join(map(bytes, [position.public_view, *lines]))
        own = position.views[seat], position.moves[seat], position.inputs_of(seat)
        return b"".join(map(bytes, [*own, *lines]))
