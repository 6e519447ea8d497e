"""The wording of the cards that come between the questions of a quiz. Nothing here raises."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.kit import lines_en, lines_pl
from games.kit.drawing import next_line
from protocol.blocks import Prompt
from protocol.codec import MAX_INTEGER
from protocol.words import Translated

SOURCE = "pl"
LINES = {"pl": lines_pl.LINES, "en": lines_en.LINES}

SLOTS: dict[tuple[str, str], tuple[str, ...]] = {
    ("halfway", ""): ("minutes",),
    ("closeness", "single"): ("orientation",),
    ("closeness", "double"): ("leading", "other"),
    ("trait", ""): ("trait",),
    ("path", "some"): ("count",),
    ("path", "all"): (),
    ("stats", "for"): ("percent", "thesis"),
    ("stats", "against"): ("percent", "thesis"),
    ("side puzzle", "ask"): (),
    ("side puzzle", "hit"): ("leading",),
    ("side puzzle", "miss"): ("leading",),
    ("character puzzle", "ask"): (),
    ("character puzzle", "hit"): ("position",),
    ("character puzzle", "miss"): (),
}
"""Each pool, by its card and state."""

RANGES = {"minutes": (1, MAX_INTEGER), "count": (2, 3), "percent": (1, 10)}
MOST_OF_A_KIND = 3
REVEALS = "hit", "miss"

Values = Mapping[str, object]


@dataclass(frozen=True)
class Line:
    """Which line of which pool. Keep it with the card: it is the only record of what was used."""

    card: str
    state: str
    position: int


def draw_checkpoint(
    card: str, state: str, values: Values, record: Sequence[Line], seed: str | None = None
) -> Line | None:
    """The line for a card, or None for no card. `record` is what this sitting has drawn so far."""
    kin = [line for line in record if line.card == card]
    if state not in REVEALS and sum(line.state not in REVEALS for line in kin) >= MOST_OF_A_KIND:
        return None
    used = [line.position for line in kin if line.state == state]
    size = len(LINES[SOURCE].get((card, state), ()))
    position = next_line(f"{card}/{state}", size, used, seed)
    if position is None:
        return None
    line = Line(card, state, position)
    return line if checkpoint_prompt(line, values) else None


def checkpoint_prompt(line: Line, values: Values) -> Prompt | None:
    """A line in every language, with its slots filled, or None if that cannot be done."""
    pool = line.card, line.state
    leads, statements = {}, {}
    for language, pools in LINES.items():
        lines = pools.get(pool, ())
        if 0 <= line.position < len(lines):
            texts = {slot: _as_text(slot, values.get(slot), language) for slot in SLOTS[pool]}
            if not all(texts.values()):
                return None
            leads[language], statement = lines[line.position]
            statements[language] = _fill(statement, texts)
    if SOURCE not in leads:
        return None
    return Prompt(Translated(statements, SOURCE), Translated(leads, SOURCE), "aside")


def _as_text(slot: str, value: object, language: str) -> str:
    """Empty for a value that the slot cannot take."""
    if slot in RANGES:
        least, most = RANGES[slot]
        if isinstance(value, bool) or not isinstance(value, int | float):
            return ""
        return str(int(value)) if least <= value <= most and value % 1 == 0 else ""
    if isinstance(value, Translated):
        value = value.text(language)
    if not isinstance(value, str):
        return ""
    return value.strip().removesuffix(".").rstrip() if slot == "thesis" else value.strip()


def _fill(statement: str, texts: dict[str, str]) -> str:
    # In one pass, so that a value is never read as a slot.
    return re.sub(r"\{(\w+)\}", lambda slot: texts.get(slot[1], slot[0]), statement)
