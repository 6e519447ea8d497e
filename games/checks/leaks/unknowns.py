"""What goes into a step that a viewer may not know, and whether it is still hidden afterwards.

A card that is played face up is hidden before the step and not after it. One that is laid face down
has only moved. So each unknown is given another value, and sought in what the step leaves hidden.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import msgpack

from games.checks.leaks.worlds import Changes, Viewer, World
from games.checks.problems import brief, viewer_name
from games.checks.tracing.secrets import Secret, SecretSamples, by_family, masked, secrets_in
from games.checks.tracing.trees import Keys, leaves, path_text, unpacked
from games.kit import Chance, Game, RoomGame
from protocol.codec import encode_move
from protocol.inputs import filled_in
from protocol.steps import JOINS, LEAVES, NIL

COMPARED_MOVES = 6


@dataclass
class Contrast:
    """How the values that are hidden from one viewer differ between two worlds."""

    real: dict[Keys, Any]
    other: dict[Keys, Any]

    @cached_property
    def lost(self) -> set[Any]:
        return set(Counter(self.real.values()) - Counter(self.other.values()))

    @cached_property
    def gained(self) -> set[Any]:
        return set(Counter(self.other.values()) - Counter(self.real.values()))

    @cached_property
    def places(self) -> list[Keys]:
        """Where they differ. Nowhere, if the two have not even the same shape."""
        if self.real.keys() != self.other.keys():
            return []
        return [keys for keys, value in self.real.items() if value != self.other[keys]]

    @property
    def is_reordering(self) -> bool:
        return bool(self.places) and not self.lost

    def carries(self, old: set[Any], new: set[Any]) -> bool:
        """Whether one world hides the old values where the other hides the new, and no more."""
        return bool(self.lost and self.gained) and self.lost <= old and self.gained <= new


@dataclass
class Unknown:
    """One value that went into a step, and another that it might have been."""

    real: World
    old: Any
    new: Any
    changes: Changes
    swap: Changes | None = None
    """For one of a shuffled lot, which no match could hold twice: an exchange with another."""

    @property
    def name(self) -> str:
        raise NotImplementedError

    def told(self, subject: str, viewer: Viewer, reach: str = "") -> str:
        return (
            f"{subject} depends on {self.name}, which is still hidden from {viewer_name(viewer)} "
            f"after the step: it differs with {brief(self.new)} in place of {brief(self.old)}."
            f"{reach} If the rules make the whole value known, call show() or reveal()."
        )

    def is_hidden_from(self, viewer: Viewer, other: World, swapped: bool) -> bool:
        """Whether the step leaves this hidden from a viewer who did not know it."""
        contrast = Contrast(self.real.hidden_from(viewer), other.hidden_from(viewer))
        if contrast.real == contrast.other or (swapped and not contrast.is_reordering):
            return False
        granted = self.real.granted_to(viewer) != other.granted_to(viewer)
        return not granted and self._is_kept(viewer, contrast, other)

    def _is_kept(self, viewer: Viewer, contrast: Contrast, other: World) -> bool:
        raise NotImplementedError

    def _is_carried(self, contrast: Contrast) -> bool:
        return contrast.carries(leaves(self.old), leaves(self.new))

    def _is_made_into(self, contrast: Contrast, stock: set[Any]) -> bool:
        """Whether a new hidden value is worked out from this, and not just picked from `stock`."""
        before = {each.keys for each in self._secrets_before}
        made = {contrast.real[keys] for keys in contrast.places if keys not in before}
        return bool(made) and made.isdisjoint(stock)

    def _lay_open(self, contrast: Contrast) -> bool:
        """Whether it lay face up and has joined a hand, which all have then seen it do."""
        holders = {each.holder for each in self.real.secrets if each.keys in contrast.places}
        if not self.real.request.number or any(keys[:-1] in holders for keys in contrast.places):
            return False
        return contrast.lost <= leaves(masked(unpacked(self.real.request.state)))

    @property
    def _secrets_before(self) -> Sequence[Secret]:
        return secrets_in(self.real.request.state) if self.real.request.number else []


@dataclass(kw_only=True)
class Held(Unknown):
    """A value that was hidden before the step."""

    secret: Secret

    @property
    def name(self) -> str:
        return path_text("self", self.secret.keys)

    def _is_kept(self, viewer: Viewer, contrast: Contrast, other: World) -> bool:
        # What is shuffled back into a deck is no longer that secret, but a new one.
        if self.secret.hidden.known_to(viewer) or _shuffles(self.real) != _shuffles(other):
            return False
        stays = self.secret.keys in contrast.places and not contrast.is_reordering
        return stays or bool(self.swap and contrast.is_reordering) or self._is_carried(contrast)


@dataclass(kw_only=True)
class Drawn(Unknown):
    """What chance gave in the step: a roll, a choice, or one place in a shuffle."""

    number: int
    place: int

    @property
    def name(self) -> str:
        return "the order that chance shuffled" if self.swap else "what chance drew"

    def _is_kept(self, viewer: Viewer, contrast: Contrast, other: World) -> bool:
        if self._is_carried(contrast):
            return not self._lay_open(contrast)
        if self.swap and self._has_moved(contrast, other):
            return True
        rest = [
            draw.options[pick]
            for number, draw in enumerate(self.real.step.drawn)
            for pick in draw.picks
            if self.swap or number != self.number
        ]
        held = {each.hidden.value for each in self._secrets_before}
        return self._is_made_into(contrast, held | leaves(rest))

    def _has_moved(self, contrast: Contrast, other: World) -> bool:
        """Whether the two that were exchanged are all that differs, but for sorting a hand."""
        ours, theirs = (
            Counter((each.holder, each.hidden.value) for each in world.secrets)
            for world in (self.real, other)
        )
        moved = {value for _, value in ours - theirs} or {contrast.real[k] for k in contrast.places}
        return contrast.is_reordering and moved <= leaves([self.old, self.new])


@dataclass(kw_only=True)
class Chosen(Unknown):
    """The move itself, which only its maker knows."""

    @property
    def name(self) -> str:
        return f"the move of seat {self.real.request.seat}"

    def _is_kept(self, viewer: Viewer, contrast: Contrast, other: World) -> bool:
        if viewer == self.real.request.seat or not contrast.places or self._lay_open(contrast):
            return False
        # A number may name a seat or a place, and so pick any secret. A word picks no yes or no.
        is_place = any(type(part) is int for part in leaves(self.old))
        values = (each.hidden.value for each in self._secrets_before)
        held = {value for value in values if is_place or not isinstance(value, bool)}
        carried = self._is_carried(contrast) and contrast.lost.isdisjoint(held)
        return carried or self._is_made_into(contrast, held)


def held(real: World, samples: SecretSamples, chance: Chance) -> Iterator[Held]:
    if not real.request.number:
        return
    secrets = [each for each in secrets_in(real.request.state) if not each.hidden.revealed]
    named = real.named
    for family, members in by_family(secrets).items():
        for secret in members:
            old, swap = secret.hidden.value, None
            if not samples.is_dealt(family):
                new = samples.other(family, old, chance)
            elif unlike := [each for each in members if each.hidden.value != old]:
                partner = chance.choice(unlike)
                new = partner.hidden.value
                swap = Changes({secret.keys: new, partner.keys: old})
            else:
                continue
            # A second card of the name that the move gives could be played in place of the first.
            if not (isinstance(new, str) and new in named):
                yield Held(real, old, new, Changes({secret.keys: new}), swap, secret=secret)


def drawn(real: World, chance: Chance) -> Iterator[Drawn]:
    for number, (options, picks) in enumerate(real.step.drawn):
        for place, pick in enumerate(picks):
            tried = (chance.below(len(options)) for _ in range(8))
            other = next((each for each in tried if options[each] != options[pick]), None)
            if other is not None:
                changes = Changes(draws={(number, place): other})
                swap = changes | Changes(draws={(number, other): pick}) if len(picks) > 1 else None
                old, new = options[pick], options[other]
                yield Drawn(real, old, new, changes, swap, number=number, place=place)


def chosen(real: World, chance: Chance) -> Iterator[Chosen]:
    """The move against another that is much like it, so that little else changes."""
    request = real.request
    if request.seat is None or not request.move or request.move in (LEAVES, JOINS):
        return
    game = msgpack.decode(request.state, type=real.rules)
    legal = [encode_move(move) for move in game.moves(request.seat)]
    if request.move not in legal:
        yield from _typed(real, game, request.seat, chance)
        return
    at = legal.index(request.move)
    sample = [
        *(chance.choice(legal) for _ in range(COMPARED_MOVES)),
        legal[at - 1],
        *legal[at:][:2],
    ]
    if others := [msgpack.decode(each) for each in dict.fromkeys(sample) if each != request.move]:
        new = min(others, key=lambda each: len(leaves(each) ^ real.named))
        yield Chosen(real, msgpack.decode(request.move), new, Changes(move=encode_move(new)))


def _typed(real: World, game: Game, seat: int, chance: Chance) -> Iterator[Chosen]:
    """What was typed, against something else in the same input."""
    move = msgpack.decode(real.request.move or NIL)
    if isinstance(game, RoomGame) and (filled := filled_in(move, game.inputs(seat))):
        field, old = filled
        if (new := field.make_up(chance)) != old:
            yield Chosen(real, old, new, Changes(move=encode_move({field.key: new})))


def _shuffles(world: World) -> list[Any]:
    return [draw.options for draw in world.step.drawn if len(draw.picks) > 1]
