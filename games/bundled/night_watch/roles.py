"""Who can be on the island, and how many of each."""

from typing import Literal, NamedTuple

from games.kit import Words, words

Role = Literal["islander", "keeper", "watchman", "smuggler", "captain"]
Side = Literal["island", "gang"]


class Part(NamedTuple):
    side: Side
    name: Words
    task: Words


PARTS: dict[Role, Part] = {
    "islander": Part(
        "island",
        words("Islander"),
        words("At night, tap whoever you suspect. The best hunches are shown at the end."),
    ),
    "keeper": Part(
        "island",
        words("Lighthouse keeper"),
        words("At night, tap someone to turn your beam on. By day, read here what it showed."),
    ),
    "watchman": Part(
        "island",
        words("Watchman"),
        words("At night, tap someone to guard. The smugglers cannot carry them off."),
    ),
    "smuggler": Part(
        "gang",
        words("Smuggler"),
        words("At night, tap someone to carry off. By day, look innocent."),
    ),
    "captain": Part(
        "gang",
        words("Smuggler captain"),
        words("At night, tap someone to carry off. In the keeper's beam you look honest."),
    ),
}

SIDES: dict[Side, Words] = {"island": words("The island"), "gang": words("The smugglers")}

CASTS: dict[int, list[Role]] = {
    5: ["smuggler", "keeper", "watchman"],
    6: ["smuggler", "keeper"],
    7: ["captain", "keeper", "watchman"],
    8: ["smuggler", "smuggler", "keeper", "watchman"],
    9: ["smuggler", "smuggler", "keeper", "watchman"],
    10: ["smuggler", "smuggler", "keeper", "watchman"],
    11: ["captain", "smuggler", "keeper", "watchman"],
    12: ["captain", "smuggler", "keeper", "watchman"],
    13: ["smuggler", "smuggler", "smuggler", "keeper", "watchman"],
    14: ["smuggler", "smuggler", "smuggler", "keeper", "watchman"],
    15: ["captain", "smuggler", "smuggler", "keeper", "watchman"],
    16: ["captain", "smuggler", "smuggler", "keeper", "watchman"],
}
"""The roles for each number of seats. Everyone else is an islander."""


def cast(seats: int) -> list[Role]:
    islanders: list[Role] = ["islander"] * (seats - len(CASTS[seats]))
    return CASTS[seats] + islanders


def picture(role: Role) -> str:
    return f"art/{role}.svg"
