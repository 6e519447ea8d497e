"""What would keep a browser from drawing one part of a view as its designer meant."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable

from games.checks.problems import brief
from games.checks.rules.turns import can_be_sent
from games.kit import (
    Bar,
    Card,
    Cell,
    Hexes,
    Icon,
    Map,
    Name,
    People,
    Person,
    Picks,
    Piece,
    Plot,
    Route,
    Tile,
)
from protocol.codec import MAX_INTEGER
from protocol.words import ICONS

_COLOUR_CODE = re.compile(r"#([0-9a-f]{3}){1,2}", re.IGNORECASE)
_CORNERS = 4


def drawing_fault(part: object, seats: int) -> str | None:
    """The end of a sentence that begins with the view, or None if this part is sound."""
    if isinstance(part, str | list | tuple):
        return None
    if (move := getattr(part, "move", None)) and not can_be_sent(move):
        return f"offers {brief(move)}, which a browser cannot take as a move."
    return _colour_fault(getattr(part, "colour", None)) or _fault_of_kind(part, seats)


def _fault_of_kind(part: object, seats: int) -> str | None:
    match part:
        case int() if abs(part) > MAX_INTEGER:
            return f"holds {part}, and a browser cannot count past 2**53."
        case (
            Name(seat=int(seat))
            | Cell(piece=int(seat))
            | Piece(seat=int(seat))
            | Route(seat=int(seat))
            | Person(seat=int(seat))
        ) if not 0 <= seat < seats:
            return f"names seat {seat}, but the seats are 0 to {seats - 1}."
        case Person() | Tile() if strangers := [at for at in part.seats if not 0 <= at < seats]:
            return f"names seat {strangers[0]}, but the seats are 0 to {seats - 1}."
        case Tile(count=int(count)) if count < 0:
            return f"has a tile that {count} chose."
        case People() if twice := _repeated(each.seat for each in part.people):
            return f"has seat {twice[0]} twice among its people."
        case Piece() if part.count < 0:
            return f"has a count of {part.count} pieces."
        case Bar() if not 0 <= part.value <= part.total > 0:
            return f"has a bar of {part.value} out of {part.total}."
        case Plot():
            places = [*part.path, *((point.x, point.y) for point in part.points)]
            if outside := [place for place in places if max(map(abs, place)) > 100]:
                return f"plots {outside[0]}, but a plot runs from -100 to 100."
        case Picks(prompts=[]):
            return "has Picks with no prompts, so nothing asks the player to pick."
        case Hexes() if twice := _repeated((each.q, each.r) for each in part.hexes):
            return f"has two hexes at {twice[0]}."
        case Map():
            return _map_fault(part)
        case Card():
            return _card_fault(part)
        case Icon():
            return _icon_fault(part)
    return None


def _map_fault(shown: Map) -> str | None:
    (width, height), ids = shown.size, [place.id for place in shown.places]
    if not (width > 0 and height > 0):
        return f"has a map of {width:g} by {height:g}."
    if twice := _repeated(ids):
        return f"has two places with the id {twice[0]!r}."
    if twice := _repeated((place.x, place.y) for place in shown.places):
        return f"has two places at {twice[0]}."
    for place in shown.places:
        if not (0 <= place.x <= width and 0 <= place.y <= height):
            where = f"({place.x:g}, {place.y:g})"
            return f"puts {place.id!r} at {where}, but the map's size is {width:g} by {height:g}."
    for route in shown.routes:
        if unknown := [end for end in (route.start, route.end) if end not in ids]:
            return f"has a route to {unknown[0]!r}, which is no place's id."
        if route.start == route.end:
            return f"has a route from {route.start!r} to itself."
    return None


def _card_fault(card: Card) -> str | None:
    own = card.title is not None or card.text is not None or card.image is not None
    if own and (card.rank is not None or card.suit):
        return "has a card with a rank or a suit beside a title, text or image. Use its corners."
    if not own and (card.colour or card.corners or card.values):
        return (
            "has a card with a colour, corners or values, but no title, text or image. They would "
            "be sent and not shown. A card that lies face down takes only a back."
        )
    if len(card.corners) > _CORNERS:
        return f"has a card with {len(card.corners)} corners."
    return None if card.back is None or "." in card.back else _colour_fault(card.back)


def _icon_fault(icon: Icon) -> str | None:
    if "." in icon.name:
        advice = f"Give it one, as in Icon({icon.name!r}, 'gem')."
        return None if icon.label else f"has an icon with no name for a screen reader. {advice}"
    if icon.name not in ICONS:
        return f"has the icon {icon.name!r}. Name a picture's file, or one of: {', '.join(ICONS)}."
    return None


def _colour_fault(colour: str | None) -> str | None:
    if colour is None or _COLOUR_CODE.fullmatch(colour):
        return None
    # It has the names that CSS has. Most games never need it loaded.
    from PIL.ImageColor import colormap

    if colour.lower() in colormap:
        return None
    return f"has the colour {colour!r}. Use a name such as 'teal', or a code such as '#2a9d8f'."


def _repeated(items: Iterable[Hashable]) -> list[Hashable]:
    return [item for item, count in Counter(items).items() if count > 1]
