"""What one finished match adds to the sums: its length, its winners, its roles and its scores."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from protocol.steps import CROWD, MAX_SEATS, Result
from protocol.words import Translated
from rooms.records import Group, Outcomes, Wins
from rooms.records.playtests import Scores

EXACT_LENGTHS = 1000
"""Past this many different lengths, new ones are rounded, so that the sums stop growing."""
EXACT_SCORES = 250
"""Past this many different scores, a new one counts as the nearest of them."""
MAX_ROLES = 50
"""At one player count. Any that comes later is left out."""
BANDS = (range(CROWD + 1, 51), range(51, 101), range(101, MAX_SEATS + 1))
"""Crowds are summed by these sizes and not by seat, since two are seldom of one size."""


def counted_with(players: int) -> range:
    """The player counts that are summed together with this one, under the first of them."""
    return next((band for band in BANDS if players in band), range(players, players + 1))


def outcome(match: Group) -> str:
    """`running`, `abandoned` or `finished`."""
    if not match.result:
        return "running"
    return "abandoned" if match.result.kind == "abandoned" else "finished"


def duration(match: Group) -> float | None:
    if match.started_at is None or match.finished_at is None:
        return None
    # Two workers' clocks may differ.
    return max(0, match.finished_at - match.started_at)


def role_name(role: str | Translated) -> str:
    return role if isinstance(role, str) else role.text(role.source)


def wins_of(seats: Collection[int], match: Group) -> Wins:
    """How these seats fared in a match. It says nothing if nobody won."""
    winners = set(match.result.winners if match.result else ())
    if not (seats and winners):
        return Wins()
    expected = len(seats) * len(winners) / len(match.seats)
    return Wins(1, len(seats), len(winners.intersection(seats)), expected)


def add_outcome(outcomes: Outcomes, match: Group) -> Outcomes:
    assert match.result
    seconds = duration(match)
    lengths = [] if seconds is None else [int(seconds * 1000)]
    if len(outcomes.milliseconds) >= EXACT_LENGTHS:
        lengths = list(map(_rounded, lengths))
    winners = set(match.result.winners) if len(match.seats) <= CROWD else ()
    return replace(
        _add_scores(outcomes, match.result),
        milliseconds=_one_more(outcomes.milliseconds, lengths),
        moves=_one_more(outcomes.moves, [match.moves]),
        wins=_one_more(outcomes.wins, winners),
        won=outcomes.won + bool(match.result.winners),
        roles=_add_roles(outcomes.roles, match),
    )


def _add_roles(before: Mapping[str, Wins], match: Group) -> dict[str, Wins]:
    assert match.result
    seats: dict[str, list[int]] = {}
    for seat, role in enumerate(match.result.roles or ()):
        seats.setdefault(role_name(role), []).append(seat)
    roles = dict(before)
    for name, own in seats.items():
        if match.result.winners and (name in roles or len(roles) < MAX_ROLES):
            roles[name] = roles.get(name, Wins()) + wins_of(own, match)
    return roles


def _add_scores(outcomes: Outcomes, result: Result) -> Outcomes:
    if not result.scores:
        return outcomes
    scores = dict(enumerate(result.scores))
    winning = [scores[seat] for seat in result.winners]
    losing = [score for seat, score in scores.items() if seat not in result.winners]
    # By distance, since in some games the lowest score wins.
    margin = min((abs(ahead - behind) for ahead in winning for behind in losing), default=None)
    by_seat = dict(outcomes.scores)
    for seat, score in scores.items():
        counted = seat if len(scores) <= CROWD else 0
        by_seat[counted] = _add_score(by_seat.get(counted, {}), score)
    return replace(
        outcomes,
        scores=by_seat,
        winning_scores=_add_score(outcomes.winning_scores, max(winning, default=None)),
        margins=_add_score(outcomes.margins, margin),
    )


def _add_score(counts: Scores, score: float | None) -> Scores:
    if score is None:
        return counts
    counted = score
    if score not in counts and len(counts) >= EXACT_SCORES:
        counted = min(counts, key=lambda known: abs(known - score))
    return {**counts, counted: counts.get(counted, 0) + 1}


def _rounded(milliseconds: int) -> int:
    """The middle of a span whose lengths the report all shows alike."""
    span = 500 if milliseconds < 60_000 else 1000 if milliseconds < 3_600_000 else 60_000
    return milliseconds // span * span + span // 2


def _one_more(counts: Mapping[int, int], values: Iterable[int]) -> dict[int, int]:
    return {**counts, **{value: counts.get(value, 0) + 1 for value in values}}
