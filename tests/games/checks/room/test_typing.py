"""Inputs, refusals, and texts that must stay whole."""

import pytest

from games.checks.problems import Kind

WRITING = """
    said: list[Typed] = []
    note: str = ""
    def moves(self, seat): return []
    def inputs(self, seat): return [TextInput("line", 20)] if seat == self.made % 3 else []
    def then(self, seat, move, step):
        self.said.append(move["line"])
        self.use(move["line"], step)
    def use(self, line, step): pass
    def view(self, seat): return self.shown(seat)
"""
RIDDLE = """
    answer: Hidden[str] | None = None
    def deal(self, step): self.answer = Hidden(step.choice(["echo", "shadow", "time"]))
"""
SEALED = "sealed: list[Hidden[Typed | int]] = []"


def using(statement):
    return f"def use(self, line, step):\n    pass\n    {statement}  # here"


def showing(blocks, method="shown(self, seat)"):
    return f"def {method}:\n    return {blocks}  # here"


def one_line(heading, value):
    return f"def {heading}: return {value}  # here"


@pytest.mark.parametrize(
    ("faulty", "sound", "says"),
    [
        (
            using("step.announce(words('Said {it}', it=line.text))"),
            using("step.announce(words('Said {it}', it=line))"),
            "This announcement has what a player typed",
        ),
        (
            using("step.announce(words('{it}', it=self.said[0].text.upper()), to=[0])"),
            using("step.announce(words('{it}', it=self.said[0]), to=[0])"),
            "This announcement",
        ),
        (
            using("self.note = line.text.lower()"),
            using("self.note = 'long' if len(line.text) > 5 else 'short'"),
            "self.note keeps",
        ),
        (
            using("self.said[-1] = Typed(line.id, line.text + '!')"),
            using("self.said[-1] = line"),
            "self.said[0].text keeps",
        ),
        (
            using("step.tally('Lines', line.text, 'Typed')"),
            using("step.tally('Lines', len(line.text), 'Typed')"),
            "counts under a name",
        ),
        (
            showing("[Text(words('{it}', it=each.text[:9])) for each in self.said]"),
            showing("[Text(each) for each in self.said]"),
            "This shows",
        ),
        (
            showing("[Banner(words('{it}', it=it.text)) for it in self.said]", "screen(self)"),
            showing("[Banner(words('{it}', it=it)) for it in self.said]", "screen(self)"),
            "This shows",
        ),
        (
            showing("[Text(words('{a}', a=it.text)) for it in self.said if self.made == 4]"),
            showing("[Text(words('{a}', a=it)) for it in self.said if self.made == 4]"),
            "This shows",
        ),
    ],
)
def test_a_text_that_leaves_its_typed_is_a_warning(tell_apart, faulty, sound, says):
    tell_apart([WRITING], faulty, sound, Kind.BARE_TEXT, says)


def test_a_text_cannot_be_a_move(tell_apart):
    voting = """
        def inputs(self, seat): return [TextInput("line")] if seat == self.made < 3 else []
        def then(self, seat, move, step): self.said += [move["line"]] if self.made < 4 else []
        def shown(self, seat): return [Choices([Choice("This", each) for each in self.moves(0)])]
    """
    faulty, sound = (
        one_line("moves(self, seat)", f"{moves} if self.made == 3 else []")
        for moves in ("self.said", "[0, 1, 2]")
    )
    tell_apart([WRITING, voting], faulty, sound, Kind.BARE_TEXT, "A move holds")


def test_a_text_from_the_games_own_list_may_be_kept(found_in):
    letters = """
        def refuse(self, seat, move): return None if move["line"].text == "x" else "Type x."
        def bot(self, seat, chance): return {"line": "x"}
    """
    assert found_in(WRITING, letters, using("self.note += line.text")) == []


