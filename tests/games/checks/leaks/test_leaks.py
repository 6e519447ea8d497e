"""Deliberately leaky games are caught, and honest ones that look much like them are not."""

import pytest

from games.checks.problems import Kind
from games.kit.testing import check_game
from tests.games.toys import first_problem, marked_place, write_toy

HANDS = """
    hands: list[Hidden[list[int]]] = []
    def deal(self, step):
        self.hands = [Hidden([step.roll() for _ in "123"], [s]) for s in range(self.seats)]
"""
ROLES = """
    roles: list[Hidden[str]] = []
    def deal(self, step):
        roles = step.shuffled(["spy", "spy", "agent"])
        spies = [s for s, role in enumerate(roles) if role == "spy"]
        self.roles = [Hidden(role, spies if s in spies else [s]) for s, role in enumerate(roles)]
    def spies(self):
        return [s for s, role in enumerate(self.roles) if role.value == "spy"]
"""


def secret(annotation, value):
    return f"x: {annotation} | None = None\ndef deal(self, step): self.x = {value}"


def showing(expression, when="True"):
    text = f"Text(words('{{x}}', x=str({expression})))"
    return f"def shown(self, seat): return [{text}] if {when} else []"


def moving(expression):
    return f"def moves(self, seat): return {expression}"


LEAKY = {
    "a value in the public view": (
        [HANDS, showing("self.hands[0].value[1]", "seat is None")],
        "The view of the public depends on self.hands[0].value[1]",
    ),
    "a value in another seat's view": (
        [HANDS, showing("self.hands[2].value", "seat == 1")],
        "The view of seat 1 depends on self.hands[2]",
    ),
    "a sum of all": (
        [HANDS, showing("sum(sum(hand.value) for hand in self.hands)")],
        "depends on self.hands",
    ),
    "a sort order": (
        [HANDS, showing("sorted(range(3), key=lambda s: max(self.hands[s].value))")],
        "depends on self.hands",
    ),
    "a move on a card that lies face down": (
        [HANDS, "def shown(self, seat): return [Cards([Card(move=self.hands[0].value[0])])]"],
        "view[0].cards[0].move is",
    ),
    "legal moves": (
        [HANDS, moving("[] if seat else ['a', 'b'] if 6 in self.hands[1].value else ['a']")],
        "The moves of seat 0 depend on self.hands[1]",
    ),
    "who is to act": (
        [HANDS, moving("['a'] if seat == 0 or 6 in self.hands[seat].value else []")],
        "Who is to act, which everybody sees, depends on self.hands",
    ),
    "only late in the match": (
        [HANDS, showing("self.hands[0].value", "self.made == 3")],
        "depends on self.hands[0]",
    ),
    "a Hidden deep in the state": (
        [
            secret("dict[Place, Player]", "{Place(0, 1): Player('', Hidden([step.roll()], [0]))}"),
            showing("self.x[Place(0, 1)].hand.value", "seat == 1"),
        ],
        ".hand.value[0], which seat 1 may not know",
    ),
    "a Hidden in one that the viewer knows": (
        [
            secret("Hidden[list[Hidden[int]]]", "Hidden([Hidden(step.roll())], [0])"),
            showing("self.x.value[0].value", "seat == 0"),
        ],
        "self.x.value[0].value, which seat 0 may not know",
    ),
    "a value that never varies within a match": (
        [
            secret("Hidden[Literal['left', 'right']]", "Hidden(step.choice(['left', 'right']))"),
            showing("self.x.value"),
        ],
        "depends on self.x.value",
    ),
    "a number that never varies at all": (
        [secret("Hidden[int]", "Hidden(42)"), showing("self.x.value > 10")],
        "in place of 42",
    ),
    "a string that never varies at all": (
        [secret("Hidden[str]", "Hidden('swordfish')"), showing("self.x.value[0]")],
        "in place of 'swordfish'",
    ),
    "a set": (
        [secret("Hidden[set[int]]", "Hidden({step.roll(), 9})"), showing("min(self.x.value)")],
        "depends on self.x.value",
    ),
    "the top of a shuffled deck": (
        [
            secret("Hidden[list[int]]", "Hidden(step.shuffled(range(9)))"),
            showing("self.x.value[-1]"),
        ],
        "depends on self.x.value",
    ),
    "what every seat knows, shown to spectators": (
        [secret("Hidden[int]", "Hidden(step.roll(), [0, 1, 2])"), showing("self.x.value")],
        "The view of the public",
    ),
    "which of two others is the spy": (
        [ROLES.replace('"spy", "spy"', '"spy", "agent"'), showing("self.spies()", "seat == 0")],
        "The view of seat 0 depends on self.roles",
    ),
}

