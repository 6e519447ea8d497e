"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from protocol.errors import Code, Refusal

MAX_PLAYER_NAME = 40
MAX_EVENT_NAME = 80

# Controls, lone surrogates, and the marks that would reorder the text around a name.
_DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

# Letters and symbols by their category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean(typed: str | None, limit: int = MAX_PLAYER_NAME) -> str:
    name = " ".join(_DISRUPTIVE.sub("", " ".join((typed or "").split())).split())
    if len(name) > limit:
        raise Refusal(Code.INVALID, "A name can be at most {limit} characters long.", limit=limit)
    if not any(_visible(character) for character in name):
        raise Refusal(Code.INVALID, "Type a name first.")
    return name


def fold(name: str) -> str:
    """The same for two names that a reader could not tell apart."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if _visible(character) or _accent(character))


def distinct(name: str, others: Iterable[str]) -> str:
    """A second Sam is `Sam 2`."""
    taken = {fold(other) for other in others}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def _visible(character: str) -> bool:
    category = unicodedata.category(character)
    # An unassigned character is most likely an emoji newer than this Python.
    return (category[0] in "LNPS" or category == "Cn") and character not in _BLANKS


def _accent(character: str) -> bool:
    is_mark = unicodedata.category(character)[0] == "M"
    return is_mark and "VARIATION SELECTOR" not in unicodedata.name(character, "")
