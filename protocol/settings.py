"""An event's settings, each declared once.

The request, the stored record and the snapshot inherit `EventSettings`. The request that changes
settings and both forms are made from `SETTINGS`.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from msgspec import Meta, Struct, structs

MAX_TABLES = 100

Channel = Literal["published", "playtest", "latest"]
StartRule = Literal["auto", "player", "organizer"]
Access = Literal["anyone", "signed_in"]
Spectators = Literal["anyone", "organizer"]
Names = Literal["typed", "generated"]
Rounds = Literal["swiss", "shuffle"]


@dataclass(frozen=True)
class Offered:
    """Where a setting is offered, if not with all its values both on opening and afterwards."""

    opening: tuple[int, ...] | None = None
    """The values on the form that opens an event. With none, that form leaves it out."""
    running: tuple[int, ...] | None = None
    """The same for the event's page."""
    changeable: bool = True
    needs_stand_in: bool = False
    """It does nothing in a game where no bot may move for a person."""
    with_rounds: bool | None = None
    """It does something only in an event with rounds, or only in one without."""


_OPENING_BY_API = Offered(opening=(), running=(), changeable=False)
_POINTS = Offered(opening=(), running=(0, 1, 2, 3, 4, 5, 10), with_rounds=True)


class EventSettings(Struct, frozen=True, kw_only=True, gc=False):
    """The settings. Stored events are read with these types, so a bound may only widen."""

    rounds: Annotated[
        Rounds | None, Offered(opening=(None, "swiss", "shuffle"), changeable=False)
    ] = None
    """People join once, and each round places them all."""
    start: Annotated[StartRule, Offered(with_rounds=False)] = "auto"
    access: Access = "anyone"
    spectators: Spectators = "anyone"
    names: Names = "typed"
    turn_seconds: Annotated[
        int,
        Meta(ge=0, le=3600),
        Offered(opening=(0, 30, 60), running=(0, 15, 30, 60, 120, 300), needs_stand_in=True),
    ] = 0
    """After this long a bot makes a player's move. 0 for no turn timer."""
    grace_seconds: Annotated[
        int, Meta(ge=10, le=86400), Offered(opening=(), running=(60, 120, 300, 900, 3600))
    ] = 300
    """How long an absent player is waited for."""
    round_seconds: Annotated[
        int,
        Meta(ge=0, le=86400),
        Offered(
            opening=(),
            running=tuple(60 * minutes for minutes in (0, 5, 10, 15, 20, 30, 45, 60, 90)),
            with_rounds=True,
        ),
    ] = 0
    """A clock that is shown for each round. It ends no match. 0 for none."""
    win_points: Annotated[int, Meta(ge=0, le=100), _POINTS] = 3
    """For a win, and for a bye."""
    draw_points: Annotated[int, Meta(ge=0, le=100), _POINTS] = 1
    """For a draw, and for a shared win."""
    loss_points: Annotated[int, Meta(ge=0, le=100), _POINTS] = 0
    """For a loss, and for a game that has no winners."""
    rehearsal: Annotated[bool, _OPENING_BY_API] = False
    """Its players are programs, so its matches count as matches with bots."""
    bots_after_seconds: Annotated[int, Meta(ge=0, le=3600), _OPENING_BY_API] = 0
    """Bots take a group's free seats once nobody has joined it for this long. 0 for never."""
    organizer_plays: Annotated[bool, _OPENING_BY_API] = False
    """Sitting down as a guest signs nobody out, so one browser can run the event and play."""

    def settings(self) -> dict[str, Any]:
        """The settings alone, without the fields that a subclass adds."""
        return {name: getattr(self, name) for name in EventSettings.__struct_fields__}


class Declaration(NamedTuple):
    name: str
    type: Any
    default: object
    changeable: bool
    needs_stand_in: bool
    with_rounds: bool | None
    opening: tuple[object, ...]
    running: tuple[object, ...]


def _declaration(field: structs.FieldInfo) -> Declaration:
    bare, *notes = get_args(field.type) if get_origin(field.type) is Annotated else [field.type]
    offered = next((note for note in notes if isinstance(note, Offered)), Offered())
    every_value = (False, True) if bare is bool else get_args(bare)
    running = every_value if offered.running is None else offered.running
    return Declaration(
        name=field.name,
        type=field.type,
        default=field.default,
        changeable=offered.changeable,
        needs_stand_in=offered.needs_stand_in,
        with_rounds=offered.with_rounds,
        opening=every_value if offered.opening is None else offered.opening,
        running=running if offered.changeable else (),
    )


SETTINGS = tuple(map(_declaration, structs.fields(EventSettings)))
