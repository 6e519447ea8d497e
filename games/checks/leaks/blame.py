"""Which lines let two worlds differ where a viewer can tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, zip_longest
from operator import getitem
from typing import Any

from games.checks.leaks.worlds import Said, Viewer, World
from games.checks.tracing import lines
from games.checks.tracing.lines import Stack
from games.checks.tracing.secrets import changed, masked
from games.checks.tracing.trees import Keys, Mismatch, children, unpacked
from protocol.codec import encode


def sayings(real: World, other: World, viewer: Viewer) -> list[Said]:
    """The announcements and alerts that a viewer gets in only one of the two, or elsewhere."""
    if real.heard_by(viewer) == other.heard_by(viewer):
        return []
    ours, theirs = Counter(real.said_to(viewer)), Counter(other.said_to(viewer))
    pairs = zip(real.said_to(viewer), other.said_to(viewer), strict=False)
    return [*(ours - theirs), *(theirs - ours)] or [one for one, two in pairs if one != two][:1]


def fields(real: World, other: World) -> dict[Keys, list[Keys]]:
    """The parts that differ outside hidden values, under the names of the fields they are in."""
    found = defaultdict(list)
    for keys in _differing(real.open, other.open, ()):
        found[keys[0], *(key for key in keys[1:] if isinstance(key, str))].append(keys)
    return found


def mismatches(one: Any, other: Any) -> Iterator[Mismatch]:
    """Each smallest part in which two decoded values differ."""
    for keys in _differing(one, other, ()):
        yield Mismatch(keys, _part(one, keys), _part(other, keys))


def grafted(real: World, other: World, parts: Sequence[Keys]) -> bytes:
    """The real state, with these parts as they are in the other."""
    return changed(real.state, {keys: _part(other.tree, keys) for keys in parts})


def writer(real: World, other: World, parts: Sequence[Keys]) -> Stack:
    """The line after which these parts first differ between the two."""
    for writes in zip_longest(_writes_to(real, parts), _writes_to(other, parts)):
        ours, theirs = writes
        if not ours or not theirs or ours[1] != theirs[1]:
            return next((write[0] for write in writes if write and write[0]), ())
    return ()


def _writes_to(world: World, parts: Sequence[Keys]) -> Iterator[tuple[Stack, bytes]]:
    history = []
    for stack, state in lines.writes(world.rules, world.take):
        tree = masked(unpacked(state))
        history.append((stack, encode([_part(tree, keys) for keys in parts])))
    return (next(alike) for _, alike in groupby(history, key=lambda write: write[1]))


def _differing(one: Any, other: Any, keys: Keys) -> Iterator[Keys]:
    """Unlike `==`, this minds the order of a dict's keys."""
    if encode(one) == encode(other):
        return
    ours, theirs = children(one), children(other)
    if not keys or (ours and type(one) is type(other) and list(ours) == list(theirs)):
        for key in ours | theirs:
            yield from _differing(ours.get(key), theirs.get(key), (*keys, key))
    else:
        yield keys


def _part(tree: Any, keys: Keys) -> Any:
    try:
        return reduce(getitem, keys, tree)
    except (LookupError, TypeError):
        return None
