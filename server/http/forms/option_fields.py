"""A game's options on the form that opens an event, where each channel has its own."""

from collections.abc import Mapping

from protocol.options import spelled
from server.http.forms.setting_fields import FieldOption, SettingField
from server.i18n.game_texts import GameTexts
from server.i18n.languages import Language


def for_channel(language: Language, channel: str, game: GameTexts) -> list[SettingField]:
    _ = language.gettext
    yes_or_no = [FieldOption("false", _("No")), FieldOption("true", _("Yes"))]

    def translated(label: str) -> str:
        return str(game.messages.get(label, label))

    return [
        SettingField(
            _prefix(channel) + key,
            translated(option.label),
            spelled(option.default),
            [FieldOption(value, translated(label)) for value, label in option.values.items()]
            or yes_or_no,
        )
        for key, option in game.version.options.items()
    ]


def chosen_in(form: Mapping[str, str]) -> dict[str, str]:
    """What the form says of the options of the channel that it chose."""
    prefix = _prefix(form.get("channel", "published"))
    return {name.removeprefix(prefix): form[name] for name in form if name.startswith(prefix)}


def _prefix(channel: str) -> str:
    return f"options.{channel}."
