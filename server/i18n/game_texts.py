"""A version's own words, in the reader's language: its title, its rules and its messages."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from games.runtime import picture_names, rulebook
from games.runtime.contents import COVER
from protocol.options import Option
from rooms.core.draft import Records
from rooms.records import ROOM, Event, Version, VersionFiles, VersionPictures
from server.i18n.languages import Language, Messages, read_messages


class GameTexts(NamedTuple):
    version: Version
    title: str
    summary: str
    rules: bytes
    """As Markdown."""
    messages: Messages
    has_cover: bool
    picture_files: tuple[str, ...]
    """Those that the rules can show."""

    @property
    def pictures(self) -> str:
        """The path under which the version's pictures are served."""
        return f"/versions/{self.version.id}/pictures"

    def rules_html(self, root: str) -> Markup:
        return _as_html(self.rules, root + self.pictures, self.picture_files)

    def say(self, key: str) -> str:
        """One of the game's texts that has no slots."""
        found = self.messages.get(key)
        return found if isinstance(found, str) else key


class GameWords(Struct):
    """What a script needs to name a version that a snapshot mentions."""

    game: str
    title: str
    summary: str
    cover: bool
    options: dict[str, Option]


def game_words(records: Records, version_id: str, language: Language) -> GameWords:
    texts = game_texts(records, version_id, language)
    options = {
        key: Option(
            texts.say(option.label),
            option.default,
            {value: texts.say(label) for value, label in option.values.items()},
        )
        for key, option in texts.version.options.items()
    }
    return GameWords(texts.version.game, texts.title, texts.summary, texts.has_cover, options)


def event_words(records: Records, event: Event, language: Language) -> dict[str, GameWords]:
    """The words of each version that an event plays."""
    versions = dict.fromkeys(played.version for played in event.all_played)
    return {id: game_words(records, id, language) for id in versions}


def event_titles(records: Records, event: Event, language: Language) -> list[str]:
    """The titles of the games at an event's tables."""
    versions = dict.fromkeys(event.played_at(number).version for number in event.tables or [ROOM])
    return list(dict.fromkeys(game_texts(records, id, language).title for id in versions))


def game_texts(records: Records, version_id: str, language: Language) -> GameTexts:
    files = records.get(VersionFiles, version_id).files
    version = records.get(Version, version_id)
    messages = read_messages(language.code, files.get(f"locale/{language.code}.po", b""))
    rules = files.get(f"rules.{language.code}.md") or files.get("rules.md", b"")
    pictures = records.find(VersionPictures, version_id) if b"![" in rules else None
    return GameTexts(
        version=version,
        title=str(messages.get(version.title, version.title)),
        summary=str(messages.get(version.summary, version.summary)),
        rules=rules,
        messages=messages,
        has_cover=COVER in files,
        picture_files=tuple(pictures.digests) if pictures else (),
    )


@lru_cache(maxsize=64)
def _as_html(source: bytes, address: str, files: tuple[str, ...]) -> Markup:
    def address_of(name: str) -> str | None:
        file = picture_names.find(name, files)
        return file and f"{address}/large/{quote(file)}"

    return Markup(rulebook.as_html(source, address_of))
