"""The sums behind the playtest report, so that no page has to read every match."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from rooms.core.draft import Draft, Records
from rooms.playtest import entry_keys
from rooms.playtest.figures import QUESTIONS
from rooms.playtest.outcomes import add_outcome, counted_with, outcome
from rooms.records import Feedback, Group, Outcomes, Rating, Ratings, Sums

RECENT_MATCHES = 12


def with_matches(records: Records, matches: list[Group]) -> dict[str, Sums]:
    """The sums that these matches belong to, by id, with the matches added. Nothing is put."""
    shares = entry_keys.shares(records, matches)
    return {id: _add_matches(_sums(records, id), share) for id, share in shares.items()}


def replace_feedback(draft: Draft, old: Feedback | None, new: Feedback | None) -> None:
    """Count a feedback in the place of the same player's earlier one on the same match."""
    either = new or old
    assert either
    id = f"{either.game}.{either.player}"
    before = draft.find(Ratings, id) or Ratings(id=id)
    by_match = {match: each for match, each in before.by_match.items() if match != either.match}
    if new:
        given = {name: getattr(new, name) for name in QUESTIONS}
        answers = {name: int(answer) for name, answer in given.items() if answer is not None}
        answers |= new.answers | dict.fromkeys(new.texts, 1)
        by_match[new.match] = Rating(new.counted_in, new.written_at, answers)
    after = replace(before, by_match=by_match)
    if by_match:
        draft.put(after)
    else:
        draft.drop(after)

    comments = _comments(new) - _comments(old)
    for sums in [_sums(draft, id) for id in either.counted_in]:
        was, now = _last_answers(before, sums), _last_answers(after, sums)
        counts = defaultdict(Counter, {name: Counter(each) for name, each in sums.answers.items()})
        for name, answer in was.items():
            counts[name][answer] -= 1
        for name, answer in now.items():
            counts[name][answer] += 1
        summed = {name: dict(sorted((+each).items())) for name, each in counts.items()}
        draft.put(replace(sums, answers=summed, comments=sums.comments + comments))


def _sums(records: Records, id: str) -> Sums:
    return records.find(Sums, id) or Sums(id=id)


def _add_matches(sums: Sums, matches: list[Group]) -> Sums:
    outcomes = dict(sums.outcomes)
    for match in matches:
        if outcome(match) == "finished":
            players = counted_with(len(match.seats)).start
            outcomes[players] = add_outcome(outcomes.get(players, Outcomes()), match)
    recent = [*sums.recent, *((match.started_at or 0, match.id) for match in matches)]
    return replace(
        sums,
        started=sums.started + len(matches),
        abandoned=sums.abandoned + sum(outcome(match) == "abandoned" for match in matches),
        outcomes=outcomes,
        versions=tuple(sorted({*sums.versions, *(match.version or "" for match in matches)})),
        recent=tuple(sorted(recent, reverse=True)[:RECENT_MATCHES]),
    )


def _last_answers(ratings: Ratings, sums: Sums) -> dict[str, int]:
    """A player's last answer to each question. One keen player's ten matches are one opinion."""
    own = [each for each in ratings.by_match.values() if sums.id in each.counted_in]
    own.sort(key=lambda rating: rating.written_at)
    return {name: answer for rating in own for name, answer in rating.answers.items()}


def _comments(feedback: Feedback | None) -> int:
    return bool(feedback and feedback.counted_in and feedback.has_words)
