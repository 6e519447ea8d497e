"""What the phones and the big screen show. Outside the cover, every role's phone looks the same."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.kit import (
    Banner,
    Block,
    Choice,
    Choices,
    Covered,
    Name,
    People,
    Person,
    Prompt,
    Text,
    Words,
    words,
)

from .roles import PARTS, cast, picture

if TYPE_CHECKING:
    from .game import NightWatch


def screen(game: NightWatch) -> list[Block]:
    if game.winner:
        return ending(game)
    match game.phase:
        case "dawn":
            return [news(game)]
        case "night" | "talk":
            return [news(game), island(game), headcount(game)]
    return [news(game), island(game), *abstainers(game)]


def phone(game: NightWatch, seat: int | None) -> list[Block]:
    if seat is None or game.winner:
        return screen(game)
    if seat in game.out:
        return [Text("Give nothing away!"), *screen(game)]
    label = words("Your secret role" if game.phase == "night" else "Your role and what you know")
    cover = Covered(secrets(game, seat), label)
    match game.phase:
        case "night" if seat in game.picks:
            return [news(game), cover, Prompt("Done. Keep a straight face until dawn.")]
        case "night":
            others = People([Person(other, move=other) for other in game.moves(seat)])
            return [news(game), cover, Prompt("Check your role, then tap someone."), others]
        case "talk":
            ready = button(game, seat, words("Ready to vote"), "ready")
            return [news(game), cover, ready, island(game), headcount(game)]
        case "vote":
            nobody = button(game, seat, words("Send nobody"), "nobody")
            return [news(game), island(game, seat), nobody, cover, *abstainers(game)]
        case "verdict":
            return [news(game), button(game, seat, words("Good night"), "ready"), island(game)]
    return screen(game)


def news(game: NightWatch) -> Banner:
    name = None if game.leaving is None else Name(game.leaving)
    match game.phase:
        case "night":
            caption = words(
                "The watchman is worn out, and guards nobody."
                if game.foiled
                else "No talking. Everyone taps in secret."
            )
            return Banner(words("Night {day}", day=game.day), caption, "night", "art/night.svg")
        case "dawn":
            return Banner("The sun comes up…", "Is everybody still here?", "day", "art/dawn.svg")
        case "talk" if name:
            text = words("{name} has vanished!", name=name)
            return Banner(text, "Who did it? Talk it over.", "bad", "art/boat.svg")
        case "talk":
            caption = words("The watchman drove them off. But who are they? Talk it over.")
            return Banner("Everybody is safe!", caption, "good", picture("watchman"))
        case "vote" if game.tied:
            names = words("Vote again, between {names}.", names=list(map(Name, game.tied)))
            return Banner("A tie!", names, "day", "art/ferry.svg")
        case "vote":
            return Banner(
                "Who goes on the ferry?", "Votes are open and final.", "day", "art/ferry.svg"
            )
        case "ferry" if name:
            text = words("{name} boards the ferry…", name=name)
            return Banner(text, "Let's see what is in that suitcase.", image="art/ferry.svg")
    return verdict(game)


def verdict(game: NightWatch) -> Banner:
    if game.leaving is None:
        return Banner("The ferry leaves empty.", "Lock your doors.", image="art/ferry.svg")
    name = Name(game.leaving)
    if game.out[game.leaving] == "gang":
        text = words("{name} was a smuggler!", name=name)
        return Banner(text, "But not the last one.", "good", picture("smuggler"))
    text = words("{name} was innocent.", name=name)
    return Banner(text, "Nothing but socks and sandwiches.", "bad", picture("islander"))


def island(game: NightWatch, voter: int | None = None) -> Block:
    """Everyone, with the votes against them. A `voter` can tap those whom they may vote for."""
    allowed = [] if voter is None else game.moves(voter)

    def person(seat: int) -> Person:
        against = [each for each, vote in game.votes.items() if vote == seat]
        if seat in game.out:
            side = words("Smuggler" if game.out[seat] == "gang" else "Innocent")
            return Person(seat, caption=side, seats=against, mark="out")
        done = seat in (game.votes if game.phase == "vote" else game.ready)
        move = seat if seat in allowed else None
        return Person(seat, move, seats=against, mark="done" if done else None)

    return People([person(seat) for seat in game.seats()])


def abstainers(game: NightWatch) -> list[Block]:
    """It comes and grows during a vote, so it goes last, where it moves no button."""
    names = [Name(seat) for seat, vote in game.votes.items() if vote == "nobody"]
    return [Text(words("For sending nobody: {names}", names=names))] if names else []


def headcount(game: NightWatch) -> Block:
    roles = cast(len(game.roles))
    gang = sum(PARTS[role].side == "gang" for role in roles)
    text = words(
        "{count} smuggler is at large. Roles in this match: {roles}.",
        "{count} smugglers are at large. Roles in this match: {roles}.",
        count=gang - list(game.out.values()).count("gang"),
        roles=[PARTS[role].name for role in dict.fromkeys(roles)],
    )
    return Text(text, "quiet")


def secrets(game: NightWatch, seat: int) -> list[Block]:
    """The role, and all that only this seat knows. The log would show it to a neighbour."""
    role = game.roles[seat].value
    notes: list[Words] = []
    if allies := [Name(other) for other in game.circle(seat) if other != seat]:
        notes.append(words("In the gang with you: {names}.", names=allies))
    if seat in game.picks:
        notes.append(words("Your pick: {name}.", name=Name(game.picks[seat].value)))
    notes += (
        words("{name} picks {other}.", name=Name(picker), other=Name(pick.value))
        for picker, pick in game.picks.items()
        if picker != seat and pick.known_to(seat)
    )
    notes += (
        words("{name} is a smuggler!" if guilty else "{name} looks honest.", name=Name(seen))
        for seen, guilty in reversed(game.sightings[seat].value)
    )
    # One tone for all, or the glow of a phone would give its role away.
    return [Banner(PARTS[role].name, PARTS[role].task, "night", picture(role)), *map(Text, notes)]


def button(game: NightWatch, seat: int, label: Words, move: str) -> Block:
    if not game.moves(seat):
        return Text("Waiting for the others…", "quiet")
    return Choices([Choice(label, move)], style="quiet" if move == "nobody" else "main")


def ending(game: NightWatch) -> list[Block]:
    assert game.leaving is not None
    name = Name(game.leaving)
    if game.winner == "island":
        caption = words("{name} was the last smuggler.", name=name)
        banner = Banner("The island is safe!", caption, "good", "art/dawn.svg")
    else:
        caption = words("With {name} gone, nobody can outvote them.", name=name)
        banner = Banner("The smugglers take the island!", caption, "night", picture("captain"))
    hunches = game.hunches.value
    sharpest = [Name(seat) for seat in game.seats() if hunches[seat] == max(hunches) > 0]
    praise = [Text(words("Best hunches: {names}.", names=sharpest))] if sharpest else []
    return [banner, *praise]
