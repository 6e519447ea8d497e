"""The vocabulary of a view. A part with a `move` can be tapped while that move is legal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from protocol.words import Words

Move = Any
"""A number, a string, or a list, tuple or dict of them. Never `None`."""

Pick = int | str
"""One item of a move that is a list. See `Picks`."""
Picture = str
"""The name of a picture in the game's folder, such as `art/fig.png`."""
Colour = str
"""A colour's English name, such as `green`, or its code, such as `#2a9d8f`."""


# A view is a tree, so the cycle collector need not know of its many small parts.
class _Part(Struct, omit_defaults=True, gc=False):
    pass


class _Block(_Part, tag=str.lower, tag_field="kind"):
    pass


class Text(_Block):
    text: Words
    style: Literal["plain", "title", "quiet"] = "plain"


class Prompt(_Block):
    """What a view asks or says, read out when it changes. It takes the place of "Your turn".

    A `lead` goes before the text, with a dash between them.
    """

    text: Words
    lead: Words | None = None
    style: Literal["card", "aside", "heading"] = "card"


class Card(_Part):
    """A playing card has a `rank` or a `suit`, and a game's own a `title`, a `text` or an `image`.

    With none of these it lies face down, and shows its `back`: a picture or a colour.
    """

    rank: Words | None = None
    suit: Literal["clubs", "diamonds", "hearts", "spades"] | None = None
    caption: Words | None = None
    move: Move = None
    title: Words | None = None
    text: Words | None = None
    image: Picture | None = None
    colour: Colour | None = None
    corners: Sequence[Words | None] = ()
    """Top left, top right, bottom left and bottom right."""
    values: Sequence[tuple[Words, Words]] = ()
    """Each is a label and its value."""
    back: Picture | Colour | None = None
    pick: Pick | None = None


class Cards(_Block):
    """A hand is fanned out. A pile shows its last card, and how many it holds."""

    cards: list[Card]
    label: Words | None = None
    layout: Literal["row", "hand", "pile"] = "row"


class Die(_Part):
    """A die with no `face` is under its cup."""

    face: int | None = None
    marked: bool = False
    move: Move = None
    pick: Pick | None = None


class Dice(_Block):
    dice: list[Die]
    label: Words | None = None


class Cell(_Part):
    """`piece` is the seat whose piece stands here."""

    piece: int | None = None
    text: Words | None = None
    marked: bool = False
    move: Move = None
    pick: Pick | None = None


class Grid(_Block):
    """Cells that share a move are one target. In an `upright` grid, pieces fall into place."""

    rows: list[list[Cell]]
    label: Words | None = None
    upright: bool = False


class Piece(_Part):
    """`count` alike pieces, in the colour of their `seat` or in their own. `label` names them."""

    seat: int | None = None
    shape: Literal["disc", "pawn", "cube", "house", "boat", "flag", "star"] = "disc"
    count: int = 1
    label: Words | None = None
    colour: Colour | None = None
    image: Picture | None = None
    move: Move = None
    pick: Pick | None = None


class Hex(_Part):
    """A hex at the axial coordinates `q` and `r`. `label` names it, and `text` is written on it."""

    q: int
    r: int
    label: Words | None = None
    text: Words | None = None
    pieces: list[Piece] = []
    colour: Colour | None = None
    image: Picture | None = None
    marked: bool = False
    move: Move = None
    pick: Pick | None = None


class Hexes(_Block):
    """Hexes with a point at the top, or with `flat` a side, over an optional picture."""

    hexes: list[Hex]
    label: Words | None = None
    image: Picture | None = None
    flat: bool = False


class Place(_Part):
    """A named place. `x` and `y` count from the map's top left corner."""

    id: str
    x: float
    y: float
    label: Words | None = None
    text: Words | None = None
    pieces: list[Piece] = []
    colour: Colour | None = None
    image: Picture | None = None
    marked: bool = False
    move: Move = None
    pick: Pick | None = None


class Route(_Part):
    """It joins the places with the ids `start` and `end`. `seat` is its owner.

    `bend` curves it to the left, or if negative to the right, by that share of its length.
    """

    start: str
    end: str
    seat: int | None = None
    text: Words | None = None
    pieces: list[Piece] = []
    colour: Colour | None = None
    marked: bool = False
    move: Move = None
    pick: Pick | None = None
    label: Words | None = None
    bend: float = 0


class Map(_Block):
    """Places and routes. `size` is its width and height, and the picture is stretched to that."""

    places: list[Place]
    routes: list[Route] = []
    label: Words | None = None
    image: Picture | None = None
    size: tuple[float, float] = (100, 100)


class Picks(_Block):
    """Composes a move that is a list, from taps on parts whose `pick` is one of its items.

    `prompts` ask for each item in turn, and the last for any further ones. With `any_order`, the
    items can be tapped in any order. With an `action`, a button of that name sends the move.
    """

    prompts: list[Words]
    any_order: bool = False
    action: Words | None = None


class Counter(_Part):
    label: Words
    value: int


class Counters(_Block):
    counters: list[Counter]
    label: Words | None = None


class Bar(_Part):
    """`value` out of `total`. With an `opposite`, it is a place between that end and `label`."""

    label: Words
    value: int
    total: int
    caption: Words | None = None
    opposite: Words | None = None


class Bars(_Block):
    bars: list[Bar]
    label: Words | None = None


class Point(_Part):
    """Both coordinates run from -100 to 100, rightwards and upwards."""

    x: int
    y: int
    label: Words | None = None
    style: Literal["dot", "pin", "landmark"] = "dot"


