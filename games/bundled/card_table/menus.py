"""What each player is offered. The legal moves and the inputs are read off these menus.

An action on cards says how they are to lie and where, as in `up table` or `under deck 0`.
On a pile, a number before it says how many cards from the top.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from games.kit import Choice, Choices, Menu, Name, Words, words

from .box import DECKS, deck_name
from .state import PAGE, State, after
from .table import TABLE

FEW = 1, 2, 3, 4, 5
SIDES = 4, 8, 10, 12, 20
MOST_DECKS_LISTED = 12


def picks(game: State, seat: int) -> dict[str, Sequence[int | str]]:
    """What a seat can select, by the key of the menu that goes with it."""
    zones, decks = game.table.zones, range(len(DECKS))
    discards = [zone for deck in decks if zones[zone := f"discards {deck}"]]
    loose = [zones[zone][-1] for zone in discards] + game.looked_at(seat)
    offered: dict[str, Sequence[int | str]] = {
        "hand": [copy.handle for copy in zones[f"hand {seat}"]],
        "spread": [copy.handle for copy in game.table.spread()],
        "loose": list(dict.fromkeys(copy.handle for copy in loose)),
        "deck": [f"deck {deck}" for deck in decks],
        "discards": discards,
        "pile": [f"pile {seat}"] if zones[f"pile {seat}"] else [],
    }
    return {key: each for key, each in offered.items() if each}


def drawn_from(game: State, seat: int) -> list[str]:
    """The piles that a tap draws from."""
    own = [f"pile {seat}"] if game.table.zones[f"pile {seat}"] else []
    return [*(f"deck {deck}" for deck in range(len(DECKS))), *own]


def choices_in(menu: Menu) -> Iterator[Choice]:
    yield from menu.choices
    for group in menu.more:
        yield from group.choices


@cache
def actions(seats: range, seat: int, key: str) -> list[str]:
    return [str(choice.pick) for choice in choices_in(for_selection(seats, seat, key))]


# These menus are most of a view, and no move changes them.
@cache
def for_selection(seats: range, seat: int, key: str) -> Menu:
    if key in ("deck", "discards", "pile"):
        return Menu(key, [], _for_a_pile(seat, key))
    others = after(seats, seat)
    take, discard = _do(words("Take"), f"down hand {seat}"), _do(words("Discard"), "up discards")
    play = _do(words("Play") if key == "hand" else words("To the table"), f"up {TABLE}")
    front = _do(words("In front"), f"up front {seat}")
    face_down = _do(words("Face down"), f"down front {seat}")
    pile = _do(words("My pile"), f"down pile {seat}")
    hidden = _do(words("Face down on the table"), f"down {TABLE}")
    passed = Choices(_for_each(others, "down hand"), words("Pass to"))
    rare = [Choices(_for_each(others, "up front"), words("Put in front of")), *_back_into_a_deck()]
    if key == "hand":
        shown = Choices(
            [_do(words("Everyone"), "show"), *_for_each(others, "show")], words("Show to")
        )
        return Menu(
            key, [play, front, face_down, discard], [Choices([hidden, pile]), passed, shown, *rare]
        )
    if key == "loose":
        return Menu(
            key, [take, play, front], [Choices([discard, face_down, hidden, pile]), passed, *rare]
        )
    turning = [_do(words("Flip"), "flip"), _do(words("Turn"), "turn")]
    rest = [pile, front, face_down, play, _do(words("Peek"), "peek"), hidden]
    return Menu(key, [take, *turning, discard], [Choices(rest), passed, *rare])


def at_rest(game: State, seat: int) -> Menu:
    """The menu while nothing is selected. Its choices are whole moves."""
    if look := game.looks[seat]:
        left = len(game.table.zones[look.zone]) - look.start - len(game.looked_at(seat))
        is_last = look.count < PAGE or left <= 0
        further = [] if is_last else [Choice(words("Next cards"), ["further"])]
        return Menu(None, [*further, Choice(words("Done"), ["done"])])
    if sheet := game.sheet:
        agree = None if seat in sheet.agreed else ["agree", sheet.edition]
        return Menu(
            None, [Choice(words("Keep playing"), ["resume"]), Choice(words("Agree"), agree)]
        )
    others = after(game.seats, seat)
    undo = Choice(words("Undo"), ["undo"] if game.can_undo(seat) else None)
    turn = Choice(words("My turn"), ["marker", seat])
    if seat == game.marker:
        turn = Choice(words("End turn"), ["marker", others[0]])
    holding = [other for other in others if game.table.zones[f"hand {other}"]]
    new_round = Choice(
        words("Deal a new round"),
        ["round"],
        words("Every card goes back into its deck, and new hands are dealt. The counters stay."),
    )
    more = [
        *_dice(),
        Choices([Choice(Name(n), ["marker", n]) for n in others], words("Give the turn to")),
        Choices([Choice(Name(n), ["steal", n]) for n in holding], words("Take a random card from")),
        Choices([new_round, Choice(words("End the game"), ["end"])]),
    ]
    draw = Choice(words("Draw"), ["draw", "deck 0"])
    return Menu(None, [undo, draw, turn], [group for group in more if group.choices])


@cache
def _dice() -> list[Choices]:
    usual = [Choice(count, ["roll", count, 6]) for count in FEW]
    odd = [Choice(words("d{sides}", sides=sides), ["roll", 1, sides]) for sides in SIDES]
    return [Choices(usual, words("Roll dice")), Choices(odd, words("Other dice"))]


def _back_into_a_deck() -> list[Choices]:
    """The player names the deck. If a card found its own, that would tell something of its face."""
    if len(DECKS) == 1:
        ends = [_do(words("On top"), "down deck 0"), _do(words("At the bottom"), "under deck 0")]
        return [Choices(ends, words("Back into the deck"))]
    decks = range(len(DECKS))[:MOST_DECKS_LISTED]
    return [
        Choices([_do(deck_name(deck), f"{how} deck {deck}") for deck in decks], label)
        for how, label in (("down", words("On top of")), ("under", words("At the bottom of")))
    ]


def _for_a_pile(seat: int, key: str) -> list[Choices]:
    search = _do(words("Look through"), f"look {PAGE}")
    recycle = _do(words("Shuffle discards in"), "recycle")
    draw = Choices(_counts(f"{{}} down hand {seat}"), words("Draw"))
    if key == "discards":
        return [draw, Choices([search, _do(words("Shuffle into the deck"), "recycle")])]
    whole = [
        _do(words("Shuffle"), "shuffle"),
        search,
        _do(words("Discard the top"), "1 up discards"),
    ]
    groups = [
        Choices(_counts("look {}"), words("Look at the top")),
        Choices(_counts(f"{{}} down {TABLE}"), words("Lay face down")),
        Choices(_counts(f"{{}} up {TABLE}"), words("Turn up")),
    ]
    if key == "deck":
        groups.append(Choices(_counts("deal {}"), words("Deal to each")))
        whole.append(recycle)
    return [*groups, draw, Choices(whole)]


def _do(label: Words, action: str) -> Choice:
    return Choice(label, pick=action)


def _for_each(seats: Iterable[int], action: str) -> list[Choice]:
    return [_do(Name(seat), f"{action} {seat}") for seat in seats]


def _counts(action: str) -> list[Choice]:
    return [_do(count, action.format(count)) for count in FEW]
