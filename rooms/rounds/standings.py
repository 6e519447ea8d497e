"""The order by points. It is worked out from the rounds each time, so a correction moves it."""

from collections import Counter, defaultdict
from itertools import groupby

from protocol.rounds import Outcome, Standing
from rooms.records import Event
from rooms.rounds.progress import Progress

NAMELESS = "—"


def points_for(event: Event, outcome: Outcome) -> int:
    if outcome == "win":
        return event.win_points
    return event.draw_points if outcome in ("shared", "draw") else event.loss_points


def standings(progress: Progress) -> list[Standing]:
    """Best first: by points, and then by the points of everyone that they have played against."""
    entrants, event = progress.tournament.entrants, progress.event
    byes = Counter(id for round in progress.rounds for id in round.byes)
    counted = [each for round in progress.rounds for each in round.placings if each.outcomes]

    had: defaultdict[str, list[Outcome]] = defaultdict(list)
    points = {id: byes[id] * event.win_points for id in entrants}
    for placing in counted:
        for id, outcome in zip(placing.players, placing.outcomes or (), strict=True):
            had[id].append(outcome)
            points[id] += points_for(event, outcome)

    opponents = dict.fromkeys(entrants, 0)
    for placing in counted:
        together = sum(points[id] for id in placing.players)
        for id in placing.players:
            opponents[id] += together - points[id]

    rows = [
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
            status=progress.status(id),
            bot=entrant.bot,
        )
        for id, entrant in entrants.items()
        if entrant.status != "removed" or had[id] or byes[id] or id in progress.placing_of
    ]
    return _ranked(rows)


def _ranked(rows: list[Standing]) -> list[Standing]:
    ranked: list[Standing] = []
    for _, equals in groupby(sorted(rows, key=_merit, reverse=True), key=_merit):
        rank = len(ranked) + 1
        for row in equals:
            row.rank = rank
            ranked.append(row)
    return ranked


def _merit(row: Standing) -> tuple[int, int]:
    return row.points, row.opponents_points
