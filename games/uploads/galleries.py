"""The pictures that an upload has, and which of them a cell means."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from games.runtime.picture_names import folded, is_picture

OTHER_FORMAT = re.compile(r"(?i)\.(gif|hei[cf]|avif|bmp|tiff?|pdf|psd)$")
"""The ending of a picture that no game can have."""


class Gallery:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_spelling: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for name in names:
            for spelling in enumerate(_spellings(name)):
                self._by_spelling[spelling].append(name)

    def find(self, typed: str) -> list[str]:
        """Those that fit best: by their path, by their own name, or by that without its ending."""
        fits = (self._by_spelling.get(spelling) for spelling in enumerate(_spellings(typed)))
        return next(filter(None, fits), [])


def still_needed(earlier: Collection[str], new: Iterable[str]) -> list[str]:
    """The earlier pictures that no new one replaces, as `dragon.jpg` does `dragon.png`."""
    gallery = Gallery(earlier)
    replaced = {fits[0] for fits in map(gallery.find, new) if len(fits) == 1}
    return [name for name in earlier if name not in replaced]


def _spellings(name: str) -> list[str]:
    path = folded(name)
    own = path.rpartition("/")[2]
    stem = own.rpartition(".")[0] if is_picture(own) or OTHER_FORMAT.search(own) else own
    return [path, own, "".join(filter(str.isalnum, stem)) or stem]