HONEST = {
    "one's own hand": [HANDS, showing("sorted(self.hands[seat].value)", "seat is not None")],
    "the size of a hand": [HANDS, showing("[len(hand.value) for hand in self.hands]")],
    "the size of a set": [
        secret("Hidden[set[int]]", "Hidden(set(step.shuffled(range(4))[:3]))"),
        showing("len(self.x.value)"),
    ],
    "moves that follow from one's own hand": [
        HANDS,
        moving("['a', 'b'] if 6 in self.hands[seat].value else ['a']"),
    ],
    "who has yet to choose": [
        secret("list[Hidden[str | None]]", "[Hidden(None, [s]) for s in range(3)]"),
        moving("['a', 'b'] if self.x[seat].value is None else []"),
        "def then(self, seat, move, step): self.x[seat].value = move",
        "def result(self): return ended() if self.made == 3 else None",
    ],
    "spies who know each other": [ROLES, showing("self.spies()", "seat in self.spies()")],
    "how many spies there always are": [ROLES, showing("len(self.spies())")],
    "what has been shown or revealed": [
        HANDS,
        "def then(self, seat, move, step): self.hands[0].show(seat); self.hands[1].reveal()",
        showing("[hand.value for hand in self.hands if hand.known_to(seat)]"),
    ],
    "one card of a hidden deck": [
        secret("Hidden[list[Hidden[int]]]", "Hidden([Hidden(step.roll(), [0]), Hidden(1)])"),
        showing("self.x.value[0].value", "seat == 0"),
    ],
    "an end that depends on a secret, and shows all": [
        HANDS,
        "def result(self): return ended() if self.made >= self.hands[0].value[0] else None",
        showing("self.hands", "self.result()"),
    ],
}


@pytest.mark.parametrize("name", LEAKY)
def test_a_leak_is_caught_and_named(tmp_path, name):
    changes, cause = LEAKY[name]
    problem = first_problem(write_toy(tmp_path, *changes), seats=3)
    assert problem.kind == Kind.LEAK
    assert cause in problem.cause


@pytest.mark.parametrize("part", ["back='red' if %s > 3 else 'blue'", "pick=%s"])
def test_a_face_down_card_is_blamed_on_the_line_that_reads_its_value(tmp_path, part):
    shown = f"""
        def shown(self, seat):
            size = len(self.hands[0].value)
            card = Card({part % "self.hands[0].value[0]"})  # here
            return [Cards([card] * size)]
    """
    problem = first_problem(write_toy(tmp_path, HANDS, shown), seats=3)
    assert (problem.kind, problem.place) == (Kind.LEAK, marked_place(tmp_path))


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_game_raises_no_alarm(tmp_path, name):
    assert first_problem(write_toy(tmp_path, *HONEST[name]), seats=3) is None


def test_an_announcement_that_tells_a_secret_is_listed_and_does_not_fail(tmp_path):
    announcing = """
        def then(self, seat, move, step):
            step.announce(words("{name} moved", name=Name(seat)))
            step.announce(words("The sum is {sum}", sum=sum(self.hands[seat].value)))
    """
    assert check_game(write_toy(tmp_path, HANDS, announcing)) == {"The sum is {sum}"}
