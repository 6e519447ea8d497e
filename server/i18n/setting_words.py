"""What the forms call each of an event's settings, and its values."""

from collections.abc import Mapping
from typing import NamedTuple

from server.i18n.languages import Language


class SettingWords(NamedTuple):
    label: str
    values: Mapping[object, str] = {}
    """A yes or no, a number and a number of seconds need none."""
    hints: Mapping[object, str] = {}


def setting_words(language: Language) -> dict[str, SettingWords]:
    """By the name of each setting that a form offers."""
    _ = language.gettext
    return {
        "rounds": SettingWords(
            _("Rounds"),
            {None: _("No rounds"), "swiss": _("Swiss"), "shuffle": _("Shuffle")},
            hints={
                None: _("People sit down and play as they come."),
                "swiss": _("A tournament. Each round groups people by their points."),
                "shuffle": _("Each round makes groups of people who have not met."),
            },
        ),
        "start": SettingWords(
            _("Who starts a match"),
            {"auto": _("Automatic"), "player": _("The players"), "organizer": _("The organizer")},
            hints={
                "auto": _("A full group starts by itself."),
                "player": _("Anyone seated presses Start."),
                "organizer": _("Groups wait for you."),
            },
        ),
        "access": SettingWords(
            _("Who may sit"), {"anyone": _("Anyone"), "signed_in": _("Signed-in people")}
        ),
        "spectators": SettingWords(
            _("Who may watch"), {"anyone": _("Anyone"), "organizer": _("Only the organizer")}
        ),
        "names": SettingWords(_("Names"), {"typed": _("Typed"), "generated": _("Generated")}),
        "turn_seconds": SettingWords(_("Turn timer")),
        "grace_seconds": SettingWords(_("Grace period")),
        "round_seconds": SettingWords(_("Round clock")),
        "win_points": SettingWords(_("Points for a win")),
        "draw_points": SettingWords(_("Points for a draw")),
        "loss_points": SettingWords(_("Points for a loss")),
    }
