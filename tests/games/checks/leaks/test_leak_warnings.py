"""A step that tells what it leaves hidden is warned about at its line, and an honest one is not."""

import pytest

from games.checks import trials
from games.checks.problems import Kind
from games.checks.report import CheckReport
from games.kit.testing import check_game
from tests.games.toys import marked_place, write_toy

CARDS = """
    deck: Hidden[list[str]] | None = None
    hands: list[Hidden[list[str]]] = []
    down: dict[int, Hidden[str]] = {}
    up: list[str] = []
    note: str = ""
    def deal(self, step):
        deck = step.shuffled("cdefghijklmnopqrstuvwxyz")
        self.hands = [Hidden(sorted(deck.pop() for _ in "123"), [s]) for s in range(self.seats)]
        self.deck = Hidden(deck)
        self.dealt(step)
    def dealt(self, step): pass
    def shown(self, seat): return [Text(" ".join([self.note, *self.up, *map(str, self.down)]))]
"""
BY_NAME = """
    def moves(self, seat): return self.hands[seat].value if seat == self.made % 3 else []
    def view(self, seat):
        hand = [] if seat is None else self.hands[seat].value
        return [*self.shown(seat), Cards([Card(card, move=card) for card in hand])]
"""
ROLES = """
    roles: list[Hidden[str]] = []
    note: str = ""
    def deal(self, step):
        self.roles = [Hidden(r, [s]) for s, r in enumerate(step.shuffled(["spy", "cop", "cop"]))]
        self.dealt(step)
    def dealt(self, step): pass
    def spy(self): return [role.value for role in self.roles].index("spy")
    def shown(self, seat): return [Text(self.note)]
"""
PURSES = """
    purses: list[Hidden[int]] = []
    def deal(self, step): self.purses = [Hidden(10 + step.roll(), [s]) for s in range(3)]
"""
SECRET = "x: Hidden[int | str | bool] | None = None"
DRAW = "self.hands[seat].value.append(card := self.deck.value.pop())"
LAY = "self.down[seat] = Hidden(card := self.hands[seat].value.pop(), [seat])"


def method(heading, *lines):
    return "\n    ".join([f"def {heading}:", *lines])


def playing(*lines):
    return method("then(self, seat, move, step)", *lines)


def dealing(*lines):
    return method("dealt(self, step)", *lines)


def here(line):
    return f"{line}  # here"