@pytest.mark.parametrize(
    ("faulty", "sound", "kind", "says"),
    [
        (
            one_line("inputs(self, seat)", "TextInput('line')"),
            one_line("inputs(self, seat)", "(TextInput('line'),)"),
            Kind.INPUT,
            "not a list of TextInput",
        ),
        (
            one_line("inputs(self, seat)", "[TextInput('line'), TextInput('line', 5)]"),
            one_line("inputs(self, seat)", "[TextInput('line', 5)]"),
            Kind.INPUT,
            "two inputs called 'line'",
        ),
        (
            one_line("inputs(self, seat)", "[TextInput('line', 1001)]"),
            one_line("inputs(self, seat)", "[TextInput('line', 1000)]"),
            Kind.EXCEPTION,
            "from 1 to 1000",
        ),
        (
            one_line("bot(self, seat, chance)", "{'line': 'x' * 21}"),
            one_line("bot(self, seat, chance)", "{'line': 'x' * 20}"),
            Kind.BOT,
            "within the bounds of TextInput(key='line', max_length=20)",
        ),
        (
            one_line(
                "refuse(self, seat, move)", "'Ask.' if '?' not in move['line'].text else None"
            ),
            one_line("refuse(self, seat, move)", "'Tell.' if '?' in move['line'].text else None"),
            Kind.BOT,
            "refused 20 times",
        ),
        (
            one_line("refuse(self, seat, move)", "'?' in move['line'].text or None"),
            one_line("refuse(self, seat, move)", "'No.' if '?' in move['line'].text else None"),
            Kind.MESSAGE,
            "The refusal is True",
        ),
        (
            one_line("refuse(self, seat, move)", "'{it}!' if ' ' in move['line'].text else None"),
            one_line("refuse(self, seat, move)", "'One!' if ' ' in move['line'].text else None"),
            Kind.MESSAGE,
            "The refusal leaves a slot empty",
        ),
        (
            showing("[Text(int(each.text[0] == 'x')) for each in self.said]"),
            showing("[Text(int(each.text[:1] == 'x')) for each in self.said]"),
            Kind.ERASED,
            "IndexError",
        ),
        (
            using("100 / len(line.text)"),
            using("100 / (len(line.text) or 1)"),
            Kind.ERASED,
            "ZeroDivisionError",
        ),
        (
            "def refuse(self, seat, move):\n    self.said.append(move['line'])  # here",
            "def refuse(self, seat, move):\n    [*self.said].append(move['line'])",
            Kind.CHANGED,
            "refuse() changes self.said",
        ),
    ],
)
def test_a_fault_in_typing_is_found_at_its_line(tell_apart, faulty, sound, kind, says):
    tell_apart([WRITING], faulty, sound, kind, says)


@pytest.mark.parametrize("value", [-1000, 0, 1000])
def test_the_ends_of_a_range_and_zero_are_tried(tell_apart, value):
    betting = "def inputs(self, seat): return [NumberInput('bet', -1000, 1000)]"
    faulty, sound = (
        one_line("then(self, seat, move, step)", f"1 / (move['bet'] - {each})")
        for each in (value, 1001)
    )
    tell_apart([WRITING, betting], faulty, sound, Kind.EXCEPTION, "ZeroDivisionError")


def test_a_refusal_that_tells_a_secret_is_a_warning_unless_it_is_meant(tell_apart):
    refusing = """
        def refuse(self, seat, move):
            if move["line"].reads_as(self.answer.value):
                return "That is the real answer."  # here
            return None
    """
    meant = refusing.replace("# here", "# meant: they must make up a lie")
    tell_apart([WRITING, RIDDLE], refusing, meant, Kind.TOLD, "depends on self.answer.value")


def test_a_refusal_may_depend_on_what_the_typist_knows(found_in):
    known = "def deal(self, step): self.answer = Hidden(step.choice(['a', 'b']), [0, 1, 2])"
    refusing = one_line(
        "refuse(self, seat, move)", "'No.' if move['line'].reads_as(self.answer.value) else None"
    )
    assert found_in(WRITING, RIDDLE, known, refusing) == []


@pytest.mark.parametrize("field", ["TextInput('it')", "NumberInput('it', 0, 99)"])
def test_what_is_typed_in_secret_must_not_be_announced(tell_apart, field):
    sealing = f"""
        def inputs(self, seat): return [{field}] if seat == self.made % 3 else []
        def then(self, seat, move, step):
            self.sealed.append(Hidden(move["it"], [seat]))
            self.use(move["it"], step)
    """
    faulty, sound = (
        using("step.announce(line)"),
        using("step.announce(line, to=[(self.made - 1) % 3])"),
    )
    tell_apart([WRITING, SEALED, sealing], faulty, sound, Kind.TOLD, "the move of seat")
