"""Secrets that are in no `Hidden`: what one seat is shown, while another seat cannot tell."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from games.checks.leaks import blame
from games.checks.leaks.copies import Shadow
from games.checks.leaks.unknowns import Chosen, Held, Unknown
from games.checks.leaks.worlds import Changes, World, attempt
from games.checks.problems import Finding, Kind
from games.checks.tracing import lines
from games.checks.tracing.secrets import is_text_id, is_wrapped
from games.checks.tracing.trees import Keys, children, keyed_parts, path_text, plain
from games.kit import Chance
from games.runtime.positions import may_act

LOOKS_A_FIELD = 2
"""In one match, at how many of the steps that fill it by chance."""
SINGLE_CHANGES = 12
PAIRED_CHANGES = 16


class Watcher:
    """Follows one match, from its set-up."""

    def __init__(self) -> None:
        self._looks: list[Keys] = []
        self._shadows: dict[Keys, Shadow] = {}
        self.unseen: set[str] = set()
        """The plain fields that chance fills, and that nobody was shown at once."""

    def watch_chance(self, real: World, chance: Chance) -> Iterator[Finding]:
        if not real.step.drawn:
            return
        afresh = attempt(real.rules, replace(real.request, seed=chance.token(16)), Changes())
        filled = _plain_fields(real, afresh) if afresh else {}
        due = [field for field in filled if self._looks.count(field) < LOOKS_A_FIELD]
        if not afresh or not due:
            return
        self._looks += due
        for field in due:
            state = blame.grafted(real, afresh, filled[field])
            if not any(real.looks_unlike(state, viewer) for viewer in (None, *real.seats)):
                self.unseen.add(path_text("self", field))
                self._shadows[filled[field][0]] = Shadow(state)
        rigged = (attempt(real.rules, real.request, each) for each in _riggings(real, chance))
        worlds = {each.state: each for each in [real, *rigged] if each}
        for one, other in combinations(worlds.values(), 2):
            if one.sight(None) != other.sight(None) or not _hide_the_same(one, other):
                continue
            if found := self._find(one, other, real.seats, "what chance drew"):
                yield from found
                return

    def watch(self, unknown: Unknown, other: World) -> Iterator[Finding]:
        """Look at what becomes of a move, or of a value that leaves its `Hidden`."""
        real = unknown.real
        if real.heard_by(None) != other.heard_by(None):
            return
        if isinstance(unknown, Chosen):
            # A choice is no secret while its maker alone acts, as when they pick a piece to move.
            game = real.game()
            acting = [seat for seat in real.seats if may_act(game, seat)]
            yield from self._find(real, other, acting, "a move")
        elif isinstance(unknown, Held) and _hide_the_same(real, other):
            yield from self._find(real, other, real.seats, "a value that was hidden")

    def follow(self, real: World) -> Iterator[Finding]:
        for keys, shadow in self._shadows.items():
            other = shadow.beside(real)
            if other and (split := self._split(real, other, real.seats)):
                shadow.end()
                yield _finding(real, keys, "what chance drew", *split)

    def _find(self, one: World, other: World, kept_out: Sequence[int], what: str) -> list[Finding]:
        if not (fields := _plain_fields(one, other)):
            return []
        if not (split := self._split(one, other, kept_out)):
            return []
        return [
            _finding(one, parts[0], what, *split)
            for parts in fields.values()
            if one.looks_unlike(blame.grafted(one, other, parts), split[0])
        ]

    def _split(self, one: World, other: World, kept_out: Sequence[int]) -> tuple[int, int] | None:
        """A seat that can tell the two apart, and one of `kept_out` that cannot."""
        if one.heard_by(None) != other.heard_by(None) or one.sight(None) != other.sight(None):
            return None
        if not all(one.sight(seat) and other.sight(seat) for seat in one.seats):
            return None
        aware = [seat for seat in one.seats if one.sight(seat) != other.sight(seat)]
        shown = [seat for seat in aware if _on_screen(one, seat) != _on_screen(other, seat)]
        blind = [seat for seat in kept_out if seat not in aware]
        return (shown[0], blind[0]) if shown and blind else None


def _on_screen(world: World, seat: int) -> list[tuple[Keys, object]]:
    """A view without what its taps send, which tells apart even two pieces that are alike."""
    return [
        (keys, part)
        for keys, part in keyed_parts(plain(world.game().view(seat)))
        if not children(part) and {"move", "pick"}.isdisjoint(keys)
    ]


def _hide_the_same(one: World, other: World) -> bool:
    return one.hidden_from(None) == other.hidden_from(None)


def _plain_fields(one: World, other: World) -> dict[Keys, list[Keys]]:
    fields = blame.fields(one, other)
    return {
        name: parts
        for name, parts in fields.items()
        if not is_wrapped(one.tree, parts[0]) and not is_text_id(one.tree, parts[0])
    }


def _riggings(real: World, chance: Chance) -> Iterator[Changes]:
    """Small changes to the draws. Some change two neighbours, which may leave a total as it is."""
    drawn = real.step.drawn
    places = [(number, at) for number, draw in enumerate(drawn) for at in range(len(draw.picks))]
    if not places:
        return
    # Cards are dealt from one end of a deck or the other.
    ends = [*places[:2], *places[-2:]]
    singles = [[place] for place in [*ends, *chance.shuffled(places)][:SINGLE_CHANGES]]
    for changing in [*singles, *[chance.choice([ends[:2], ends[-2:]])] * PAIRED_CHANGES]:
        yield Changes(draws={each: chance.below(len(drawn[each[0]].options)) for each in changing})


def _finding(world: World, keys: Keys, what: str, shown: int, blind: int) -> Finding:
    cause = (
        f"{path_text('self', keys[:1])} holds {what}, which seat {shown} is shown and seat {blind} "
        "is not. It is in no Hidden, so nothing checks where else it shows. Wrap it, as in "
        "Hidden(value, seats=[seat])."
    )
    return Finding(Kind.UNWRAPPED, cause, (lines.declaration(world.game(), keys),))