TOLD = {
    "a drawn card, announced": [CARDS, playing(DRAW, here("step.announce(card)"))],
    "a card laid face down, in a block": [
        CARDS,
        playing(LAY, here("step.announce('Laid', Cards([Card(card)]))")),
    ],
    "a card that the move names": [
        CARDS,
        BY_NAME,
        playing(
            "self.hands[seat].value.remove(move)",
            "self.down[seat] = Hidden(move, [seat])",
            here("step.announce(move)"),
        ),
    ],
    "the next card, with one that is turned up": [
        CARDS,
        playing(here("step.announce(self.deck.value.pop() + self.deck.value[-1])")),
    ],
    "an alert, only for some cards": [CARDS, playing(DRAW, here("if card < 'm': step.alert('!')"))],
    "the deal": [CARDS, dealing(here("step.announce(self.hands[1].value[0])"))],
    "a plain field": [CARDS, playing(DRAW, here("self.note = card"))],
    "a plain field at the set-up": [ROLES, dealing(here("self.note = str(self.spy())"))],
    "a plain field that is shown later": [
        CARDS,
        "kept: str = ''",
        playing("self.note = self.kept", DRAW, here("self.kept = card")),
    ],
    "the order of keys": [
        CARDS,
        playing(LAY, here("self.down = dict(sorted(self.down.items(), key=lambda d: d[1].value))")),
    ],
    "who acts": [
        ROLES,
        "turn: int = 0",
        "def moves(self, seat): return ['a'] if seat == self.turn else []",
        playing(here("self.turn = self.spy()")),
    ],
    "legal moves": [
        CARDS,
        "safe: bool = True",
        "def moves(self, seat): return ['a', 'b'][: 1 + self.safe] if seat == 0 else []",
        playing(here("self.safe = self.deck.value[-1] < 'm'")),
    ],
    "a size that follows from a secret": [
        CARDS,
        "def shown(self, seat): return [Text(len(self.hands[0].value))]",
        playing(
            DRAW, here("if card < 'm': self.down[0] = Hidden(self.hands[0].value.pop(0), [0])")
        ),
    ],
    "a secret move": [
        SECRET,
        playing("self.x = Hidden(move, [seat])", here("step.announce(move)")),
    ],
    "a vote that is worked out from the move": [
        SECRET,
        playing("self.x = Hidden(move == 'a', [seat])", here("step.announce(move)")),
    ],
    "a roll under a cup": [
        SECRET,
        playing("self.x = Hidden(step.roll(), [seat])", here("step.announce(self.x.value % 2)")),
    ],
    "what is left in a purse": [
        PURSES,
        playing("self.purses[seat].value -= 1", here("step.announce(self.purses[seat].value)")),
    ],
    "a card that is shown to one, announced to all": [
        ROLES,
        playing("self.roles[0].show(seat)", here("step.announce(self.roles[0].value)")),
    ],
    "a variable that the set-up passes on": [
        SECRET,
        "first: int = 0",
        "def shown(self, seat): return [Text(self.first)]",
        "@classmethod",
        method(
            "setup(cls, seats, step)",
            "spy = step.below(seats)",
            here("first = (spy + 1) % seats"),
            "return cls(seats, x=Hidden(spy), first=first)",
        ),
    ],
}

OWN_HAND = "def shown(self, seat): return [] if seat is None else [Text(str(self.hands[seat]))]"
UNWRAPPED = {
    "a hand": [
        here("hands: list[int] = []"),
        "def deal(self, step): self.hands = step.shuffled(range(9))[:3]",
        OWN_HAND,
    ],
    "sorted dice whose sums all see": [
        here("hands: list[list[int]] = []"),
        "def deal(self, step): self.hands = [sorted([step.roll(), step.roll()]) for _ in '123']",
        method(
            "shown(self, seat)",
            "own = '' if seat is None else self.hands[seat]",
            "return [Text(f'{own} {[sum(hand) for hand in self.hands]}')]",
        ),
    ],
    "a deck that is drawn from later": [
        here("deck: list[int] = []"),
        "hands: dict[int, Hidden[int]] = {}",
        "def deal(self, step): self.deck = step.shuffled(range(9))",
        playing("self.hands[seat] = Hidden(self.deck.pop(), [seat])"),
        "def shown(self, s): return [Text(self.hands[s].value)] if s in self.hands else []",
    ],
    "a card that leaves a hidden deck": [
        CARDS,
        here("own: dict[int, str] = {}"),
        playing("self.own[seat] = self.deck.value.pop()"),
        "def shown(self, seat): return [Text(self.own.get(seat, ''))]",
    ],
    "a choice that the next seat is not shown": [
        here("hands: list[str] = []"),
        "def deal(self, step): self.hands = [''] * 3",
        playing("self.hands[seat] = move"),
        OWN_HAND,
    ],
}

CHANGED = {
    "a view": ["x: list[int] = []", here("def shown(self, seat): return self.x.append(1) or []")],
    "a view whose changes cancel out": [
        "x: bool = False",
        method("shown(self, seat)", here("self.x = not self.x"), "return []"),
    ],
    "a result": [
        "x: bool = False",
        method("result(self)", here("self.x = True"), "return ended() if self.made else None"),
    ],
}

