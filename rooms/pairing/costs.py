"""What it costs to put two players together, or one at a table or on a bye.

Each aim outweighs all those after it together:

1. Nobody gets a bye while someone who has had fewer plays.
2. Few repeated meetings.
3. Byes go to the lowest placed.
4. In a Swiss round, those in a group have about the same points.
5. People play games that they have not played yet, and of two players one is due the first seat.
"""

from collections.abc import Sequence

from rooms.pairing.requests import Contender
from rooms.pairing.sizes import GroupSize

_SECOND_BYE, _MEETING, _PLACE, _POINTS = 10**40, 10**32, 10**24, 10**8


class Costs:
    """Players are known by their index. The group after the last is the byes."""

    def __init__(
        self, players: Sequence[Contender], groups: Sequence[GroupSize], *, swiss: bool
    ) -> None:
        self.sizes = [size for _, size in groups]
        self.in_pairs = set(self.sizes) == {2}
        self.together = [
            [0 if one is other else self._of_two(one, other, swiss) for other in players]
            for one in players
        ]
        lowest, fewest = max(each.rank for each in players), min(each.byes for each in players)
        varied = len({table.game for table, _ in groups}) > 1
        self.placed = [
            [varied * each.games.get(table.game, 0) for table, _ in groups]
            + [_SECOND_BYE * (each.byes - fewest) + _PLACE * (lowest - each.rank)]
            for each in players
        ]

    def have_met(self, one: int, other: int) -> bool:
        return self.together[one][other] >= _MEETING

    def _of_two(self, one: Contender, other: Contender, swiss: bool) -> int:
        meetings = max(one.met.get(other.id, 0), other.met.get(one.id, 0))
        gap = (one.points - other.points) ** 2 if swiss else 0
        both_due = max(0, _due_first(one) * _due_first(other)) if self.in_pairs else 0
        return _MEETING * meetings + _POINTS * gap + both_due


def _due_first(player: Contender) -> int:
    """Above 0 if they have gone second more often than first."""
    return player.played - 2 * player.firsts
