"""The class that a designer fills in."""

from collections.abc import Iterable, Mapping, Sequence, Set
from operator import index
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from games.kit.chance import Chance
from protocol.blocks import Announcement, Block, Move
from protocol.codec import MAX_INTEGER
from protocol.steps import Result
from protocol.tallies import TallyMark
from protocol.words import Message, Words

T = TypeVar("T")


# Tagged, so that the checks can find it in stored state, however deep it lies.
class Hidden(Struct, Generic[T], tag_field="$", tag="hidden", omit_defaults=True):
    """A value that only `seats` may know. Like a hand of cards, a list can be counted by all."""

    value: T
    seats: list[int] = []
    revealed: bool = False

    def known_to(self, seat: int | None) -> bool:
        return self.revealed or seat in self.seats

    def show(self, seat: int) -> None:
        """Let one more seat know."""
        self.seats = sorted({*self.seats, seat})

    def reveal(self) -> None:
        """Let everyone know, spectators too."""
        self.revealed = True


class Aside(NamedTuple):
    """An announcement to some seats."""

    line: Announcement
    seats: frozenset[int]
    after: int
    """How many of its step's public announcements came before it."""


class Step(Chance):
    """What a game may use while it changes: chance, the time, and a voice."""

    def __init__(
        self,
        seed: bytes,
        number: int,
        time: float,
        bots: Sequence[int] = (),
        counters: Mapping[str, int] | None = None,
        options: Mapping[str, str | bool] | None = None,
        quiet_steps: int = 0,
    ) -> None:
        super().__init__(seed + number.to_bytes(8))
        self.number = number
        self.time = time
        """Seconds since the match began, less those for which the game's own clock stood."""
        self.bots = bots
        """At setup, the seats that are bots from the start."""
        self.counters = counters or {}
        """At setup, what earlier matches of this game have counted."""
        self.options: dict[str, Any] = dict(options or {})
        """At setup, the value of each option that `game.toml` declares."""
        self.counted: dict[str, int] = {}
        self.marks: list[TallyMark] = []
        self.announcements: list[Announcement] = []
        self.asides: list[Aside] = []
        self.alerts: list[Words | None] = []
        self._public_number = number - quiet_steps

    def count(self, key: str, amount: int = 1) -> None:
        """Add to a counter that later matches are given. A bot's move counts nothing."""
        self.counted[str(key)] = self.counted.get(str(key), 0) + int(amount)

    def tally(
        self,
        table: str,
        row: str | int,
        column: str,
        amount: int = 1,
        seat: int | None = None,
        *,
        label: str = "",
    ) -> None:
        """Add to a table of the playtest report, as in `tally("Cards", "Pear", "Picked")`.

        With a `seat`, the report also tells how often that seat went on to win. A `label`
        names this one cell, such as an answer to the row's question. Only the game's members see
        tallies, and only once the match is over.
        """
        if not all(isinstance(name, str | int) for name in (table, row, column)):
            raise TypeError("a tally's table, row and column must each be a text or a whole number")
        if not (isinstance(amount, int) and abs(amount) <= MAX_INTEGER):
            raise TypeError("a tally's amount must be a whole number")
        if not (seat is None or isinstance(seat, int)):
            raise TypeError("a tally's seat must be a seat's number, or None")
        seat = None if seat is None else int(seat)
        mark = TallyMark(str(table), str(row), str(column), seat, int(amount), str(label))
        self.marks.append(mark)

    def announce(self, text: Words, *blocks: Block, to: Iterable[int] | None = None) -> None:
        """Tell everyone, spectators too, what just happened. With `to`, tell only those seats."""
        line = Announcement(self._public_number, text, list(blocks), whispered=to is not None)
        if to is None:
            self.announcements.append(line)
        else:
            self.asides.append(Aside(line, frozenset(map(index, to)), len(self.announcements)))

    def alert(self, text: Words | None) -> None:
        """Show this over all else on every screen of the match, until `alert(None)`.

        The organizer is told that the table needs attention. It is for safety tools.
        """
        self.alerts.append(text)


class Game(Struct):
    """A game's annotated fields are its whole state, and its methods are its rules.

    The state is stored after every move and read back before the next one.
    """

    @classmethod
    def setup(cls, seats: int, step: Step) -> Self:
        """The state in which a match of this many seats begins."""
        raise NotImplementedError("the game needs a setup method")

    def moves(self, seat: int) -> Sequence[Move]:
        """What `seat` may do now. Several seats may have moves at once."""
        raise NotImplementedError("the game needs a moves method")

    def play(self, seat: int, move: Move, step: Step) -> None:
        """Change the state. `move` is always one of `self.moves(seat)`."""
        raise NotImplementedError("the game needs a play method")

    def view(self, seat: int | None) -> Sequence[Block]:
        """What `seat` sees, or the public if it is None. Nothing else leaves the server."""
        raise NotImplementedError("the game needs a view method")

    def result(self) -> Result | None:
        """`won(...)`, `highest(...)`, `drawn()` or `ended()` in the end, and None until then."""
        raise NotImplementedError("the game needs a result method")

    def bot(self, seat: int, chance: Chance) -> Move:
        """The move that a bot makes in `seat`. Any legal one, unless the game knows better."""
        return chance.choice(self.moves(seat))

    def leave(self, seat: int, step: Step) -> None:
        """A player has left, and no bot may stand in. If they still have moves, the match ends."""

    def anonymous(self, move: Move) -> bool:
        """Whether nobody may learn who made this move: not the log, and not even the game."""
        return False

    def play_anonymous(self, move: Move, step: Step) -> None:
        """Takes the place of `play` for an anonymous move."""
        raise NotImplementedError("the game needs a play_anonymous method")


Scores = Iterable[float] | None
Roles = Iterable[Words] | None


def won(*winners: int, scores: Scores = None, roles: Roles = None) -> Result:
    """These seats win. `scores` and `roles` have one for each seat, and everybody sees them."""
    return Result("won", winners, _by_seat(scores), _by_seat(roles))


def highest(scores: Iterable[float], roles: Roles = None) -> Result:
    """The seats with the top score win."""
    scores = _by_seat(scores)
    top = max(scores, default=0)
    winners = [seat for seat, score in enumerate(scores) if score == top]
    return won(*winners, scores=scores, roles=roles)


def drawn(scores: Scores = None, roles: Roles = None) -> Result:
    return Result("drawn", (), _by_seat(scores), _by_seat(roles))


def ended(scores: Scores = None, roles: Roles = None) -> Result:
    """The end of a game that has no winners."""
    return Result("ended", (), _by_seat(scores), _by_seat(roles))


def _by_seat(values: object) -> Any:
    """The values as a tuple. What has no order of seats is left as it is, to be refused."""
    if not isinstance(values, Iterable) or isinstance(values, str | Mapping | Set):
        return values
    return tuple(
        each.key if isinstance(each, Message) and not each.values else each for each in values
    )
