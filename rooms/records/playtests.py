"""Feedback, and the running sums from which the playtest report is made."""

from typing import Self

from msgspec import Struct

from rooms.records.base import Record

Scores = dict[int | float, int]
"""How many matches had each score."""


class Feedback(Record, frozen=True, kw_only=True, omit_defaults=True):
    """One player's on one match. Its id is the match's id, a dot, and the player's."""

    kind = "feedback"

    id: str
    match: str
    player: str
    game: str
    version: str
    event: str
    fun: int | None
    clarity: int | None
    again: bool | None
    comment: str
    written_at: float
    answers: dict[str, int] = {}
    """To the game's own questions, by each one's id."""
    texts: dict[str, str] = {}
    """The same for those that ask for a text."""
    counted_in: tuple[str, ...] = ()
    """The ids of the sums that count it."""

    @property
    def has_words(self) -> bool:
        """Whether it is listed among the comments."""
        return bool(self.comment or self.texts)

    def index_entries(self) -> dict[str, float]:
        comments = (f"comments:{sums}" for sums in self.counted_in if self.has_words)
        return dict.fromkeys((f"feedback:{self.game}", *comments), self.written_at)


class Rating(Struct, frozen=True, array_like=True):
    """What one feedback adds to its sums."""

    counted_in: tuple[str, ...]
    written_at: float
    answers: dict[str, int]


class Ratings(Record, frozen=True, kw_only=True):
    """One player's on one game. Its id is the game's id, a dot, and the player's.

    Only their last answer counts, so the earlier ones are needed when that is taken back.
    """

    kind = "ratings"

    id: str
    by_match: dict[str, Rating] = {}

    @property
    def at_rest(self) -> bool:
        return True


class Wins(Struct, frozen=True, array_like=True, gc=False):
    """How some seats fared, such as those with one role, in the matches that had a winner."""

    matches: int = 0
    seats: int = 0
    won: int = 0
    expected: float = 0
    """How many of the seats would have won if every seat of a match had the same chance."""

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.matches + other.matches,
            self.seats + other.seats,
            self.won + other.won,
            self.expected + other.expected,
        )


class Outcomes(Struct, frozen=True, omit_defaults=True):
    """The matches that reached a result at one player count. Each map counts matches."""

    milliseconds: dict[int, int] = {}
    moves: dict[int, int] = {}
    wins: dict[int, int] = {}
    """By seat."""
    won: int = 0
    """Those that had a winner."""
    roles: dict[str, Wins] = {}
    scores: dict[int, Scores] = {}
    """By seat. A crowd's are all under the first."""
    winning_scores: Scores = {}
    margins: Scores = {}


class Sums(Record, frozen=True, kw_only=True):
    """The sums for one entry of a report. Its id is the report's, a dot, and the entry's."""

    kind = "sums"

    id: str
    started: int = 0
    abandoned: int = 0
    outcomes: dict[int, Outcomes] = {}
    """By player count."""
    versions: tuple[str, ...] = ()
    recent: tuple[tuple[float, str], ...] = ()
    """When each of the latest matches started, and its id. The newest is first."""
    answers: dict[str, dict[int, int]] = {}
    """For each question, how many people gave each answer."""
    comments: int = 0

    def index_entries(self) -> dict[str, float]:
        report = self.id.rpartition(".")[0]
        return {f"sums:{report}": self.recent[0][0]} if self.recent else {}


class TallyCell(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    total: int = 0
    wins: Wins = Wins()
    """Of the seats that it was tallied for."""
    label: str = ""


class Tallies(Record, frozen=True, kw_only=True, omit_defaults=True):
    """What the game tallied in the finished matches of the `Sums` with the same id.

    Apart from them, since a page reads many entries' sums and shows the tallies of one.
    """

    kind = "tallies"

    id: str
    tables: dict[str, dict[str, dict[str, TallyCell]]] = {}
    """By table, column and row, each in the order in which they first came."""
    overfull: bool = False
    """Something was past a limit, and is left out."""
