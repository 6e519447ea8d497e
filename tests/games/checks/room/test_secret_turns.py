"""Phases in which nobody may tell who acts, announcements to some seats, and the big screen."""

import pytest

from games.checks.problems import Kind

NIGHT = """
    roles: list[Hidden[str]] = []
    marks: Hidden[int] | None = None
    last: list[int] = []
    night: bool = True
    def deal(self, step):
        dealt = step.shuffled(["wolf", "sheep", "sheep", "goat"])
        self.roles = [Hidden(role, [seat]) for seat, role in enumerate(dealt)]
        self.marks = Hidden(0)
        self.dealt(step)
    def dealt(self, step): pass
    def wolf(self): return [role.value for role in self.roles].index("wolf")
    def is_wolf(self, seat): return seat is not None and self.roles[seat].value == "wolf"
    def moves(self, seat):
        return ["a", "b"] if not self.night or self.is_wolf(seat) else []
    def play(self, seat, move, step):
        self.made += 1
        if self.night:
            self.marks.value += 1
            self.then(seat, move, step)
    def hides_acting(self): return self.night
    def wakes_at(self): return 30 if self.night else None
    def wake(self, step): self.night = False
"""


def playing(*lines):
    return "\n    ".join(["def then(self, seat, move, step):", *lines])


def returning(heading, value):
    return f"def {heading}:\n    return {value}  # here"


@pytest.mark.parametrize(
    ("faulty", "sound", "kind", "says"),
    [
        (
            playing("step.announce('Something stirs.')  # here"),
            playing("step.announce('Something stirs.', to=[seat])"),
            Kind.WHO_ACTED,
            "tells the public that a move has just been made",
        ),
        (
            playing("step.announce('Something stirs.', to=range(4))  # here"),
            playing("self.roles[seat].seats = [0, 1, 2, 3]", "step.announce('Hi', to=range(4))"),
            Kind.WHO_ACTED,
            "tells seat",
        ),
        (
            returning("screen(self)", "[Counters([Counter('Moves', self.made)])]"),
            returning("screen(self)", "[Text(0 if self.night else self.made)]"),
            Kind.WHO_ACTED,
            "screen[0].counters[0].value was 0 and is 1",
        ),
        (
            returning("shown(self, seat)", "[Text(0 if seat is None else self.made)]"),
            returning("shown(self, seat)", "[Text(self.made * self.is_wolf(seat))]"),
            Kind.WHO_ACTED,
            "changes what seat",
        ),
        (
            "def wakes_at(self): return 30 + self.made if self.night else None  # here",
            "",
            Kind.WHO_ACTED,
            "wakes_at was 30 and is 31",
        ),
        (
            playing("self.night = False", "step.announce(words('{a}!', a=Name(seat)))  # here"),
            playing("self.night = False", "step.announce(words('{a}!', a=Name(0)))"),
            Kind.WHO_ACTED,
            "made a move while hides_acting() held",
        ),
        (
            playing("self.night, self.last = False, [seat]")
            + "\n"
            + returning("shown(self, seat)", "[People([Person(at) for at in self.last])]"),
            playing("self.night, self.last = False, [seat]", "for it in self.roles: it.reveal()")
            + "\n"
            + returning("shown(self, seat)", "[People([Person(at) for at in self.last])]"),
            Kind.WHO_ACTED,
            "made a move while hides_acting() held",
        ),
        (
            "def wakes_at(self): return None\ndef hides_acting(self): return self.night  # here",
            "",
            Kind.UNTIMED,
            "Give the phase a countdown",
        ),
        (
            "def dealt(self, step):\n    step.announce(Name(self.wolf()), to=[0])  # here",
            "def dealt(self, step):\n    step.announce('You are the wolf.', to=[self.wolf()])",
            Kind.TOLD,
            "still hidden from seat 0",
        ),
        (
            playing("step.announce(self.roles[seat - 1].value, to=[seat])  # here"),
            playing(
                "self.roles[seat - 1].show(seat)",
                "step.announce(self.roles[seat - 1].value, to=[seat])",
            ),
            Kind.TOLD,
            "call show()",
        ),
        (
            "def play(self, seat, move, step): step.announce('Psst.', to=[4])  # here",
            playing("step.announce('Psst.', to=[seat])"),
            Kind.VIEW,
            "is to seat 4, but the seats are 0 to 3",
        ),
        (
            returning("screen(self)", "[Banner(self.roles[0].value)]"),
            returning("screen(self)", "[Banner('Night')]"),
            Kind.LEAK,
            "The big screen depends on self.roles[0].value",
        ),
        (
            returning("team(self, seat)", "self.roles[seat].value"),
            returning("team(self, seat)", "['Odd', 'Even'][seat % 2]"),
            Kind.LEAK,
            "A seat's team, which everybody sees",
        ),
        (
            returning("wakes_at(self)", "30 + len(self.roles[0].value) if self.night else None"),
            "",
            Kind.LEAK,
            "The countdown, which everybody sees",
        ),
    ],
)
def test_what_gives_a_secret_turn_away_is_found_at_its_line(tell_apart, faulty, sound, kind, says):
    tell_apart([NIGHT], faulty, sound, kind, says, seats=4)


def test_naming_the_mover_at_dawn_is_a_warning_unless_they_are_unmasked(tell_apart):
    naming = """
        def wake(self, step):
            self.night = False
            for seat in self.last:
                step.announce(words("{name} was up.", name=Name(seat)))  # here
    """
    unmasking = f"{naming}            self.roles[seat].reveal()"
    once = """
        def moves(self, seat):
            return ["a"] if not self.night or (self.is_wolf(seat) and not self.made) else []
    """
    game = [NIGHT, once, playing("self.last = [seat]")]
    tell_apart(game, naming, unmasking, Kind.WHO_ACTED, "is named instead", seats=4)


def test_a_turn_that_goes_by_role_needs_hides_acting(found_in):
    [(kind, _, cause)] = found_in(NIGHT, "def hides_acting(self): return False", seats=4)
    assert kind == Kind.LEAK
    assert "let hides_acting() return True" in cause
