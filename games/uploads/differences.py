"""Which cards or questions one version has changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from games.sheets.cards import SheetCard
from games.uploads.sheets import Entry


class Difference(Struct):
    kind: Literal["added", "changed", "removed"]
    name: str
    """The card's, or the question itself."""
    index: int | None
    """Its place in the later version."""
    cells: dict[str, tuple[str, str]] = {}
    """For each column that has changed, what it held before and holds after."""


def between(
    before: Sequence[Entry],
    after: Sequence[Entry],
    pictures_before: Mapping[str, str],
    pictures_after: Mapping[str, str],
) -> list[Difference]:
    """Entries are told apart by name, and pictures by their digests."""
    earlier, found = _by_name(before), []
    for index, (key, entry) in enumerate(_by_name(after).items()):
        if not (old := earlier.pop(key, None)):
            found.append(Difference("added", key[0], index))
            continue
        was, now = _cells(old), _cells(entry)
        cells = {column: (was.get(column, ""), now.get(column, "")) for column in was | now}
        changed = {column: pair for column, pair in cells.items() if pair[0] != pair[1]}
        changed.pop("image", None)
        if pictures_before.get(was["image"]) != pictures_after.get(now["image"]):
            changed["image"] = cells["image"]
        if changed:
            found.append(Difference("changed", key[0], index, changed))
    return found + [Difference("removed", name, None) for name, _ in earlier]


def _by_name(entries: Sequence[Entry]) -> dict[tuple[str, int], Entry]:
    seen: Counter[str] = Counter()
    named = {}
    for entry in entries:
        name = entry.name if isinstance(entry, SheetCard) else entry.question
        seen[name] += 1
        named[name, seen[name]] = entry
    return named


def _cells(entry: Entry) -> dict[str, str]:
    fields = structs.asdict(entry)
    if isinstance(entry, SheetCard):
        fields |= fields.pop("values")
    else:
        fields["wrong"] = " | ".join(entry.wrong)
    return {column: "" if value is None else str(value) for column, value in fields.items()}
