"""Names as people type them."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from games.kit import Chance
from protocol.errors import Code, Refusal
from protocol.plain_text import fold, is_blank, tidy

MAX_PLAYER_NAME = 40
MAX_EVENT_NAME = 80

# Stars and moons, which have much the same names in every language.
_GENERATED = (
    "Altair Andromeda Antares Ariel Atlas Aurora Callisto Capella Castor Deneb Electra Europa "
    "Helios Hydra Luna Lyra Mira Nova Oberon Orion Pandora Polaris Rigel Sirius Titan Triton Vega"
)


def generate(chance: Chance) -> str:
    """A name such as Vega 27."""
    return f"{chance.choice(_GENERATED.split())} {20 + chance.below(40)}"


def clean(typed: str | None, limit: int = MAX_PLAYER_NAME) -> str:
    """A typed name without stray spaces and control characters. Refuses an empty or long one."""
    name = tidy(typed or "")
    if len(name) > limit:
        raise Refusal(Code.INVALID, "A name can be at most {limit} characters long.", limit=limit)
    if is_blank(name):
        raise Refusal(Code.INVALID, "Type a name first.")
    return name


def index_key(name: str) -> str:
    """The index of the players who have this name. A hash keeps typed text out of its key."""
    return f"name:{sha256(fold(name).encode()).hexdigest()[:16]}"


def make_distinct(name: str, others: Iterable[str]) -> str:
    """The name, with a number if one of the others has it: a second Sam is `Sam 2`."""
    taken = {fold(other) for other in others}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)
