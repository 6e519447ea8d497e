"""One step of a match, taken as it was or with a few things changed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import replace

from games.checks.leaks.positions import visible_to
from games.checks.tracing.lines import Stack, stack_at
from games.checks.tracing.secrets import Secret, Substitutions, changed, masked, secrets_in
from games.checks.tracing.trees import Keys, leaves, unpacked
from games.kit import Block, Chance, Game, Hidden, Step, Words
from games.runtime import engine
from protocol.codec import encode
from protocol.steps import StepRequest

T = TypeVar("T")

Viewer = int | None


class Changes(Struct, frozen=True):
    state: Substitutions = {}
    """Other values in the state before the step."""
    draws: dict[tuple[int, int], int] = {}
    """For the number of a draw and a place in what it gave, the option that is to come there."""
    move: bytes | None = None

    def __or__(self, other: "Changes") -> "Changes":
        return Changes(self.state | other.state, self.draws | other.draws, self.move or other.move)


class Draw(NamedTuple):
    """One call for chance. A shuffle's options are in the order in which it gave them."""

    options: Sequence[Any]
    picks: Sequence[int]


class Said(NamedTuple):
    what: str
    stack: Stack
    content: bytes
    to: frozenset[int] | None = None

    def reaches(self, viewer: Viewer) -> bool:
        return self.to is None or viewer in self.to


class RiggedStep(Step):
    """Records what a game draws and says, and lets some of the draws come out otherwise."""

    def __init__(self, request: StepRequest, rigged: dict[tuple[int, int], int]) -> None:
        vars(self).update(vars(engine.step_for(request)))
        self._rigged = rigged
        self.drawn: list[Draw] = []
        self.said: list[Said] = []
        self.recorded: list[tuple[bytes, Stack]] = []
        """What it counts and tallies, encoded."""

    def below(self, limit: int) -> int:
        return self.choice(range(limit))

    def roll(self, sides: int = 6) -> int:
        return self.choice(range(1, sides + 1))

    def choice(self, items: Sequence[T]) -> T:
        options: Sequence[T] = items
        if not isinstance(items, range):
            # A copy, as the game may go on to change it.
            options = [items[n] for n in range(len(items))]
        return self._draw(options, [Chance.below(self, len(items))])[0]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = super().shuffled(items)
        return self._draw(order, range(len(order)))

    def announce(self, text: Words, *blocks: Block, to: Iterable[int] | None = None) -> None:
        super().announce(text, *blocks, to=to)
        if to is None:
            self._say("announcement", self.announcements[-1])
        else:
            self._say("announcement", self.asides[-1].line, self.asides[-1].seats)

    def alert(self, text: Words | None) -> None:
        super().alert(text)
        self._say("alert", text)

    def count(self, key: str, amount: int = 1) -> None:
        super().count(key, amount)
        self.recorded.append((encode(str(key)), stack_at(sys._getframe())))

    def tally(self, *args: Any, **kwargs: Any) -> None:
        super().tally(*args, **kwargs)
        self.recorded.append((encode(self.marks[-1]), stack_at(sys._getframe())))

    def _draw(self, options: Sequence[T], picks: Sequence[int]) -> list[T]:
        number = len(self.drawn)
        self.drawn.append(Draw(options, picks))
        return [options[self._rigged.get((number, at), pick)] for at, pick in enumerate(picks)]

    def _say(self, what: str, content: object, to: frozenset[int] | None = None) -> None:
        self.said.append(Said(what, stack_at(sys._getframe()), encode(content), to))


