"""The order by points. It is worked out from the results each time, so a correction moves it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from protocol.rounds import Outcome, Standing
from rooms.records import Entrant, Event, Group
from rooms.rounds import outcomes
from rooms.rounds.progress import Progress

NAMELESS = "—"

_Match = dict[str, Outcome]
"""What it was for each of its players."""


def points_for(event: Event, outcome: Outcome) -> int:
    if outcome == "win":
        return event.win_points
    return event.draw_points if outcome in ("shared", "draw") else event.loss_points


def standings(progress: Progress) -> list[Standing]:
    """Best first: by points, and then by the points of everyone that they have played against."""
    entrants = {
        id: replace(entrant, status=progress.status(id))
        for id, entrant in progress.tournament.entrants.items()
    }
    matches = [
        dict(zip(placing.players, placing.outcomes, strict=True))
        for round in progress.rounds
        for placing in round.placings
        if placing.outcomes
    ]
    byes = Counter(id for round in progress.rounds for id in round.byes)
    return _ranked(
        row
        for row in _rows(progress.event, entrants, matches, byes)
        if row.status != "removed" or row.played or row.byes or row.player in progress.placing_of
    )


class MatchTally:
    """The standings of an event without rounds, from its matches as they are read, oldest first."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._people: dict[str, Entrant] = {}
        self._matches: list[_Match] = []

    def add(self, match: Group) -> None:
        if not match.result:
            return
        seats = {seat.person: index for index, seat in enumerate(match.seats) if seat.person}
        self._people |= {id: Entrant(match.seats[index].name) for id, index in seats.items()}
        had = {id: outcomes.of_seat(match.result, index) for id, index in seats.items()}
        self._matches.append({id: outcome for id, outcome in had.items() if outcome})

    def standings(self) -> list[Standing]:
        """Without bots, and without anyone whose name was removed or erased."""
        rows = _rows(self._event, self._people, self._matches, Counter())
        return _ranked(row for row in rows if row.name != NAMELESS)


def _rows(
    event: Event, entrants: dict[str, Entrant], matches: list[_Match], byes: Counter[str]
) -> list[Standing]:
    had: defaultdict[str, list[Outcome]] = defaultdict(list)
    points = {id: byes[id] * event.win_points for id in entrants}
    for match in matches:
        for id, outcome in match.items():
            had[id].append(outcome)
            points[id] += points_for(event, outcome)

    opponents = dict.fromkeys(entrants, 0)
    for match in matches:
        together = sum(points[id] for id in match)
        for id in match:
            opponents[id] += together - points[id]

    return [
        Standing(
            player=id,
            name=entrant.name or NAMELESS,
            rank=0,
            points=points[id],
            played=len(had[id]),
            byes=byes[id],
            opponents_points=opponents[id],
            wins=had[id].count("win"),
            draws=had[id].count("draw") + had[id].count("shared"),
            losses=had[id].count("loss"),
            status=entrant.status,
            bot=entrant.bot,
        )
        for id, entrant in entrants.items()
    ]


def _ranked(rows: Iterable[Standing]) -> list[Standing]:
    ranked: list[Standing] = []
    for _, equals in groupby(sorted(rows, key=_merit, reverse=True), key=_merit):
        rank = len(ranked) + 1
        for row in equals:
            row.rank = rank
            ranked.append(row)
    return ranked


def _merit(row: Standing) -> tuple[int, int]:
    return row.points, row.opponents_points
