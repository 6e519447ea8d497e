"""From a command's draft to a commit for the store."""

from rooms.core.draft import Draft
from rooms.records import Match, RecentCommands
from server.commands.cache import ABSENT_ENTRY, CacheEntry, ReadSet
from server.commands.notices import add_notice
from server.storage import formats
from state.store import Commit

IndexUpdates = list[tuple[str, str, float | None]]

_CHANGED_BY_EVERY_MOVE = (Match, RecentCommands)


def commit_of(
    draft: Draft, reads: ReadSet, revision: bytes
) -> tuple[Commit, dict[str, CacheEntry]]:
    """The commit for a draft, and what the cache is to hold once that is accepted.

    It expects what was read, and writes records, logs and indexes.
    """
    commit = Commit(reads.revisions, revision, dropped_logs=draft.dropped_logs)
    entries: dict[str, CacheEntry] = {}
    # Erasing can take a step too, and must leave no base behind that holds what was erased.
    is_move = bool(draft.logged) and draft.when_full != "force"
    for stored in draft.reindexed:
        commit.index_updates += _index_updates(stored.key, {}, stored.index_entries())
    for key, record in draft.writes.items():
        old = reads.lookup(key)
        before, after = old.index_entries() if old else {}, record.index_entries() if record else {}
        if before != after:
            commit.index_updates += _index_updates(key, before, after)
        if not record:
            commit.writes[key], entries[key] = None, ABSENT_ENTRY
        elif is_move and isinstance(record, _CHANGED_BY_EVERY_MOVE):
            old_base = reads.base_of(key)
            value, base = formats.dump_after_move(record, old_base)
            (commit.overwrites if base and base is old_base else commit.writes)[key] = value
            entries[key] = CacheEntry(revision, record, None, base)
        else:
            commit.writes[key], entries[key] = formats.dump(record), CacheEntry(revision, record)
    for match, move in draft.logged:
        commit.appends.append((match, formats.dump(move)))
    add_notice(commit, draft.changes)
    return commit, entries


def _index_updates(key: str, before: dict[str, float], after: dict[str, float]) -> IndexUpdates:
    return [
        (index, key, after.get(index))
        for index in before | after
        if before.get(index) != after.get(index)
    ]
