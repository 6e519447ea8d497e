"""A setting's one declaration reaches the requests, the record, the snapshot and both forms."""

import pytest
from msgspec import convert

from protocol.requests import ChangeEvent
from protocol.settings import SETTINGS
from server.http.forms import setting_fields
from server.i18n import languages
from tests.support.world import World, plain

ENGLISH = languages.available()["en"]


def version(**flags):
    world = World()
    return world.records[f"version:{world.publish('relay', (2,), **flags)}"]


def labels(fields):
    return {field.name: [option.label for option in field.options] for field in fields}


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_offered_value_is_taken_stored_and_shown(setting):
    world = World()

    def shown(event):
        return plain(world.see(world.organizer, event))[setting.name]

    event = world.open_event()
    assert shown(event) == setting.default
    for value in setting.opening:
        assert shown(world.open_event(**{setting.name: value})) == value
    for value in setting.running:
        world.change(event, **convert({setting.name: value}, ChangeEvent).settings())
        assert shown(event) == value


def test_a_setting_that_cannot_change_is_ignored_in_a_change():
    asked = convert({"rehearsal": True, "turn_seconds": 0, "start": None}, ChangeEvent)
    assert asked.settings() == {"turn_seconds": 0}


def test_each_form_offers_its_own_values_in_words():
    opening = labels(setting_fields.for_opening(ENGLISH, version()))
    running = labels(setting_fields.for_running(ENGLISH))
    assert opening["start"] == running["start"] == ["Automatic", "The players", "The organizer"]
    assert opening["turn_seconds"] == ["Off", "30 s", "1 min"]
    assert running["grace_seconds"] == ["1 min", "2 min", "5 min", "15 min", "60 min"]
    assert "grace_seconds" not in opening
    assert "rehearsal" not in opening | running


@pytest.mark.parametrize("flags", [{"stand_in": False}, {"in_person": True}])
def test_no_turn_timer_is_offered_where_no_bot_may_move(flags):
    assert "turn_seconds" not in labels(setting_fields.for_opening(ENGLISH, version(**flags)))
