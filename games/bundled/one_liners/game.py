"""Everyone answers the same prompt, and then votes for the funniest line that is not their own."""

from typing import Literal, NamedTuple, Self

from games.kit import (
    Block,
    Chance,
    Hidden,
    Move,
    Name,
    Result,
    RoomGame,
    Step,
    TextInput,
    Typed,
    Words,
    highest,
    words,
)

from . import views
from .prompts import CUES, STOCK, Cue, text_of

Phase = Literal["write", "vote", "drumroll", "reveal", "scores", "over"]

LINE = TextInput("line", max_length=70)
FEWEST_LINES = 3
"""With fewer, it would be plain who wrote what, and somebody might have nothing to vote for."""
POINTS = 100


class Hit(NamedTuple):
    """A player's line that has won a round."""

    votes: int
    cue: int
    author: int
    line: Typed | str


class OneLiners(RoomGame):
    rounds: int
    writing_seconds: int
    scores: list[int]
    asked: list[int] = []
    """Each round's prompt so far, as its place in `CUES`."""
    phase: Phase = "write"
    ends_at: float = 0
    done: list[int] = []
    """The seats that have done what this phase asks."""
    drafts: dict[int, Hidden[Typed]] = {}
    lines: list[Typed | str] = []
    """What is put to the vote. A plain string is the house's."""
    places: dict[int, Hidden[int]] = {}
    """Where in `lines` each author's is."""
    votes: dict[int, Hidden[int]] = {}
    best: Hit | None = None
    """The one with the most votes so far. Of equals, the earliest."""

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        game = cls(int(step.options["rounds"]), int(step.options["writing"]), [0] * seats)
        game.ask(step)
        return game

    def inputs(self, seat: int) -> list[TextInput]:
        return [LINE] if self.phase == "write" and seat not in self.done else []

    def moves(self, seat: int) -> list[Move]:
        if seat in self.done:
            return []
        if self.phase == "vote":
            return [place for place in range(len(self.lines)) if place != self.place_of(seat)]
        return ["next"] if self.phase in ("reveal", "scores") else []

    def refuse(self, seat: int, move: Move) -> Words | None:
        if self.cue().is_repeated_by(move["line"]):
            return words("That is the prompt. Now for the funny part!")
        return None

    def play(self, seat: int, move: Move, step: Step) -> None:
        # No rule reads a line's text, so a match replays the same once that has been erased.
        if self.phase == "write":
            self.drafts[seat] = Hidden(move["line"], [seat])
        elif self.phase == "vote":
            self.votes[seat] = Hidden(move, [seat])
        self.done.append(seat)
        if len(self.done) == len(self.scores):
            self.wake(step)

    def wakes_at(self) -> float:
        return self.ends_at

    def wake(self, step: Step) -> None:
        match self.phase:
            case "write":
                self.open_vote(step)
            case "vote":
                self.begin("drumroll", 3, step)
            case "drumroll":
                self.reveal(step)
            case "reveal":
                self.begin("over" if self.is_last_round() else "scores", 6, step)
            case "scores":
                self.ask(step)

    def begin(self, phase: Phase, seconds: int, step: Step) -> None:
        self.phase, self.ends_at, self.done = phase, step.time + seconds, []

    def ask(self, step: Step) -> None:
        self.asked.append(step.choice([at for at in range(len(CUES)) if at not in self.asked]))
        self.lines, self.places, self.votes = [], {}, {}
        self.begin("write", self.writing_seconds, step)

    def open_vote(self, step: Step) -> None:
        prompt = self.cue().text.text("en")
        step.tally("Prompts", prompt, "Asked")
        step.tally("Prompts", prompt, "Lines written", len(self.drafts))
        step.tally("Prompts", prompt, "Out of time", len(self.scores) - len(self.drafts))

        spare = iter(self.unused_stock(step))
        house = [None] * (FEWEST_LINES - len(self.drafts))
        for place, author in enumerate(step.shuffled([*self.drafts, *house])):
            if author is None:
                self.lines.append(next(spare))
            else:
                # meant: the line is shown at its place, but not whose that place is
                self.lines.append(self.drafts.pop(author).value)
                self.places[author] = Hidden(place, [author])
        self.places = dict(sorted(self.places.items()))
        self.begin("vote", 20 + 3 * len(self.lines), step)

    def reveal(self, step: Step) -> None:
        for secret in (*self.places.values(), *self.votes.values()):
            secret.reveal()
        for seat in self.places:
            self.scores[seat] += self.gain(seat)
        step.tally("Rounds", len(self.asked), "Lines written", len(self.places))
        step.tally("Rounds", len(self.asked), "Votes cast", len(self.votes))
        if names := [self.signature(place) for place in self.favourites()]:
            step.announce(
                words("Round {round} goes to {names}.", round=len(self.asked), names=names)
            )
        self.note_best()
        self.begin("reveal", 9 + len(self.lines), step)

    def note_best(self) -> None:
        for author, place in self.places.items():
            votes = len(self.voters(place.value))
            if place.value in self.favourites() and votes > (self.best.votes if self.best else 0):
                self.best = Hit(votes, self.asked[-1], author, self.lines[place.value])

    def result(self) -> Result | None:
        return highest(self.scores) if self.phase == "over" else None

    def view(self, seat: int | None) -> list[Block]:
        return views.phone(self, seat)

    def screen(self) -> list[Block]:
        return views.screen(self)

    def bot(self, seat: int, chance: Chance) -> Move:
        """Type a stock line that nobody else has, and vote with a soft spot for people's."""
        if self.phase == "write":
            return {"line": self.unused_stock(chance)[0]}
        if self.phase == "vote":
            fresh = [at for at in self.moves(seat) if text_of(self.lines[at]) not in STOCK]
            # A fresh line counts twice: people should tend to win, but not every time.
            return chance.choice(self.moves(seat) + fresh)
        return "next"

    def unused_stock(self, chance: Chance) -> list[str]:
        written = {draft.value.text for draft in self.drafts.values()}
        return [line for line in self.cue().stock_lines(chance) if line not in written]

    def cue(self) -> Cue:
        return CUES[self.asked[-1]]

    def is_last_round(self) -> bool:
        return len(self.asked) == self.rounds

    def place_of(self, seat: int | None) -> int | None:
        return self.places[seat].value if seat in self.places else None

    def signature(self, place: int) -> Words:
        authors = [seat for seat in self.places if self.place_of(seat) == place]
        return Name(authors[0]) if authors else words("The house")

    def voters(self, place: int) -> list[int]:
        return sorted(seat for seat, vote in self.votes.items() if vote.value == place)

    def favourites(self) -> list[int]:
        """The places of the lines with the most votes. There are none if nobody voted."""
        counts = [len(self.voters(place)) for place in range(len(self.lines))]
        return [place for place, count in enumerate(counts) if count == max(counts) > 0]

    def gain(self, seat: int) -> int:
        """What this round's votes are worth to `seat`."""
        if (place := self.place_of(seat)) is None:
            return 0
        shares = len(self.voters(place)) + (place in self.favourites())
        return shares * POINTS * (2 if self.is_last_round() else 1)
