"""The sample events of `--demo`."""

from functools import partial

from protocol.requests import OpenEvent
from rooms.core.draft import Draft
from rooms.events import lifecycle
from rooms.people.callers import DEMO_ORGANIZER
from rooms.records import Event, Player

_sample = partial(OpenEvent, bots_after_seconds=6, organizer_plays=True)

SAMPLE = _sample(name="Demo night", game="liars-dice", seats=4, tables=3)
FOR_A_ROOM = (
    _sample(name="One-Liners", game="one-liners", seats=6, tables=1),
    _sample(name="Night Watch", game="night-watch", seats=8, tables=1),
    _sample(name="Quiz Show", game="quiz-show", seats=200, tables=1),
)


def open_demo(draft: Draft, sample: OpenEvent = SAMPLE) -> Event:
    """Open a sample, or return that of an earlier start if it still seats people."""
    organizer = draft.find(Player, DEMO_ORGANIZER) or draft.put(
        Player(id=DEMO_ORGANIZER, name="Demo organizer", guest=False)
    )
    for event in draft.get_all(Event, organizer.events):
        seats_people = event.tables and not event.paused and event.access == "anyone"
        if seats_people and event.game == sample.game:
            return event
    return lifecycle.open_event(draft, organizer, sample)
