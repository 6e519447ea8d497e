"""A small sheet of each kind, to show a new designer the columns."""

from games.uploads.sheets import Cells

_ROWS = {
    "cards": [
        ["name", "count", "text", "image", "deck", "colour", "cost"],
        ["Lantern", "8", "Look at the top card of a deck.", "", "Gear", "gold", "1"],
        ["Rope", "8", "Take a card back from the table.", "", "Gear", "sienna", "1"],
        ["Rowing boat", "6", "Pass a card to each neighbour.", "", "Gear", "steelblue", "2"],
        ["Old map", "6", "Draw two cards, then discard one.", "", "Gear", "olive", "2"],
        ["Pearl", "12", "Gain 3 [coin].", "", "Gear", "teal", "3"],
        ["Fog", "4", "Nobody draws this round.", "", "Weather", "slategray", ""],
        ["Fair wind", "4", "Everyone draws a card.", "", "Weather", "#3a8fd9", ""],
    ],
    "quiz": [
        ["question", "answer", "wrong 1", "wrong 2", "wrong 3", "seconds", "image"],
        ["How many sides has a hexagon?", "6", "5", "7", "8", "15", ""],
        ["Which ocean is the largest?", "Pacific", "Atlantic", "Indian", "Arctic", "", ""],
        ["A spider is an insect.", "False", "True", "", "", "10", ""],
        ["What do blue and yellow paint make?", "Green", "Purple", "Orange", "", "", ""],
        ["What is 12 times 12?", "144", "124", "132", "156", "30", ""],
    ],
}


def sample(kind: str) -> Cells:
    headings, *rows = _ROWS[kind]
    return Cells(1, headings, dict(enumerate(rows, 2)))
