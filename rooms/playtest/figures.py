"""The playtest report's figures for one entry, worked out from its sums."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from protocol.feedback import SCALE, FeedbackQuestion
from protocol.steps import CROWD
from rooms.playtest import estimates
from rooms.playtest.estimates import Estimate, Verdict
from rooms.playtest.samples import Sample, median
from rooms.playtest.win_rates import WinRate, win_rate
from rooms.records import Outcomes, Sums

QUESTIONS = ("fun", "clarity", "again")


class SeatWins(NamedTuple):
    number: int
    wins: int
    share: Estimate
    verdict: Verdict


class Balance(NamedTuple):
    """Wins by seat and by role at one player count, among the matches that somebody won."""

    players: int
    won: int
    without_winner: int
    fair: float
    seats: list[SeatWins]
    """Empty for a crowd."""
    roles: dict[str, WinRate]


class Spread(NamedTuple):
    """Some scores: their median, and the ends of their middle half."""

    median: Estimate
    lower: float
    upper: float


class Scoring(NamedTuple):
    """The scores at one player count."""

    players: int
    seats: list[Spread]
    winning: Spread | None
    margin: Spread | None
    least: float
    most: float
    everyone: Spread | None
    """For a crowd, in the place of `seats`."""


class Poll(NamedTuple):
    """How people answered one of the game's own questions."""

    question: FeedbackQuestion
    counts: Counter[int]

    @property
    def measure(self) -> Estimate | None:
        """The mean of a scale, or the share who said yes."""
        match self.question.kind:
            case "scale":
                return estimates.of_mean(self.counts, SCALE[0], SCALE[-1])
            case "yes_no":
                return self.share(True)
        return None

    def share(self, answer: int) -> Estimate | None:
        return estimates.of_share(self.counts[answer], self.counts.total())


class Length(NamedTuple):
    """Medians at one player count, since a larger group often takes longer."""

    players: int
    matches: int
    seconds: float | None
    """None for simulated matches."""
    moves: float


class Figures(NamedTuple):
    started: int
    finished: int
    abandoned: int
    running: int
    measures: dict[str, Estimate | None]
    """Of `abandoned`, `seconds`, `moves`, `fun`, `clarity`, `again`, `winning_score`, `margin`,
    and the game's own questions by id. None without a sample."""
    answers: dict[str, Counter[int]]
    """How many people gave each answer to `fun`, `clarity` and `again`."""
    seconds: Sample
    moves: Sample
    scores: Sample
    margins: Sample
    balances: list[Balance]
    polls: list[Poll]


def figures(sums: Sums, questions: Iterable[FeedbackQuestion]) -> Figures:
    """Work out the figures. An abandoned match has no length or winner, but its feedback counts."""
    by_players = sorted(sums.outcomes.items())
    seconds, moves = _samples(*sums.outcomes.values())
    finished, abandoned = len(moves), sums.abandoned
    answers = {name: Counter(sums.answers.get(name, {})) for name in QUESTIONS}
    polls = [Poll(each, Counter(sums.answers.get(each.id, {}))) for each in questions]
    winning = Sample(each.winning_scores for each in sums.outcomes.values())
    margins = Sample(each.margins for each in sums.outcomes.values())
    return Figures(
        started=sums.started,
        finished=finished,
        abandoned=abandoned,
        running=sums.started - finished - abandoned,
        measures={
            "abandoned": estimates.of_share(abandoned, finished + abandoned),
            "seconds": estimates.of_median(seconds),
            "moves": estimates.of_median(moves),
            "fun": estimates.of_mean(answers["fun"], SCALE[0], SCALE[-1]),
            "clarity": estimates.of_mean(answers["clarity"], SCALE[0], SCALE[-1]),
            "again": estimates.of_share(answers["again"][True], answers["again"].total()),
            "winning_score": estimates.of_median(winning, least=-inf),
            "margin": estimates.of_median(margins),
            **{poll.question.id: poll.measure for poll in polls},
        },
        answers=answers,
        seconds=seconds,
        moves=moves,
        scores=Sample(seat for each in sums.outcomes.values() for seat in each.scores.values()),
        margins=margins,
        balances=[_balance(*each) for each in by_players],
        polls=polls,
    )


def lengths(sums: Sums) -> list[Length]:
    found = []
    for players, outcomes in sorted(sums.outcomes.items()):
        seconds, moves = _samples(outcomes)
        found.append(
            Length(players, len(moves), median(seconds) if seconds else None, median(moves))
        )
    return found


def scorings(sums: Sums) -> list[Scoring]:
    return [
        _scoring(players, each) for players, each in sorted(sums.outcomes.items()) if each.scores
    ]


def _scoring(players: int, outcomes: Outcomes) -> Scoring:
    seats = [spread for seat in outcomes.scores.values() if (spread := _spread(Sample([seat])))]
    return Scoring(
        players,
        seats if players <= CROWD else [],
        _spread(Sample([outcomes.winning_scores])),
        _spread(Sample([outcomes.margins])),
        min(map(min, outcomes.scores.values())),
        max(map(max, outcomes.scores.values())),
        everyone=None if players <= CROWD else seats[0],
    )


def _spread(scores: Sample) -> Spread | None:
    middle = estimates.of_median(scores, least=-inf)
    quarter = len(scores) // 4
    return Spread(middle, scores[quarter], scores[-1 - quarter]) if middle else None


def _samples(*outcomes: Outcomes) -> tuple[Sample, Sample]:
    """The matches' seconds, and their moves."""
    seconds = Sample((each.milliseconds for each in outcomes), divisor=1000)
    return seconds, Sample(each.moves for each in outcomes)


def _balance(players: int, outcomes: Outcomes) -> Balance:
    won, wins = outcomes.won, Counter(outcomes.wins)
    # Where teams win together, a fair share is more than one in `players`.
    fair = wins.total() / (players * won) if won else 1 / players
    comparisons = _comparisons(players)
    seats = [
        SeatWins(number, count, share, estimates.compare_with_fair(fair, count, won, comparisons))
        for number, count in enumerate((wins[seat] for seat in range(players)), 1)
        if players <= CROWD and (share := estimates.of_share(count, won))
    ]
    roles = {
        role: rate
        for role, own in sorted(outcomes.roles.items())
        if (rate := win_rate(own, _comparisons(len(outcomes.roles))))
    }
    return Balance(players, won, sum(outcomes.moves.values()) - won, fair, seats, roles)


def _comparisons(shares: int) -> int:
    # Of two, one's share says all about the other's.
    return shares if shares > 2 else 1
