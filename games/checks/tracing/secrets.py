"""The hidden values in a stored state, and what else they might have been."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import getitem
from typing import Any, NamedTuple

from games.checks.tracing.trees import Keys, children, unpacked
from games.kit import Chance, Hidden
from protocol.codec import encode

_TAG_FIELD, _TAG = Hidden.__struct_config__.tag_field, Hidden.__struct_config__.tag


class Secret(NamedTuple):
    """One number, string or bool in a `Hidden`. The lists, keys and Nones around it are public."""

    keys: Keys
    family: Keys
    """Its keys without their indexes, and its type: the same for every card in every hand."""
    hidden: Hidden[Any]
    holder: Keys
    """The way to its `Hidden`."""


Substitutions = dict[Keys, Any]
_Holder = tuple[Keys, list[int], bool] | None
"""The way to a `Hidden`, its seats, and whether it is revealed."""


@lru_cache(maxsize=8)
def secrets_in(state: bytes) -> Sequence[Secret]:
    found: list[Secret] = []
    _collect(found, unpacked(state), (), (), None)
    return found


def masked(value: Any, hiding: bool = False) -> Any:
    """A decoded state with one and the same blank for every value that is not yet revealed."""
    if isinstance(value, list):
        return [masked(item, hiding) for item in value]
    if not isinstance(value, dict):
        return b"" if hiding and value is not None else value
    if value.get(_TAG_FIELD) == _TAG:
        return value | {"value": masked(value["value"], not value.get("revealed"))}
    return {key: masked(item, hiding) for key, item in value.items()}


def is_typed(value: Any) -> bool:
    """Whether a part of a decoded state or view is a `Typed`."""
    return isinstance(value, dict) and value.get("kind") == "typed" and "text" in value


def is_text_id(tree: Any, keys: Keys) -> bool:
    """Whether this is the way to the id of a `Typed`, which follows from the seed."""
    holder = reduce(lambda part, key: children(part).get(key), keys[:-1], tree)
    return keys[-1] == "id" and is_typed(holder)


def is_wrapped(tree: Any, keys: Keys) -> bool:
    """Whether the way to a part of a decoded state leads to or through a `Hidden`."""
    way = accumulate(keys, lambda part, key: children(part).get(key), initial=tree)
    return any(isinstance(part, dict) and part.get(_TAG_FIELD) == _TAG for part in way)


def changed(state: bytes, changes: Substitutions) -> bytes:
    tree = unpacked(state)
    for (*way, last), value in changes.items():
        reduce(getitem, way, tree)[last] = value
    return encode(tree)


class SecretSamples:
    """What each family of secrets has held, over several matches."""

    def __init__(self) -> None:
        self._values: dict[Keys, dict[Any, None]] = defaultdict(dict)
        self._orders: dict[Keys, set[tuple[Any, ...]]] = defaultdict(set)
        self._stocks: dict[Keys, set[frozenset[tuple[Any, int]]]] = defaultdict(set)

    def add(self, state: bytes) -> None:
        for family, members in by_family(secrets_in(state)).items():
            values = [each.hidden.value for each in members]
            self._values[family] |= dict.fromkeys(values)
            self._orders[family].add(tuple(values))
            self._stocks[family].add(frozenset(Counter(values).items()))

    def vary(self, secrets: list[Secret], chance: Chance) -> Substitutions:
        """Other values for all of them, or for one: changing all too often ends the match."""
        families = by_family(secrets)
        if chance.below(2):
            family = chance.choice(list(families))
            count = 2 if self.is_dealt(family) else 1
            families = {family: chance.shuffled(families[family])[:count]}
        changes: Substitutions = {}
        for family, members in families.items():
            values = [each.hidden.value for each in members]
            if self.is_dealt(family):
                others = chance.shuffled(values)
            else:
                others = [self.other(family, value, chance) for value in values]
            changes |= {
                secret.keys: other
                for secret, other in zip(members, others, strict=True)
                if other != secret.hidden.value
            }
        return changes

    def is_dealt(self, family: Keys) -> bool:
        """Always the same values in another order, as roles are. Which ones is then no secret."""
        return len(self._stocks[family]) == 1 and len(self._orders[family]) > 1

    def other(self, family: Keys, value: Any, chance: Chance) -> Any:
        if seen := [other for other in self._values[family] if other != value]:
            return chance.choice(seen)
        match value:
            case bool():
                return not value
            case int() | float():
                return chance.choice([value + 1, value - 1, value * 2, -value, 0])
            case str():
                return chance.choice([f"{value}?", f"?{value}", value[::-1]])
        return value


def _collect(found: list[Secret], value: Any, keys: Keys, family: Keys, holder: _Holder) -> None:
    if isinstance(value, dict) and value.get(_TAG_FIELD) == _TAG:
        # The innermost Hidden decides, so that a seat can be shown one card of a hidden deck.
        holder = keys, value.get("seats", []), value.get("revealed", False)
        _collect(found, value["value"], (*keys, "value"), family, holder)
    elif is_typed(value):
        # Its kind and its id say nothing.
        _collect(found, value["text"], (*keys, "text"), (*family, "text"), holder)
    elif isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            name = key if isinstance(key, str) else None
            _collect(found, item, (*keys, key), (*family, name), holder)
    elif holder and value is not None:
        way, seats, revealed = holder
        found.append(Secret(keys, (*family, type(value)), Hidden(value, seats, revealed), way))


def by_family(secrets: Iterable[Secret]) -> dict[Keys, list[Secret]]:
    families = defaultdict(list)
    for secret in secrets:
        families[secret.family].append(secret)
    return families
