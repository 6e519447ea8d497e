"""The questions, from the spreadsheet in this folder, and what the report says of each."""

from dataclasses import dataclass
from functools import cached_property

from games.kit import Step, Translated, read_sheet

REPORT_LENGTH = 100


@dataclass(frozen=True)
class Question:
    """A row of the sheet. A `Translated` text is shown as it is, whatever it holds."""

    question: Translated
    answer: Translated
    wrong_1: Translated | None = None
    wrong_2: Translated | None = None
    wrong_3: Translated | None = None
    wrong_4: Translated | None = None
    wrong_5: Translated | None = None
    seconds: int = 20
    image: str | None = None
    image_text: Translated | None = None
    """What the picture shows, for someone who cannot see it."""

    def __post_init__(self) -> None:
        if len(self.answers) < 2:
            raise ValueError("A question needs at least one wrong answer.")
        if self.seconds < 1:
            raise ValueError("A question needs at least one second.")

    @cached_property
    def answers(self) -> dict[int, Translated]:
        """By their numbers: 0 is the right one, and 2 is the one in the column `wrong 2`."""
        cells = self.answer, self.wrong_1, self.wrong_2, self.wrong_3, self.wrong_4, self.wrong_5
        return {number: cell for number, cell in enumerate(cells) if cell}


QUESTIONS = read_sheet("questions", Question)


def tally(step: Step, index: int, asked: int, chosen: dict[int, int]) -> None:
    """Tell the report how many were asked a question, and how many chose each of its answers."""
    question = QUESTIONS[index]
    row = brief(question.question, f"{index + 1}. ")
    step.tally("How the room answered", row, "Asked", asked)
    step.tally("How the room answered", row, "No answer", asked - sum(chosen.values()))
    for number, answer in question.answers.items():
        column = f"Wrong {number}" if number else "Right"
        step.tally("How the room answered", row, column, chosen[number], label=brief(answer))


def brief(words: Translated, prefix: str = "") -> str:
    text = prefix + " ".join(words.text(words.source).split())
    return text if len(text) <= REPORT_LENGTH else text[: REPORT_LENGTH - 1] + "…"
