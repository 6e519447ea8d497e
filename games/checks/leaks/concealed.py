"""Whether a move that is made while `hides_acting()` holds tells that it was made, or by whom."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from games.checks.leaks import blame
from games.checks.leaks.copies import Shadow
from games.checks.leaks.positions import visible_to
from games.checks.leaks.worlds import Changes, Viewer, World, attempt
from games.checks.problems import Finding, Kind, brief, viewer_name
from games.checks.tracing import lines
from games.checks.tracing.secrets import SecretSamples, by_family, changed, secrets_in
from games.checks.tracing.trees import difference, path_text, plain, unpacked
from games.kit import Chance, Game, RoomGame
from games.runtime.positions import may_act
from protocol.steps import JOINS, LEAVES

OTHER_DEALS = 8
"""How many are tried, in search of one that gives the mover's part to another seat."""
SEARCHES = 6
"""In one match, for how many of the moves that do not end their phase."""


class Watcher:
    """Follows one match, from its set-up."""

    def __init__(self, samples: SecretSamples) -> None:
        self._samples = samples
        self._searches = SEARCHES
        self._impostors: list[_Impostor] = []

    def watch(self, real: World, chance: Chance) -> Iterator[Finding]:
        for impostor in self._impostors:
            yield from impostor.follow(real)
        request = real.request
        if not request.number or request.seat is None or request.move in (LEAVES, JOINS):
            return
        before = msgpack.decode(request.state, type=real.rules)
        if not _conceals(before):
            return
        if goes_on := _conceals(real.game()):
            yield from _traces(real, before, request.seat)
            self._searches -= 1
            if self._searches < 0:
                return
        if other := _made_by_another(real, request.seat, self._samples, chance):
            self._impostors.append(_Impostor(real, other))
            if not goes_on:
                yield from _namings(real, other, (request.seat, other.request.seat))


class _Impostor(Shadow):
    """The match as it would go on if its plain fields said that another seat had made a move."""

    def __init__(self, real: World, other: World) -> None:
        parts = [keys for field in blame.fields(real, other).values() for keys in field]
        super().__init__(blame.grafted(real, other, parts))
        self._movers = real.request.seat, other.request.seat
        self._secrets = real.hidden_from(None).items() - other.hidden_from(None).items()

    def follow(self, real: World) -> Iterator[Finding]:
        if not self._secrets <= real.hidden_from(None).items():
            self.end()
        if other := self.beside(real):
            yield from _namings(real, other, self._movers)


def _conceals(game: Game) -> bool:
    return isinstance(game, RoomGame) and bool(game.hides_acting())


def _traces(real: World, before: Game, mover: int) -> Iterator[Finding]:
    """Whatever reaches an outsider arrives as the mover taps, and the room can see who does."""
    outsiders = _outsiders(real, before, mover)
    for said in real.step.said:
        if hearers := [each for each in outsiders if said.reaches(each)]:
            cause = (
                f"This {said.what} tells {viewer_name(hearers[0])} that a move has just been made, "
                "while hides_acting() holds. Say it when the phase ends, or only `to` the mover."
            )
            yield Finding(Kind.WHO_ACTED, cause, said.stack)
    seats, after = real.request.seats, real.game()
    for viewer in outsiders:
        old, new = (plain(visible_to(game, seats, viewer)) for game in (before, after))
        if old != new:
            keys, was, now = difference(old, new)
            cause = (
                f"While hides_acting() holds, a move of seat {mover} changes what "
                f"{viewer_name(viewer)} is sent: {path_text(keys[0], keys[1:])} was {brief(was)} "
                f"and is {brief(now)}. So they can tell when somebody acts. Show it only once the "
                "phase has ended."
            )
            yield Finding(Kind.WHO_ACTED, cause, (_shown_at(real, viewer, keys),))
            return


def _outsiders(real: World, before: Game, mover: int) -> list[Viewer]:
    """All but the mover, those who share a secret with them, and those whose turn begins."""
    circles = (each.hidden for each in [*secrets_in(real.request.state), *real.secrets])
    allies = {
        seat for each in circles if not each.revealed and mover in each.seats for seat in each.seats
    }
    after = real.game()
    others = (seat for seat in real.seats if seat != mover and seat not in allies)
    return [None, *(seat for seat in others if may_act(before, seat) or not may_act(after, seat))]


def _made_by_another(
    real: World, mover: int, samples: SecretSamples, chance: Chance
) -> World | None:
    """The same move, after a deal in which it is not this seat that has one."""
    request = real.request
    secrets = [each for each in secrets_in(request.state) if not each.hidden.revealed]
    # One family at a time, so that what differs afterwards is what gave the mover their turn.
    for family in [*by_family(secrets).values()] * OTHER_DEALS:
        state = changed(request.state, samples.vary(family, chance))
        acting = _acting(real.rules, state, request.seats)
        for seat in () if mover in acting else acting:
            other = attempt(real.rules, replace(request, state=state, seat=seat), Changes())
            # A step that unmasks its mover has left nothing to hide.
            if other and not other.over and other.hidden_from(None) != real.hidden_from(None):
                return other
    return None


def _acting(rules: type[Game], state: bytes, seats: int) -> list[int]:
    try:
        game = msgpack.decode(state, type=rules)
        return [seat for seat in range(seats) if may_act(game, seat)]
    except Exception:
        # The rules need not make sense of a state that they could never reach.
        return []


def _namings(real: World, other: World, movers: tuple[Viewer, Viewer]) -> Iterator[Finding]:
    """What everyone is sent that has the mover's seat in one world, and the other's in that."""
    cause = (
        f"tells everyone that seat {movers[0]} made a move while hides_acting() held. With other "
        f"secrets seat {movers[1]} makes it, and is named instead. If the rules unmask them, "
        "call reveal() on what gave them the move."
    )

    def names_mover(ours: bytes | None, theirs: bytes | None) -> Sequence[Any]:
        one, two = (unpacked(each) if each else None for each in (ours, theirs))
        return next((keys for keys, *pair in blame.mismatches(one, two) if (*pair,) == movers), ())

    for ours, theirs in zip(real.said_to(None), other.said_to(None), strict=False):
        if names_mover(ours.content, theirs.content):
            yield Finding(Kind.WHO_ACTED, f"This {ours.what} {cause}", ours.stack)
    if keys := names_mover(real.sight(None), other.sight(None)):
        yield Finding(Kind.WHO_ACTED, f"This {cause}", (_shown_at(real, None, keys),))


def _shown_at(world: World, viewer: Viewer, keys: Sequence[Any]) -> lines.Line:
    """The line that makes a part of what a viewer is sent, or else the method that gives it."""
    draw = partial(visible_to, world.game(), world.request.seats, viewer)
    method = getattr(world.rules, "moves" if keys[0] == "acting" else keys[0])
    return lines.maker(draw, tuple(keys), lines.folder_of(world.rules)) or lines.definition(method)
