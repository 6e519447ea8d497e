"""What other workers are told of a commit, which of them are told, and what they make of it.

A commit that stays within one group's play, as a move does, is told only to the workers where that
group is watched, and brings the new records with it. Any other is told to all, and only names them.
"""

from collections.abc import Collection, Mapping

from msgspec import Struct, msgpack

from protocol.codec import encode
from rooms.core.draft import Changes
from rooms.records import Counters, Group, Match, Presence, RecentCommands, Writings
from server.commands.cache import Cache, CacheEntry, load_entry
from server.storage import formats
from state.store import ABSENT, EVERYONE, Commit, Gap, Stored

_OF_A_GROUP = frozenset([Match.kind, Presence.kind, Writings.kind])
_NEVER_WATCHED = frozenset([RecentCommands.kind, Counters.kind])


class Update(Struct, array_like=True):
    key: str
    replaces: bytes
    """The revision before. A cache that has another one has missed something, or is ahead."""
    value: bytes
    whole: bool
    """If not, the value is a delta from the base of the revision before."""

    def value_after(self, known: CacheEntry) -> bytes | None:
        """What is stored now, if it follows on from what is known."""
        if known.revision != self.replaces:
            return None
        if self.whole:
            return self.value
        return formats.overwritten(self.value, known.base) if known.base else None


class Notice(Struct, array_like=True):
    revision: bytes
    keys: list[str]
    """The records that have changed, but for those in `updates`."""
    updates: list[Update]
    changes: Changes


_DECODER = msgpack.Decoder(Notice)


def topic_of(key: str) -> str | None:
    """Where a change to this record is told. None if no snapshot can rest on it."""
    kind, _, id = key.partition(":")
    if kind in _OF_A_GROUP:
        return f"{Group.kind}:{id.partition('.')[0]}"
    return None if kind in _NEVER_WATCHED else EVERYONE


def add_notice(commit: Commit, changes: Changes) -> None:
    """Give a commit its notice and that notice's topic, unless nobody need hear of it."""
    written = commit.writes | commit.overwrites
    told = {key: topic for key in written if (topic := topic_of(key)) is not None}
    topics = set(told.values())
    for _, subjects in changes:
        topics.update(subjects)
    if not topics:
        return
    commit.topic = topics.pop() if told and len(topics) == 1 else EVERYONE
    notice = Notice(commit.revision, [], [], changes)
    for key in told:
        value, before = written[key], commit.expect[key]
        # Unlike a revision, absence can come round again.
        if commit.topic and value and before != ABSENT:
            notice.updates.append(Update(key, before, value, key in commit.writes))
        else:
            notice.keys.append(key)
    commit.notice = encode(notice)


class News(Struct):
    """All that has been heard since the last batch."""

    entries: dict[str, CacheEntry]
    """Records that follow on from those in the cache."""
    stale: set[str]
    """Records that may have changed in other ways."""
    changes: Changes

    def add(self, notice: Notice, cached: Mapping[str, CacheEntry]) -> None:
        self.stale.update(notice.keys)
        self.changes += notice.changes
        for update in notice.updates:
            key = update.key
            known = self.entries.get(key) or cached.get(key)
            if known and (value := update.value_after(known)):
                self.entries[key] = load_entry(key, Stored(notice.revision, value))
            elif not known or known.revision != notice.revision:
                self.stale.add(key)


def read_news(heard: list[bytes | Gap], cache: Cache, watched: Collection[str]) -> News:
    news, missed_any = News({}, set(), []), False
    for each in heard:
        if isinstance(each, bytes):
            try:
                news.add(_DECODER.decode(each), cache.entries)
            except ValueError:
                # It may be another release's.
                missed_any = True
        elif each.topic:
            # Of a group's play, snapshots rest on the match alone.
            news.stale.add(f"{Match.kind}:{each.topic.partition(':')[2]}")
        else:
            missed_any = True
    if missed_any:
        news.stale.update(cache.entries, watched)
    return news
