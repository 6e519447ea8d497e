"""A game's options, from the organizer to a match and its replay."""

import pytest

from protocol.errors import Code
from protocol.options import Option
from protocol.requests import HostMatch
from rooms.events import hosting, table_games
from rooms.playtest import history, replays
from rooms.records import Event
from tests.support.world import STRANGER, Relay, refused

LENGTH = Option("Length", "full", {"short": "Short game", "full": "Full game"})
OFFERED = {"length": LENGTH, "rain": Option("It rains", False)}


class Telling(Relay):
    """Shows each seat the options that it was set up with."""

    @classmethod
    def setup(cls, seats, step):
        return cls([str(step.options)] * seats)


@pytest.fixture(autouse=True)
def _with_options(world):
    world.publish("relay", (2,), Telling, options=OFFERED)


def test_a_change_reaches_the_lobby_and_not_a_running_match_or_its_replay(world):
    event = world.open_event(seats=2, options={"length": "short"})
    (ada, _), running = world.crowd(event, 2)
    _, waiting = world.crowd(event, 1)
    world.change(event, options={"rain": True})

    began = {"length": "short", "rain": False}
    assert world.see(ada, running).options == began
    assert str(began).encode() in bytes(world.see(ada, running).view)
    lobby = world.see(STRANGER, waiting)
    assert (lobby.options, lobby.lobby.offered) == ({"length": "short", "rain": True}, OFFERED)

    world.move(ada, running, "win")
    replay = world.run_as(ada, replays.authorize, world.fresh(running))
    assert replays.step_request(replay, history.Script([], {}), 0, b"").options == began


def test_a_host_sets_them(world):
    asked = HostMatch("relay", options={"rain": True})
    group = world.run_as(
        world.account(), lambda draft, caller: hosting.host_match(draft, caller.account, asked)
    )
    assert world.reading().get(Event, group.event).options == {"length": "full", "rain": True}


@pytest.mark.parametrize(
    ("asked", "choices"),
    [
        ({"speed": "fast"}, "length, rain"),
        ({"length": "long"}, "short, full"),
        ({"length": True}, "short, full"),
        ({"length": ["short"]}, "short, full"),
        ({"rain": 1}, "false, true"),
        ({"rain": None}, "false, true"),
    ],
)
def test_a_refusal_names_the_choices(world, asked, choices):
    event = world.open_event(seats=2)
    with refused(Code.INVALID):
        world.open_event(seats=2, options=asked)
    with refused(Code.INVALID) as caught:
        world.change(event, options=asked)
    assert choices in caught.value.values.values()


def test_another_version_keeps_the_values_that_it_still_offers(world):
    event = world.open_event(seats=2, options={"length": "short", "rain": True})
    longer = Option("Length", "epic", {"full": "Full game", "epic": "All night"})
    world.publish("relay", (2,), options=OFFERED | {"length": longer, "fog": Option("Fog", True)})
    updated = world.organize(event, table_games.update_versions)
    assert updated.options == {"length": "epic", "rain": True, "fog": True}

    world.publish("relay", (2,))
    assert world.organize(event, table_games.update_versions).options == {}
    assert b"options" not in world.stored[event.key]
