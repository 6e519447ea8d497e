"""The fields of the two forms that offer an event's settings, made from their declarations."""

from msgspec import Struct

from protocol.settings import SETTINGS, Declaration
from rooms.records import Version
from server.i18n.languages import Language
from server.i18n.setting_words import setting_words

USUAL_SEATS = 4
USUAL_TABLES = 4
MOST_AT_A_TABLE = 8
"""A game that takes more is one for a whole room."""


class FieldOption(Struct, omit_defaults=True):
    value: object
    label: str
    hint: str | None = None


class SettingField(Struct):
    name: str
    label: str
    default: object
    options: list[FieldOption]


def for_opening(language: Language, version: Version) -> list[SettingField]:
    """The fields of the form that opens an event of this version."""
    return [
        _field(language, setting, setting.opening)
        for setting in SETTINGS
        if setting.opening and (version.bots_move_for_people or not setting.needs_stand_in)
    ]


def usual_choices(counts: list[int]) -> dict[str, object]:
    """What that form begins with, for a game of these player counts."""
    if counts[-1] > MOST_AT_A_TABLE:
        # Nobody knows how many will come, so the match cannot wait until it is full.
        return {"tables": 1, "seats": counts[-1], "start": "organizer"}
    return {"tables": USUAL_TABLES, "seats": USUAL_SEATS if USUAL_SEATS in counts else counts[-1]}


def for_running(language: Language, *, rounds: bool = False) -> list[SettingField]:
    """The fields of the page of an event, which has `rounds` or has none."""
    return [
        _field(language, setting, setting.running)
        for setting in SETTINGS
        if setting.running and setting.with_rounds in (None, rounds)
    ]


def _field(language: Language, setting: Declaration, values: tuple[object, ...]) -> SettingField:
    words = setting_words(language)[setting.name]
    options = [
        FieldOption(
            value,
            words.values.get(value) or _plain_label(language, setting, value),
            words.hints.get(value),
        )
        for value in values
    ]
    return SettingField(setting.name, words.label, setting.default, options)


def _plain_label(language: Language, setting: Declaration, value: object) -> str:
    _ = language.gettext
    assert isinstance(value, int), f"setting_words has no words for {setting.name} = {value!r}"
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if not setting.name.endswith("_seconds"):
        return str(value)
    if not value:
        return _("Off")
    return (
        _("{seconds} s", seconds=value) if value % 60 else _("{minutes} min", minutes=value // 60)
    )
