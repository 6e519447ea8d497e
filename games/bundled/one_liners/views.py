"""What the phones and the big screen show in each phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.kit import (
    Banner,
    Block,
    Choice,
    Choices,
    InputBox,
    Leader,
    Leaders,
    Name,
    People,
    Person,
    Prompt,
    Text,
    Tile,
    Tiles,
    Words,
    words,
)

from .prompts import CUES, shown

if TYPE_CHECKING:
    from .game import OneLiners


def phone(game: OneLiners, seat: int | None) -> list[Block]:
    """All that a player needs, since the room may have no big screen."""
    if seat is None:
        return screen(game)
    match game.phase:
        case "write" if seat in game.drafts:
            own = Tile(shown(game.drafts[seat].value), caption="Your line", chosen=True)
            return [*heading(game), Tiles([own], style="quotes"), progress(game, "Lines in")]
        case "write":
            return [*heading(game), InputBox("line", "Your line", "Send", "Make them laugh")]
        case "vote":
            task = words("Your vote is in." if seat in game.done else "Tap the funniest line.")
            return [*heading(game), ballot(game, seat, task), progress(game, "Votes in")]
        case "reveal":
            return [verdict(game), onward(game, seat), Text(game.cue().text), authors(game)]
        case "scores":
            return [onward(game, seat), standings(game)]
    return screen(game)


def screen(game: OneLiners) -> list[Block]:
    match game.phase:
        case "write":
            return [*heading(game), progress(game, "Write your line on your phone")]
        case "vote":
            return [*heading(game), ballot(game), progress(game, "Vote on your phone")]
        case "drumroll":
            return [Banner("And the room's favourite is…", image="art/drum.svg")]
        case "reveal":
            return [Text(game.cue().text, "quiet"), verdict(game), authors(game)]
        case "scores":
            return [standings(game)]
    return curtain_call(game)


def heading(game: OneLiners) -> list[Block]:
    count = words("Round {round} of {rounds}", round=len(game.asked), rounds=game.rounds)
    lead = words("Last round: double points!") if game.is_last_round() else count
    return [Text(lead, "quiet"), Prompt(game.cue().text)]


def progress(game: OneLiners, label: Words) -> Block:
    seats = range(len(game.scores))
    return People([Person(at, mark="done" if at in game.done else None) for at in seats], label)


def ballot(game: OneLiners, seat: int | None = None, label: Words | None = None) -> Block:
    """The lines without their authors. A seat is shown only its own line and its own vote."""
    own, vote = game.place_of(seat), game.votes[seat].value if seat in game.votes else None
    tiles = [
        Tile(shown(line), caption="Your line")
        if place == own
        else Tile(shown(line), move=place, chosen=place == vote)
        for place, line in enumerate(game.lines)
    ]
    return Tiles(tiles, label, "quotes")


def verdict(game: OneLiners) -> Block:
    match game.favourites():
        case []:
            return Banner("Tough crowd.", "Nobody voted.", image="art/mic.svg")
        case [place]:
            name = words("{name} takes the round!", name=game.signature(place))
            return Banner(shown(game.lines[place]), name, "good", "art/laugh.svg")
        case places:
            names = words("{names} share the round.", names=list(map(game.signature, places)))
            return Banner("A dead heat!", names, "good", "art/laugh.svg")


def authors(game: OneLiners) -> Block:
    """Every line with its author and its voters, the best first."""
    favourites = game.favourites()
    tiles = [
        Tile(
            shown(line),
            caption=game.signature(place),
            count=len(game.voters(place)),
            seats=game.voters(place),
            verdict="right" if place in favourites else None,
        )
        for place, line in enumerate(game.lines)
    ]
    return Tiles(sorted(tiles, key=lambda tile: -len(tile.seats)), style="quotes")


def standings(game: OneLiners) -> Block:
    leaders = [Leader(Name(at), score, game.gain(at)) for at, score in enumerate(game.scores)]
    label = words("After round {round} of {rounds}", round=len(game.asked), rounds=game.rounds)
    return Leaders(sorted(leaders, key=lambda leader: -leader.score), label)


def curtain_call(game: OneLiners) -> list[Block]:
    if not (best := game.best):
        return [Banner("That's our show!", "You have been a lovely audience.", image="art/mic.svg")]
    credit = words("Line of the night, by {name}", name=Name(best.author))
    return [Text(CUES[best.cue].text), Banner(shown(best.line), credit, "good", "art/mic.svg")]


def onward(game: OneLiners, seat: int) -> Block:
    if seat in game.done:
        return Text("Waiting for the others…", "quiet")
    return Choices([Choice("Next", "next")])
