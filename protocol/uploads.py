"""What is sent with a game's files, when it is made or changed in the browser."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

UploadKind = Literal["cards", "quiz", "code"]
CodeFrom = Literal["nobody", "admins", "accounts"]

Players = Annotated[int, Meta(ge=2, le=8)]


class CounterSetup(Struct, frozen=True):
    name: Annotated[str, Meta(pattern=r"\S", max_length=30)]
    start: Annotated[int, Meta(ge=-9999, le=9999)] = 0
    shared: bool = False
    """One for the table, and not one for each player."""


class TableSetup(Struct, frozen=True):
    """How a match at a card table begins."""

    fewest: Players = 2
    most: Players = 8
    hand: Annotated[int, Meta(ge=0, le=30)] = 5
    counters: Annotated[tuple[CounterSetup, ...], Meta(max_length=8)] = ()

    def __post_init__(self) -> None:
        if self.fewest > self.most:
            raise ValueError("fewest must not be above most")


class UploadFields(Struct, frozen=True):
    """What is None stays as it was in the version before."""

    kind: UploadKind | None = None
    title: str | None = None
    summary: str | None = None
    rules: str | None = None
    setup: TableSetup | None = None
    note: str = ""
    after: str | None = None
    """The version that was edited. If it is no longer the latest, the upload is refused."""
    missing_pictures: Literal["refuse", "skip"] = "refuse"
