"""One round's groups, byes and seats."""

from collections.abc import Sequence
from fractions import Fraction

from games.kit import Chance
from rooms.pairing import matching, sizes
from rooms.pairing.costs import Costs
from rooms.pairing.requests import Contender, Pairing, PairingRequest, Placed
from rooms.pairing.swapping import Arrangement


def pair(asked: PairingRequest) -> Pairing:
    """With too few players for any table, there are no groups and all have a bye."""
    chance, swiss = Chance(str(asked.seed).encode()), asked.kind == "swiss"
    players = chance.shuffled(asked.players)
    groups = sizes.split(len(players), asked.tables)
    if not groups:
        return Pairing([], [each.id for each in asked.players])
    if swiss:
        players.sort(key=lambda each: each.rank)
    members: list[list[Contender]] = [[] for _ in range(len(groups) + 1)]
    for player, group in zip(
        players, _arrange(Costs(players, groups, swiss=swiss), chance), strict=True
    ):
        members[group].append(player)
    *playing, byes = members
    if swiss and len({(table.game, table.seats) for table, _ in groups}) == 1:
        # The leaders play at the first table.
        playing.sort(key=lambda group: sorted(each.rank for each in group))
    return Pairing(
        [
            Placed(table.number, _seated(group, chance))
            for (table, _), group in zip(groups, playing, strict=True)
        ],
        [each.id for each in byes],
    )


def _arrange(costs: Costs, chance: Chance) -> list[int]:
    """The group of each player."""
    count = len(costs.placed)
    if costs.in_pairs:
        start = matching.cheapest_pairs(costs)
    else:
        start = [group for group, size in enumerate(costs.sizes) for _ in range(size)]
        start += [len(costs.sizes)] * (count - len(start))
    arrangement = Arrangement(costs, start)
    # The best pairs may still be at a table whose game they know.
    arrangement.descend(set(range(count)), [])
    if not costs.in_pairs:
        arrangement.search(chance)
    return arrangement.group_of


def _seated(group: Sequence[Contender], chance: Chance) -> list[str]:
    """In a random order, but first whoever has been first least for the matches they have had."""
    order = chance.shuffled(group)
    first = min(order, key=lambda each: each.firsts - Fraction(each.played, len(group)))
    return [first.id, *(each.id for each in order if each is not first)]
