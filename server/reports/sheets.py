"""A game's matches, seats and feedback as rows, for a file of any format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from rooms.core.draft import Records
from rooms.playtest import report
from rooms.playtest.feedback import answer_to
from rooms.playtest.outcomes import duration, outcome, role_name
from rooms.playtest.report import PlayedMatch
from rooms.records import Feedback, Group, Version

Cell = str | float | datetime | None
Row = tuple[Cell, ...]

ORIGIN_COLUMNS = ("match", "version", "version_note", "event", "hosted", "with_bots", "players")
MATCH_COLUMNS = ("table", "started_utc", "status", "result", "winning_seats", "seconds", "moves")
SEAT_COLUMNS = ("seat", "bot", "won", "score", "role")
FEEDBACK_COLUMNS = ("written_utc", "name", "writer", "fun", "clarity", "play_again", "comment")


class UserText(str):
    """What a person typed, which a spreadsheet must not compute."""


class Sheet(NamedTuple):
    name: str
    columns: tuple[str, ...]
    rows: Callable[[list[str], Records], Iterable[Row]]
    """The rows for these ids. It reads all its records at once, and may work rows out later."""
    source: str | list[str]
    """The game's or event's index that lists the ids, oldest first, or else the ids themselves."""


def matches(versions: Sequence[Version]) -> Sheet:
    """Each option of any version has a column, after all the others."""
    options = _option_columns(versions)

    def rows(ids: list[str], records: Records) -> list[Row]:
        return [
            (*_origin(played), *_outcome(played.match), *_options(played.match, options))
            for played in report.played_matches(records, ids)
        ]

    return Sheet("matches", (*ORIGIN_COLUMNS, *MATCH_COLUMNS, *options.values()), rows, "matches")


def seats(versions: Sequence[Version]) -> Sheet:
    """A row for each seat of each finished match."""
    options = _option_columns(versions)

    def rows(ids: list[str], records: Records) -> list[Row]:
        return [
            (*_origin(played), *seat, *_options(played.match, options))
            for played in report.played_matches(records, ids)
            if outcome(played.match) == "finished"
            for seat in _seats(played.match)
        ]

    return Sheet("seats", (*ORIGIN_COLUMNS, *SEAT_COLUMNS, *options.values()), rows, "matches")


def feedback(versions: Sequence[Version]) -> Sheet:
    """Each wording of each of the game's own questions has a column, after all the others."""
    options, questions = _option_columns(versions), _question_columns(versions)

    def rows(ids: list[str], records: Records) -> list[Row]:
        return [
            (
                *_origin(played),
                utc(given.written_at),
                UserText(writer.name),
                "guest" if writer.guest else "account",
                given.fun,
                given.clarity,
                yes_or_no(given.again),
                UserText(given.comment),
                *_options(played.match, options),
                *_answers(given, played.version, questions),
            )
            for given, writer, played in report.player_feedback(records, ids)
        ]

    columns = (*ORIGIN_COLUMNS, *FEEDBACK_COLUMNS, *options.values(), *questions.values())
    return Sheet("feedback", columns, rows, "feedback")


def _option_columns(versions: Sequence[Version]) -> dict[str, str]:
    return {key: f"option_{key}" for version in versions for key in version.options}


def _question_columns(versions: Sequence[Version]) -> dict[str, str]:
    """By id. A later wording is named by the version that brought it."""
    columns: dict[str, str] = {}
    for version in versions:
        for question in version.questions:
            name = f"answer_{question.key}"
            later = f"{name} (version {version.number})"
            columns.setdefault(question.id, later if name in columns.values() else name)
    return columns


def _options(match: Group, keys: Iterable[str]) -> Iterable[Cell]:
    return (_cell(match.options.get(key)) for key in keys)


def _answers(given: Feedback, version: Version, ids: Iterable[str]) -> Iterable[Cell]:
    answers = {question.id: answer_to(question, given) for question in version.questions}
    return (_cell(answers.get(id)) for id in ids)


def _outcome(match: Group) -> Row:
    seconds = duration(match)
    return (
        match.table_number,
        utc(match.started_at),
        outcome(match),
        match.result.kind if match.result else None,
        # With spaces or commas between them, two seats could be read as one number.
        " & ".join(str(seat + 1) for seat in match.result.winners) if match.result else None,
        None if seconds is None else round(seconds),
        match.moves if match.result else None,
    )


def _seats(match: Group) -> Iterator[Row]:
    result = match.result
    assert result
    for index, seat in enumerate(match.seats):
        yield (
            index + 1,
            yes_or_no(seat.bot),
            yes_or_no(index in result.winners),
            result.scores[index] if result.scores else None,
            UserText(role_name(result.roles[index])) if result.roles else None,
        )


def _cell(value: bool | int | str | None) -> Cell:
    if isinstance(value, bool):
        return yes_or_no(value)
    return UserText(value) if isinstance(value, str) else value


def _origin(played: PlayedMatch) -> tuple[Cell, ...]:
    match, version, event = played
    return (
        match.id,
        version.number,
        UserText(version.note),
        UserText(event.name),
        yes_or_no(event.hosted),
        yes_or_no(match.with_bots),
        len(match.seats),
    )


def yes_or_no(answer: bool | None) -> Cell:
    return None if answer is None else "yes" if answer else "no"


def utc(moment: float | None) -> Cell:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).replace(microsecond=0)