class Plot(_Block):
    """A square with two named axes. `text` says in words what the picture shows."""

    text: Words
    across: tuple[Words, Words]
    up: tuple[Words, Words]
    points: list[Point] = []
    path: list[tuple[int, int]] = []
    label: Words | None = None


class Choice(_Part):
    """With `confirm`, which says what would be lost, the player is asked before it is sent."""

    label: Words
    move: Move = None
    confirm: Words | None = None
    pick: Pick | None = None


class Choices(_Block):
    choices: list[Choice]
    label: Words | None = None
    style: Literal["main", "options", "quiet"] = "main"


class Scale(_Block):
    """Choices in one line, from the firmest no to the firmest yes. `chosen` is a move to mark."""

    choices: list[Choice]
    chosen: Move = None
    label: Words | None = None


class Field(_Part):
    """One part of a move: which of `values` goes under `key`."""

    key: str
    label: Words
    values: Sequence[int | str]
    layout: Literal["buttons", "stepper", "dice"] = "buttons"


class Picker(_Block):
    """Composes a move that is a dict with one entry for each field, and offers only legal ones.

    `action` names the button that sends it, and `choices` stand beside that button.
    """

    fields: list[Field]
    action: Words
    choices: list[Choice] = []


class Row(_Block):
    """Blocks side by side. A `compact` row draws them small, to fit one for every seat."""

    blocks: Sequence[Block]
    label: Words | None = None
    compact: bool = False


class InputBox(_Block):
    """Where the input with this `key` is typed. `action` names the button that sends it."""

    key: str
    label: Words
    action: Words | None = None
    hint: Words | None = None
    """Stands in the empty field."""


class Banner(_Block):
    """The news of the moment, drawn large: a verdict, a role, nightfall."""

    text: Words
    caption: Words | None = None
    tone: Literal["plain", "good", "bad", "night", "day"] = "plain"
    image: Picture | None = None


class Image(_Block):
    """A picture by itself. `text` says in words what it shows."""

    image: Picture
    text: Words


class Tile(_Part):
    """`count` is how many chose it, and `seats` who did. `chosen` marks the viewer's own choice."""

    label: Words
    move: Move = None
    caption: Words | None = None
    count: int | None = None
    seats: list[int] = []
    chosen: bool = False
    verdict: Literal["right", "wrong"] | None = None


class Tiles(_Block):
    """Large answers. Each place has its own colour and shape, the same on every screen."""

    tiles: list[Tile]
    label: Words | None = None
    style: Literal["answers", "quotes"] = "answers"


class Person(_Part):
    """A seat, by its name. `seats` are those who point at it, as in a vote."""

    seat: int
    move: Move = None
    caption: Words | None = None
    seats: list[int] = []
    mark: Literal["done", "chosen", "out"] | None = None
    image: Picture | None = None


class People(_Block):
    people: list[Person]
    label: Words | None = None


class Leader(_Part):
    """`gain` is the part of `score` that has just been won."""

    label: Words
    score: int
    gain: int = 0


class Leaders(_Block):
    """A scoreboard, in the order given. Equal scores share a rank."""

    leaders: list[Leader]
    label: Words | None = None


class Covered(_Block):
    """Blocks that show only while the cover is held or after a tap, as a neighbour can see them."""

    blocks: Sequence[Block]
    label: Words


class Placed(_Part):
    """A card in a `Zone`. `turned` lays it sideways. If `private`, others see its back."""

    card: Card
    pick: Pick | None = None
    turned: bool = False
    private: bool = False


class Zone(_Part):
    """A place for cards. A pile shows its last, and `count` says how many it holds.

    A tap on a pile makes its `move`, and a tap on its label opens the `Menu` for its `pick`.
    """

    label: Words
    cards: Sequence[Placed] = ()
    layout: Literal["spread", "pile", "seat", "hand"] = "spread"
    count: int | None = None
    counters: Sequence[Counter] = ()
    marked: bool = False
    move: Move = None
    pick: Pick | None = None


class Zones(_Block):
    """Zones side by side, in as many lines as they need."""

    zones: Sequence[Zone]


class Stepper(_Part):
    """A number that players change. The change is sent to the `NumberInput` with this `key`.

    With a `move`, its label is a switch, which is on while `marked`.
    """

    label: Words
    value: int
    key: str | None = None
    caption: Words | None = None
    marked: bool = False
    move: Move = None


class Steppers(_Block):
    steppers: Sequence[Stepper]
    label: Words | None = None


class Menu(_Part):
    """`choices` stand in the `Dock`, and `more` open from it.

    With a `key`, it shows while picks of that `PicksInput` are selected, and the `pick` of each
    choice is an action. Without one, it shows while nothing is.
    """

    key: str | None
    choices: Sequence[Choice]
    more: Sequence[Choices] = ()


class Dock(_Block):
    """Stays under the thumb while the view scrolls: some blocks, over a bar of buttons.

    `text` heads it while nothing is selected, and `marked` makes that stand out.
    """

    blocks: Sequence[Block]
    menus: Sequence[Menu]
    text: Words | None = None
    marked: bool = False


Block = (
    Text
    | Prompt
    | Cards
    | Dice
    | Grid
    | Hexes
    | Map
    | Picks
    | Counters
    | Bars
    | Plot
    | Choices
    | Scale
    | Picker
    | Row
    | InputBox
    | Banner
    | Image
    | Tiles
    | People
    | Leaders
    | Covered
    | Zones
    | Steppers
    | Dock
)


class Announcement(_Part):
    """A line of the match's log."""

    step: int
    text: Words
    blocks: list[Block] = []
    whispered: bool = False
    """Only some seats are told of it."""
