"""How a bot picks and votes. It goes only by what its seat knows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.kit import Chance

if TYPE_CHECKING:
    from .game import NightWatch, Vote

CERTAIN = 100


def pick(game: NightWatch, seat: int, chance: Chance) -> int:
    strangers = [other for other in chance.shuffled(game.left()) if other not in game.circle(seat)]
    match game.roles[seat].value:
        case "smuggler" | "captain":
            named = [game.picks[ally].value for ally in game.circle(seat) if ally in game.picks]
            return max(strangers, key=lambda other: (other in named, game.trust[other]))
        case "watchman":
            return max(strangers, key=lambda other: game.trust[other])
        case "keeper":
            seen = dict(game.sightings[seat].value)
            return min(strangers, key=lambda other: (other in seen, game.trust[other]))
    return min(strangers, key=lambda other: game.trust[other])


def vote(game: NightWatch, seat: int, chance: Chance) -> Vote:
    """Follow the beam if it has shown anything, and else those who have been right before."""
    seen = dict(game.sightings[seat].value)

    def suspicion(other: int) -> int:
        if other in seen:
            return CERTAIN if seen[other] else -CERTAIN
        accusers = [voter for voter, vote in game.votes.items() if vote == other]
        backing = sum(max(0, 1 + game.trust[voter]) for voter in accusers)
        return backing - game.trust[other] + chance.below(4)

    allowed = game.tied or game.left()
    strangers = [other for other in chance.shuffled(allowed) if other not in game.circle(seat)]
    return max(strangers, key=suspicion) if strangers else "nobody"
