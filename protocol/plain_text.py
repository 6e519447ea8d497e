"""Text as people type it: what is dropped from it, and when two texts read the same."""

import re
import unicodedata
from functools import lru_cache

# Controls, lone surrogates, and the marks that would reorder the text around it.
_DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

# Letters, marks and symbols by their category, but drawn as nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159"

# Where an unassigned character is most likely an emoji or an ideograph newer than this Python.
_GROWING_PLANES = range(0x10000, 0x40000)


def tidy(typed: str) -> str:
    """The text on one line, without stray spaces and control characters."""
    return " ".join(_DISRUPTIVE.sub("", " ".join(typed.split())).split())


def is_blank(text: str) -> bool:
    return not any(map(_visible, text))


def fold(text: str) -> str:
    """The text in a form that is the same for any two that a reader could not tell apart."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(_tells_apart, folded))


@lru_cache(maxsize=4096)
def _tells_apart(character: str) -> bool:
    return _visible(character) or _accent(character)


def _visible(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Cn":
        return ord(character) in _GROWING_PLANES
    return category[0] in "LNPS" and character not in _BLANKS


def _accent(character: str) -> bool:
    is_mark = unicodedata.category(character)[0] == "M" and character not in _BLANKS
    return is_mark and "VARIATION SELECTOR" not in unicodedata.name(character, "")
