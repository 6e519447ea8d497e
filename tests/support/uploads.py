"""What a designer brings, and how it is sent."""

from tests.games.sheets.saved import as_csv
from tests.support.clients import Refused
from tests.support.pictures import BLUE, RED, plain

ROWS = [
    ["Name", "Count", "Text", "Image", "Cost"],
    ["Dragon", 2, "Burns {all}, then <b>flies</b>.", "dragon.png", 5],
    ["Knight", 10, "+1 to all", "", 2],
]
DECK = {
    "deck.csv": as_csv(ROWS),
    "Dragon.PNG": plain(RED),
    "knight.jpg": plain(BLUE, format="JPEG"),
}


def post(phone, files=DECK, game=None, headers=None, **fields):
    """The response to a new game, or to a new version of `game`."""
    path = f"/api/games/{game}/versions" if game else "/api/games"
    fields = fields if game else {"kind": "cards", "title": "Dragons"} | fields
    # As parts without a file's name, so that the form is multipart even with no file.
    parts = [(name, (None, value)) for name, value in fields.items()]
    parts += [("files", each) for each in files.items()]
    return phone.http.post(path, files=parts, headers=headers)


def upload(phone, files=DECK, game=None, **fields):
    """The ids of the game and of the version. A refusal is raised."""
    response = post(phone, files, game, **fields)
    reply = response.json()
    if response.status_code != 201:
        raise Refused(reply["code"], reply["message"], response.status_code)
    return reply["game"], reply["version"]
