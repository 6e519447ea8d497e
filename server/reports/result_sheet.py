"""An event's results as rows: one for each player in each match that is over, and for each bye."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rooms.core.draft import Records
from rooms.erasing import ERASED
from rooms.playtest.outcomes import role_name
from rooms.records import Event, Group, Placing, Round, Tournament, Version
from rooms.rounds.outcomes import of_seat
from rooms.rounds.progress import Progress, tournament_of
from rooms.rounds.standings import points_for
from server.reports.sheets import Cell, Row, Sheet, UserText, utc, yes_or_no


class _Line(NamedTuple):
    """Its fields are the columns."""

    round: Cell = None
    table: Cell = None
    game: Cell = None
    name: Cell = None
    result: Cell = None
    score: Cell = None
    points: Cell = None
    corrected: Cell = None
    seat: Cell = None
    role: Cell = None
    bot: Cell = None
    game_title: Cell = None
    finished_utc: Cell = None
    match: Cell = None
    player: Cell = None


def results(records: Records, event: Event) -> Sheet:
    """With rounds it is read a round at a time, and otherwise as the matches have finished."""
    if not event.rounds:
        return Sheet("results", _Line._fields, _match_rows, "finished")
    numbers = [str(each + 1) for each in range(tournament_of(records, event).rounds)]
    return Sheet("results", _Line._fields, partial(_round_rows, event), numbers)


def _match_rows(ids: list[str], records: Records) -> Iterable[Row]:
    matches = records.find_all(Group, ids)
    titles = _titles(records, matches)
    return (line for match in matches for line in _of_match(match, titles))


def _round_rows(event: Event, numbers: list[str], records: Records) -> Iterable[Row]:
    progress = Progress(records, event)
    # A slice, since the event may have been deleted in the meantime.
    rounds = progress.rounds[int(numbers[0]) - 1 : int(numbers[-1])]
    groups = records.find_all(Group, (each.group for round in rounds for each in round.placings))
    titles = _titles(records, groups)
    matches = {group.id: group for group in groups}
    return (line for round in rounds for line in _of_round(progress, round, matches, titles))


def _of_match(match: Group, titles: dict[str, str]) -> Iterator[_Line]:
    if not (result := match.result):
        return
    for index, seat in enumerate(match.seats):
        line = _Line(
            table=match.table_number,
            game=UserText(match.game),
            result=of_seat(result, index) or "abandoned",
            score=result.scores[index] if result.scores else None,
            seat=index + 1,
            role=UserText(role_name(result.roles[index])) if result.roles else None,
            bot=yes_or_no(seat.bot),
            game_title=UserText(titles[match.id]),
            finished_utc=utc(match.finished_at),
            match=match.id,
        )
        yield _named(line, seat.person, seat.name)


def _of_round(
    progress: Progress, round: Round, matches: dict[str, Group], titles: dict[str, str]
) -> Iterator[_Line]:
    """The results are those that the standings count, whatever the match itself says."""
    event, tournament = progress.event, progress.tournament

    def line_for(id: str, line: _Line) -> _Line:
        entrant = tournament.entrants[id]
        line = line._replace(round=round.number, bot=line.bot or yes_or_no(entrant.bot))
        return _named(line, id, entrant.name)

    for placing in round.placings:
        if placing.outcomes is None:
            continue
        played = _as_played(tournament, placing, matches.get(placing.group), titles)
        outcomes = dict(zip(placing.players, placing.outcomes, strict=False))
        for id in placing.players:
            line = played.get(id) or _Line(table=placing.table, game=UserText(placing.game))
            yield line_for(id, line)._replace(
                result=outcomes.get(id, "abandoned"),
                points=points_for(event, outcomes[id]) if outcomes else 0,
                corrected=yes_or_no(placing.entered),
                match=placing.group,
            )
    for id in round.byes:
        yield line_for(id, _Line(result="bye", points=event.win_points))


def _as_played(
    tournament: Tournament, placing: Placing, match: Group | None, titles: dict[str, str]
) -> dict[str | None, _Line]:
    """By entrant. Whoever left before the start has no seat, and a bot's seat has no id."""
    if not (match and match.result):
        return {}
    bots = (id for id in placing.players if tournament.entrants[id].bot)
    ids = (seat.person or next(bots, None) for seat in match.seats)
    return dict(zip(ids, _of_match(match, titles), strict=True))


def _named(line: _Line, player: str | None, name: str) -> _Line:
    """Someone who was removed or erased has no id either, which would tie their rows together."""
    if name in ("", ERASED):
        return line._replace(name=None, player=None)
    return line._replace(name=UserText(name), player=player)


def _titles(records: Records, groups: list[Group]) -> dict[str, str]:
    """By the id of each group that has started."""
    versions = {group.id: group.version for group in groups if group.version}
    found = records.get_all(Version, versions.values())
    return {id: version.title for id, version in zip(versions, found, strict=True)}
