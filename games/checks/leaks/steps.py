"""Takes each step of a match again with one unknown changed, to see who could tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import msgpack

from games.checks.leaks import blame, concealed, refusals, unknowns, unwrapped
from games.checks.leaks.copies import Copy
from games.checks.leaks.unknowns import Held, Unknown
from games.checks.leaks.worlds import Changes, Viewer, World, attempt
from games.checks.problems import Finding, Kind
from games.checks.tracing.secrets import SecretSamples
from games.checks.tracing.trees import Keys
from games.kit import Chance, Game
from protocol.codec import encode_move
from protocol.steps import StepRequest

U = TypeVar("U", bound=Unknown)

FIRST_WORLDS = 300
WORLDS_A_STEP = 8
"""What a match may spend. Most steps take three or four, which leaves more for a showdown."""

SETUP_ROUNDS = 3
TRACES_A_FIELD = 4
"""In one match. Finding the line that writes a field takes the step again, a line at a time."""


class StepWatcher:
    """Follows one match, from its set-up."""

    def __init__(self, rules: type[Game], samples: SecretSamples) -> None:
        self._rules = rules
        self._samples = samples
        self._allowance = FIRST_WORLDS
        self._lively: set[Keys] = set()
        """The families of secrets that have made a difference."""
        self._traces: Counter[Keys] = Counter()
        self._copies: dict[Keys, Copy] = {}
        self._concealed = concealed.Watcher(samples)
        self._unwrapped = unwrapped.Watcher()

    @property
    def unseen_chance(self) -> set[str]:
        return self._unwrapped.unseen

    @property
    def is_spent(self) -> bool:
        """Whether the last step may have had more unknowns than could be tried."""
        return self._allowance <= 0

    def watch(self, request: StepRequest, chance: Chance) -> Iterator[Finding]:
        self._allowance += WORLDS_A_STEP
        real = World(self._rules, request, Changes())
        for copy in self._copies.values():
            yield from copy.follow(real)
        yield from self._unwrapped.follow(real)
        if real.over:
            return
        yield from self._concealed.watch(real, chance)
        yield from refusals.find(real, self._samples, chance)
        yield from self._unwrapped.watch_chance(real, chance)
        for _ in range(1 if request.number else SETUP_ROUNDS):
            for unknown, other in self._telling(real, chance):
                if other:
                    yield from self._unwrapped.watch(unknown, other)
                yield from self._judge(unknown, other)

    def _telling(self, real: World, chance: Chance) -> Iterator[tuple[Unknown, World | None]]:
        """Each unknown that makes a difference in the open, or that the game cannot do without."""
        yield from self._sift(list(unknowns.chosen(real, chance)), chance)
        if not real.secrets:
            return
        yield from self._sift(list(unknowns.drawn(real, chance)), chance)
        groups: dict[Keys, list[Held]] = defaultdict(list)
        for each in unknowns.held(real, self._samples, chance):
            groups[self._group_of(each)].append(each)
        for group in chance.shuffled(groups.values()):
            for unknown, other in self._sift(group, chance):
                self._lively.add(unknown.secret.family)
                yield unknown, other

    def _group_of(self, unknown: Held) -> Keys:
        """What is likely to make a difference is kept apart, so that all the rest take one try."""
        keys, family, hidden, _ = unknown.secret
        if isinstance(unknown.old, str) and unknown.old in unknown.real.named:
            return keys
        is_movers = hidden.known_to(unknown.real.request.seat)
        return family if is_movers and family in self._lively else ()

    def _sift(self, group: Sequence[U], chance: Chance) -> Iterator[tuple[U, World | None]]:
        """Change a whole group at once, and halve it only if that makes a difference."""
        if not group or self.is_spent:
            return
        real, first = group[0].real, group[0]
        other = self._world(real, reduce(or_, (each.changes for each in group)))
        if not other and len(group) == 1 and isinstance(first, Held) and first.old in real.named:
            other = self._world(real, first.changes | _renamed_move(first))
        if other and not real.is_told_apart_from(other):
            return
        if len(group) == 1:
            yield first, other
        elif not other or real.hidden_from(None) != other.hidden_from(None):
            halves = group[: len(group) // 2], group[len(group) // 2 :]
            for half in chance.shuffled(halves):
                yield from self._sift(half, chance)

    def _judge(self, unknown: Unknown, other: World | None) -> Iterator[Finding]:
        """One of a shuffled lot counts only if an exchange, which could really happen, shows."""
        real = unknown.real
        if unknown.swap:
            exchanged = self._world(real, unknown.swap)
            if not exchanged or not real.is_told_apart_from(exchanged):
                return
            if viewers := self._left_out(unknown, exchanged, swapped=True):
                yield from self._blame(unknown, exchanged, viewers, exchanged)
            elif other and (viewers := self._left_out(unknown, other, swapped=False)):
                yield from self._blame(unknown, other, viewers, exchanged)
        elif other and (viewers := self._left_out(unknown, other, swapped=False)):
            yield from self._blame(unknown, other, viewers, other)

    def _left_out(self, unknown: Unknown, other: World, swapped: bool) -> list[Viewer]:
        if other.over:
            return []
        viewers = None, *other.seats
        return [each for each in viewers if unknown.is_hidden_from(each, other, swapped)]

    def _blame(
        self, unknown: Unknown, other: World, viewers: list[Viewer], possible: World
    ) -> Iterator[Finding]:
        """A finding for each way to tell `other` apart that also tells a `possible` world apart."""
        real = unknown.real
        yield from _overheard(unknown, other, viewers, possible)
        confirmed_fields = blame.fields(real, possible)
        for field, parts in blame.fields(real, other).items():
            # Steps that announce from other lines are likely to write from other lines too.
            sort = field, *(said.stack for said in real.step.said)
            if field not in confirmed_fields or self._traces[sort] >= TRACES_A_FIELD:
                continue
            state = blame.grafted(real, other, parts)
            for viewer in viewers:
                if real.looks_unlike(state, viewer):
                    self._traces[sort] += 1
                    yield Copy(unknown, other, parts, viewers).finding(viewer)
                    break
            else:
                if field not in self._copies or self._copies[field].is_gone:
                    self._traces[sort] += 1
                    self._copies[field] = Copy(unknown, other, parts, viewers)

    def _world(self, real: World, changes: Changes) -> World | None:
        self._allowance -= 1
        return attempt(self._rules, real.request, changes)


def _overheard(
    unknown: Unknown, other: World, viewers: list[Viewer], possible: World
) -> Iterator[Finding]:
    real = unknown.real
    to_all = {said.stack for said in blame.sayings(real, possible, None)}
    for viewer in viewers:
        confirmed = to_all
        # An exchange that gives a seat another role may well change what that seat alone is told.
        if real.granted_to(viewer) == possible.granted_to(viewer):
            confirmed = to_all | {said.stack for said in blame.sayings(real, possible, viewer)}
        for said in blame.sayings(real, other, viewer):
            if said.stack in confirmed:
                yield Finding(Kind.TOLD, unknown.told(f"This {said.what}", viewer), said.stack)


def _renamed_move(unknown: Held) -> Changes:
    """A move that names a card has to name what that card is changed to."""

    def renamed(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: renamed(value) for key, value in part.items()}
        if isinstance(part, list):
            return [renamed(value) for value in part]
        return unknown.new if part == unknown.old else part

    move = unknown.real.request.move
    return Changes(move=move and encode_move(renamed(msgpack.decode(move))))
