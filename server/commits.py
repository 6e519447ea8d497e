"""From a command's draft to a commit for the store, and the notice that other workers get."""

from io import BytesIO

import msgpack
from msgspec import Struct, convert

from protocol.codec import encode
from protocol.frames import Change
from rooms.draft import Draft
from rooms.records import Record
from server import formats
from server.cache import Reading
from state.store import Commit

Changes = list[tuple[Change, tuple[str, ...]]]


class Notice(Struct, array_like=True):
    keys: list[str]
    changes: Changes


def commit_of(draft: Draft, reading: Reading, revision: bytes) -> Commit:
    commit = Commit(reading.revisions, revision)
    for key, record in draft.writes.items():
        commit.writes[key] = formats.dump(record) if record else None
        commit.scores += _changed_scores(key, reading.lookup(key), record)
    commit.appends = [(match, formats.dump(move)) for match, move in draft.logged]
    if draft.writes or draft.changes:
        commit.notice = encode(Notice(list(draft.writes), draft.changes))
    return commit


def read_notices(joined: bytes) -> list[Notice]:
    return [convert(notice, Notice) for notice in msgpack.Unpacker(BytesIO(joined))]


def _changed_scores(
    key: str, old: Record | None, new: Record | None
) -> list[tuple[str, str, float | None]]:
    before = old.scores() if old else {}
    after = new.scores() if new else {}
    if before == after:
        return []
    changed = (index for index in before | after if before.get(index) != after.get(index))
    return [(index, key, after.get(index)) for index in changed]