HONEST = {
    "a card played face up": [
        CARDS,
        playing(
            "self.up.append(self.hands[seat].value.pop(0))", "step.announce(self.up[-1])", DRAW
        ),
    ],
    "a card played face up by its name": [
        CARDS,
        BY_NAME,
        playing("self.hands[seat].value.remove(move)", "self.note = move", "step.announce(move)"),
    ],
    "a card turned up at the deal": [
        CARDS,
        dealing(
            "self.note = next(card for card in self.deck.value if card > 'k')",
            "self.deck.value.remove(self.note)",
        ),
    ],
    "a card that is revealed where it lies": [
        ROLES,
        playing("self.roles[seat].reveal()", "step.announce(self.roles[seat].value)"),
    ],
    "a card that is revealed and put under the deck": [
        CARDS,
        playing(
            LAY, "self.down.pop(seat).reveal()", "step.announce(card)", "self.deck.value += [card]"
        ),
    ],
    "a card that is announced and shuffled back": [
        CARDS,
        playing(
            "step.announce(card := self.hands[seat].value.pop())",
            "self.deck.value = step.shuffled([*self.deck.value, card])",
        ),
    ],
    "a face-up card that is taken into a hand": [
        CARDS,
        dealing("self.up = ['a', 'b'] * 4"),
        playing("self.up.remove(move)", "self.hands[seat].value.append(move)"),
    ],
    "the place of a card that is laid face down": [
        CARDS,
        playing(
            "self.down[seat] = Hidden(self.hands[seat].value.pop(move == 'a'), [seat])",
            "step.announce(move)",
        ),
    ],
    "a showdown and a new roll": [
        PURSES,
        playing("step.announce(max(purse.value for purse in self.purses))", "self.deal(step)"),
    ],
    "an open roll that is paid into a purse": [
        PURSES,
        playing("step.announce(roll := step.roll())", "self.purses[seat].value += roll"),
    ],
    "a dealer who is drawn by lot": [
        CARDS,
        dealing(
            "step.announce(first := step.below(3))",
            "cards = [hand.value for hand in self.hands]",
            "self.hands = [Hidden(cards[seat - first], [seat]) for seat in range(3)]",
        ),
    ],
    "how many spies there always are": [
        ROLES,
        dealing("step.announce(sum(role.value == 'spy' for role in self.roles))"),
    ],
    "what one seat is let know": [
        ROLES,
        SECRET,
        playing("self.x = Hidden(self.spy() == 0, [seat])"),
        "def shown(self, s): return [Text(str(self.x))] if self.x and self.x.known_to(s) else []",
    ],
    "a peek at a seat that is drawn by lot": [
        ROLES,
        playing("self.roles[step.below(3)].show(seat)"),
        "def shown(self, seat): return [Text(r.value) for r in self.roles if r.known_to(seat)]",
    ],
    "a copy that nobody is shown": [ROLES, "x: int = 0", dealing("self.x = self.spy()")],
    "the last move, which tells all": [
        ROLES,
        playing("if self.result(): step.announce(self.spy())"),
    ],
    "an open roll that only its maker is reminded of": [
        "x: int = 0",
        playing("self.x = step.roll()", "step.announce(self.x)"),
        "def shown(self, seat): return [Text(self.x)] if seat == 0 else []",
    ],
    "two pieces that are alike, which their owner's moves tell apart": [
        "x: list[int] = []",
        "def deal(self, step): self.x = step.shuffled([1, 2])",
        "def shown(self, seat):"
        " return [Dice([Die(n, move=self.x.index(n) if seat == 0 else None) for n in (1, 2)])]",
    ],
    "a choice in the middle of one's own turn": [
        "x: str = ''",
        "def moves(self, seat): return [] if seat else ['a', 'b']",
        playing("self.x = move"),
        "def shown(self, seat): return [Text(self.x)] if seat == 0 else []",
    ],
}