class World:
    """What came of a step. Making one raises whatever the game raises."""

    def __init__(self, rules: type[Game], request: StepRequest, changes: Changes) -> None:
        self.rules = rules
        before = changed(request.state, changes.state) if changes.state else request.state
        self.request = replace(request, state=before, move=changes.move or request.move)
        self.seats = range(request.seats)
        self._draws = changes.draws
        with _noting_shown() as self._shown:
            game, self.step = self.take()
        self.state = encode(game)
        self.over = bool(game.result())
        self._sights: dict[Viewer, bytes | None] = {}

    def take(self) -> tuple[Game, RiggedStep]:
        step = RiggedStep(self.request, self._draws)
        if not self.request.number:
            return self.rules.setup(self.request.seats, step), step
        game = msgpack.decode(self.request.state, type=self.rules)
        if engine.play(game, self.request, step).objection is not None:
            raise engine.IllegalMove(self.request.move)
        return game, step

    def game(self) -> Game:
        return msgpack.decode(self.state, type=self.rules)

    @cached_property
    def tree(self) -> Any:
        return unpacked(self.state)

    @cached_property
    def open(self) -> Any:
        """The state without its hidden values."""
        return masked(self.tree)

    @cached_property
    def secrets(self) -> Sequence[Secret]:
        return secrets_in(self.state)

    @cached_property
    def named(self) -> set[Any]:
        """The values in the move."""
        return leaves(msgpack.decode(self.request.move)) if self.request.move else set()

    def said_to(self, viewer: Viewer) -> list[Said]:
        # A hearer is not told who else hears it.
        return [each._replace(to=None) for each in self.step.said if each.reaches(viewer)]

    def heard_by(self, viewer: Viewer) -> list[bytes]:
        return [each.content for each in self.step.said if each.reaches(viewer)]

    def hidden_from(self, viewer: Viewer) -> dict[Keys, Any]:
        return {s.keys: s.hidden.value for s in self.secrets if not s.hidden.known_to(viewer)}

    def granted_to(self, viewer: Viewer) -> list[Any]:
        """The hidden values that a viewer may know, with those shown to them during the step."""
        held = [each.hidden.value for each in self.secrets if each.hidden.known_to(viewer)]
        return held + [value for to, value in self._shown if to in (None, viewer)]

    def sight(self, viewer: Viewer) -> bytes | None:
        if viewer not in self._sights:
            self._sights[viewer] = self._sight_of(self.state, viewer)
        return self._sights[viewer]

    def looks_unlike(self, other_state: bytes, viewer: Viewer) -> bool:
        return self._sight_of(other_state, viewer) not in (None, self.sight(viewer))

    def is_told_apart_from(self, other: "World") -> bool:
        """Whether the two differ in anything but hidden values."""
        ours, theirs = ([(s.content, s.to) for s in each.step.said] for each in (self, other))
        if ours != theirs:
            return True
        return self.state != other.state and encode(self.open) != encode(other.open)

    def _sight_of(self, state: bytes, viewer: Viewer) -> bytes | None:
        try:
            game = msgpack.decode(state, type=self.rules)
            return encode(visible_to(game, self.request.seats, viewer))
        except (Exception, SystemExit):
            return None


def attempt(rules: type[Game], request: StepRequest, changes: Changes) -> World | None:
    """None if the game raises. Its rules need not make sense of what could never happen."""
    try:
        return World(rules, request, changes)
    except (Exception, SystemExit):
        return None


@contextmanager
def _noting_shown() -> Iterator[list[tuple[Viewer, bytes]]]:
    """Note each `show` and `reveal`, since the `Hidden` may be gone by the end of the step."""
    shown: list[tuple[Viewer, bytes]] = []
    show, reveal = Hidden.show, Hidden.reveal

    def noted_show(self: Hidden[Any], seat: int) -> None:
        shown.append((seat, encode(self.value)))
        show(self, seat)

    def noted_reveal(self: Hidden[Any]) -> None:
        shown.append((None, encode(self.value)))
        reveal(self)

    Hidden.show, Hidden.reveal = noted_show, noted_reveal  # type: ignore[method-assign]
    try:
        yield shown
    finally:
        Hidden.show, Hidden.reveal = show, reveal  # type: ignore[method-assign]
