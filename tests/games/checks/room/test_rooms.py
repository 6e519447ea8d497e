"""The methods of a `RoomGame`, its big screen, latecomers and crowds."""

import pytest

from games.autoplay.counts import sampled
from games.checks import trials
from games.checks.problems import Kind
from games.checks.report import CheckReport
from games.kit.testing import check_game
from tests.games.toys import marked_place, write_toy

LATE = {"players": (3, 4, 5, 6), "manifest": "latecomers = true"}
SCORED = """
    scores: list[int] = []
    def deal(self, step): self.scores = [0] * self.seats
    def result(self): return ended() if self.made == 20 else None
"""


def returning(heading, value):
    return f"def {heading}: return {value}  # here"


@pytest.mark.parametrize(
    ("heading", "faulty", "sound", "kind", "says"),
    [
        ("screen(self)", "Text('Hi')", "[Text('Hi')]", Kind.VIEW, "The big screen is not made of"),
        ("screen(self)", "[Banner('{a}')]", "[Banner('a')]", Kind.MESSAGE, "leaves a slot empty"),
        ("screen(self)", "[Image('a.png', 'A')]", "None", Kind.VIEW, "a.png"),
        ("screen(self)", "[People([Person(3)])]", "[People([Person(2)])]", Kind.VIEW, "seat 3"),
        ("screen(self)", "[People([Person(1)] * 2)]", "[People([])]", Kind.VIEW, "seat 1 twice"),
        (
            "screen(self)",
            "[Tiles([Tile('A', seats=[3])])]",
            "[Tiles([Tile('A', seats=[2])])]",
            Kind.VIEW,
            "names seat 3",
        ),
        (
            "screen(self)",
            "[Text(id(object()) + random.getrandbits(20))]",
            "[Text(self.made)]",
            Kind.REPLAY,
            "screen[0].text",
        ),
        ("team(self, seat)", "['Owls']", "'Owls'", Kind.MESSAGE, "The team of seat 0 is ['Owls']"),
    ],
)
def test_a_bad_screen_or_team_is_found(found_in, heading, faulty, sound, kind, says):
    [(found, is_at_its_line, cause)] = found_in(returning(heading, faulty))
    # Nothing tells which line makes a replay differ, so that is laid at the class.
    assert (found, is_at_its_line) == (kind, kind != Kind.REPLAY)
    assert says in cause
    assert found_in(returning(heading, sound)) == []


def test_a_field_must_not_hide_a_method_of_a_room_game(tell_apart, found_in):
    field = "team: int = 0  # here"
    tell_apart([], field, "teams: int = 0", Kind.METHOD, "A field cannot be called team")
    assert found_in(field, base="Game") == []


def test_a_misspelt_method_is_a_warning_unless_the_game_calls_it(tell_apart):
    misspelt = returning("wake_at(self)", "20")
    used = f"{misspelt}\ndef shown(self, seat): return [Text(self.wake_at())]"
    tell_apart([], misspelt, used, Kind.UNCALLED, "Should it be wakes_at?")


def test_a_game_that_should_be_a_room_game_is_told_so(tell_apart):
    says = "class Toy(RoomGame)"
    tell_apart([], returning("screen(self)", "[]"), "", Kind.UNCALLED, says, base="Game")
    typing = returning("moves(self, seat)", "[]") + "\ndef inputs(self, seat): return []"
    tell_apart([], typing, "", Kind.DEAD_END, says, base="Game")


def test_a_latecomer_whom_join_forgets_is_found(tell_apart):
    showing = returning("shown(self, seat)", "[Text(self.scores[seat or 0])]")
    forgetful, sound = (
        f"def join(self, seat, step): {it}" for it in ("pass", "self.scores += [0]")
    )
    tell_apart([SCORED, showing], forgetful, sound, Kind.EXCEPTION, "IndexError", **LATE)


def test_a_secret_that_is_told_to_a_latecomer_is_a_warning(tell_apart):
    secret = """
        word: Hidden[int] | None = None
        def deal(self, step): self.word = Hidden(step.roll(), [0, 1, 2])
    """
    telling = "def join(self, seat, step):\n    step.announce(self.word.value, to=[seat])  # here"
    showing = f"{telling}\n    self.word.show(seat)"
    tell_apart([SCORED, secret], telling, showing, Kind.TOLD, "hidden from seat 3", **LATE)


@pytest.mark.parametrize(("base", "says"), [("RoomGame", "a join method"), ("Game", "a RoomGame")])
def test_latecomers_need_a_join(found_in, base, says):
    [(kind, _, cause)] = found_in(SCORED, base=base, **LATE)
    assert (kind, says in cause) == (Kind.METHOD, True)


def test_a_box_for_no_input_is_a_warning_at_its_line(tmp_path):
    typing = """
        def inputs(self, seat): return [TextInput("line")]
        def view(self, seat):
            sound = InputBox("line", "Yours")
            typo = InputBox("lime", "Yours")  # here
            return [sound, typo, Choices([Choice(move, move) for move in "ab"])]
    """
    plan = trials.CheckPlan(write_toy(tmp_path, typing, base="RoomGame"), [2], [1])
    [warning] = CheckReport(plan, trials.run(plan), rare_moves=True).warnings
    assert f"{marked_place(tmp_path)}: Warning: {Kind.NEVER_LEGAL}" in warning
    assert "a box for 'lime'" in warning


def test_views_that_are_too_large_only_together_are_found(found_in):
    fat, lean = (returning("shown(self, seat)", f"[Text('x' * {size})]") for size in (6000, 4000))
    assert [kind for kind, _, _ in found_in(fat, seats=200)] == [Kind.SIZE]
    assert found_in(lean, seats=200) == []


def test_many_player_counts_are_sampled():
    assert sampled(range(1, 201)) == [1, 2, 4, 14, 53, 200]
    assert sampled(range(5, 17)) == list(range(5, 17))


def test_large_tables_share_the_seeds_unless_there_are_no_small_ones(tmp_path):
    plan = trials.CheckPlan(tmp_path, range(5, 17), range(1, 11))
    assert list(plan.seeds_at(6)) == list(plan.seeds)
    assert sorted(seed for seats in range(7, 12) for seed in plan.seeds_at(seats)) == [*plan.seeds]
    assert trials.CheckPlan(tmp_path, [16], plan.seeds).seeds_at(16) == plan.seeds


def test_a_fault_that_only_a_crowd_has_is_found_at_its_line(tmp_path):
    crowded = """
        def shown(self, seat):
            return [Text(Name(self.seats if self.seats > 150 else 0))]  # here
    """
    write_toy(tmp_path, crowded, players=range(1, 201), base="RoomGame")
    with pytest.raises(AssertionError, match=f"{marked_place(tmp_path)}: Bad view") as caught:
        check_game(tmp_path, matches=1)
    assert "--players 200 --seed 1" in str(caught.value)