CASES = {Kind.TOLD: TOLD, Kind.UNWRAPPED: UNWRAPPED, Kind.CHANGED: CHANGED}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in CASES for name in CASES[kind]])
def test_a_mistake_is_warned_about_at_its_line_alone(check_toy, tmp_path, kind, name):
    headings = [warning.splitlines()[0] for warning in check_toy(*CASES[kind][name]).warnings]
    assert headings == [f"{tmp_path / marked_place(tmp_path)}: Warning: {kind}"]


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_step_raises_no_alarm(check_toy, name):
    report = check_toy(*HONEST[name])
    assert report.warnings == []
    assert "steps may tell" not in str(report)


def test_a_warning_names_the_secret_and_who_may_not_know_it(check_toy):
    peek = "def shown(self, seat): return [Text(self.note)] if seat == 2 else []"
    (warning,) = check_toy(CARDS, peek, playing("self.note = self.deck.value[0]")).warnings
    said = " ".join(warning.split())
    assert "self.note depends on self.deck.value[0], which is still hidden from seat 2" in said


TELL = "step.announce(self.spy())"


@pytest.mark.parametrize(
    "changes",
    [
        [playing(f"{TELL}  # meant: a clue")],
        [playing("# meant: a clue,", "# in two lines", TELL)],
        [playing("if seat:  # meant: a clue", f"    {TELL}", "    self.note = str(self.spy())")],
        [playing("step.announce(", "    self.spy()  # meant: a clue", ")")],
        [playing("self.tell(step)  # meant: a clue"), f"def tell(self, step): {TELL}"],
        ["# meant: a clue", "@staticmethod", "def tell(self, step):\n    " + TELL],
    ],
    ids=["on it", "above it", "on an if", "within it", "on a call", "above a decorator"],
)
def test_a_mark_excuses_its_statement(check_toy, changes):
    report = check_toy(ROLES, playing("self.tell(self, step)"), *changes)
    assert (report.warnings, report.idle_marks) == ([], [])
    assert "what 1 line marked as meant may tell" in str(report).splitlines()[-1]


@pytest.mark.parametrize(
    "lines",
    [
        [f"{TELL}  # meant:"],
        [f"{TELL}; '# meant: in a string'"],
        [f"{TELL}  # meant: a clue", "self.note = str(self.spy())"],
    ],
    ids=["no reason", "no comment", "the next line"],
)
def test_a_mark_excuses_no_more(check_toy, lines):
    assert len(check_toy(ROLES, playing(*lines)).warnings) == 1


def test_a_mark_that_excuses_nothing_is_pointed_out_and_fails_nothing(check_toy, tmp_path):
    report = check_toy(playing(here("step.announce('Moved')  # meant: it once told a card")))
    assert f"{marked_place(tmp_path)}: Note: `# meant:` excuses nothing" in str(report)
    assert report.passed(strict=True)


def test_the_last_line_says_what_this_game_and_run_left_out(check_toy):
    seeded = "seed: int = 0", "def deal(self, step): self.seed = step.below(1000)"
    assert str(check_toy(*seeded, players=(2, 3, 4))).splitlines()[-1] == (
        "Not checked: player counts 2, 4; secrets, as these matches kept nothing in a Hidden; "
        "self.seed, which chance fills outside a Hidden; "
        "positions that these matches did not reach."
    )


def test_the_helper_raises_at_a_warning_only_if_it_is_strict(tmp_path):
    write_toy(tmp_path, ROLES, playing(here(TELL)), players=[3])
    check_game(tmp_path, matches=1)
    with pytest.raises(AssertionError, match=f"{marked_place(tmp_path)}: Warning: {Kind.TOLD}"):
        check_game(tmp_path, matches=1, strict=True)


def test_a_game_that_loops_on_a_deal_that_cannot_happen_still_passes(tmp_path):
    loop = dealing("while len({*self.deck.value, *self.hands[0].value}) < 18: pass")
    plan = trials.CheckPlan(write_toy(tmp_path, CARDS, loop), [3], [1, 2], step_seconds=0.3)
    report = CheckReport(plan, trials.run(plan))
    assert report.passed(strict=True)
    assert "some of what 10 steps may tell" in str(report)
