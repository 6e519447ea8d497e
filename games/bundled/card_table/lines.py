"""The wording of the log. A card is named only if everyone has seen it."""

from collections.abc import Sequence

from games.kit import Name, Words, words

from .box import DECKS, card_name, deck_name, written
from .table import TABLE, Spot, kind, number

MOST_NAMED = 4


def some(count: int) -> Words:
    return words("a card", "{count} cards", count=count)


def named(cards: Sequence[int]) -> Words | list[Words]:
    if len(cards) > MOST_NAMED:
        return some(len(cards))
    return [written(card_name(card)) for card in cards]


def label(zone: str) -> Words:
    """A pile's name."""
    if kind(zone) == "deck":
        return deck_name(number(zone))
    if kind(zone) == "pile":
        return words("{name}’s pile", name=Name(number(zone)))
    if number(zone) == 0 or not DECKS[number(zone)]:
        return words("Discards")
    return words("{deck}: discards", deck=deck_name(number(zone)))


def moved(seat: int, cards: Words | list[Words], zones: set[str], spot: Spot) -> Words:
    name, to, own = Name(seat), kind(spot.zone), f"hand {seat}"
    if spot.zone == own:
        if zones == {"deck 0"}:
            return words("{name} drew {cards}.", name=name, cards=cards)
        return words("{name} took {cards} {source}.", name=name, cards=cards, source=_source(zones))
    if to == "discards" and zones == {own}:
        return words("{name} discarded {cards}.", name=name, cards=cards)
    if spot.up and to == TABLE and {*map(kind, zones)} <= {"deck", "pile"}:
        return words("{name} turned up {cards}.", name=name, cards=cards)
    target = _target(seat, spot)
    if zones != {own}:
        return words(
            "{name} moved {cards} {source} {target}.",
            name=name,
            cards=cards,
            source=_source(zones),
            target=target,
        )
    if to == "hand":
        other = Name(number(spot.zone))
        return words("{name} passed {cards} to {other}.", name=name, cards=cards, other=other)
    if to == TABLE and spot.up:
        return words("{name} played {cards}.", name=name, cards=cards)
    return words("{name} put {cards} {target}.", name=name, cards=cards, target=target)


def turn_given(seat: int, other: int) -> Words:
    if other == seat:
        return words("{name} took the turn.", name=Name(seat))
    return words("{name} gave the turn to {other}.", name=Name(seat), other=Name(other))


def rolled(seat: int, dice: Sequence[int], sides: int) -> Words:
    name, total = Name(seat), sum(dice)
    if len(dice) > 1:
        return words("{name} rolled {dice}: {total} in all.", name=name, dice=dice, total=total)
    return words("{name} rolled {total} out of {sides}.", name=name, total=total, sides=sides)


def _source(zones: set[str]) -> Words:
    zone = min(zones)
    if len(zones) > 1 or zone == TABLE:
        return words("from the table")
    if kind(zone) == "hand":
        return words("from {name}’s hand", name=Name(number(zone)))
    if kind(zone) == "front":
        return words("from {name}’s area", name=Name(number(zone)))
    return words("from {pile}", pile=label(zone))


def _target(seat: int, spot: Spot) -> Words:
    zone = spot.zone
    if zone == TABLE:
        return words("onto the table")
    if zone == f"front {seat}":
        return words("in front of them")
    if zone == f"pile {seat}":
        return words("onto their pile")
    if kind(zone) == "front":
        return words("in front of {name}", name=Name(number(zone)))
    if kind(zone) == "hand":
        return words("into {name}’s hand", name=Name(number(zone)))
    if kind(zone) == "discards":
        return words("onto the discards")
    return words("under {pile}" if spot.index == 0 else "onto {pile}", pile=label(zone))
