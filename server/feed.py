"""One topic and its watchers on this worker."""

from collections.abc import Iterable
from dataclasses import dataclass
from secrets import token_hex
from typing import Protocol

from msgspec import Raw

from protocol.codec import encode
from protocol.errors import Refusal
from protocol.frames import Change, State
from protocol.snapshots import Snapshot
from rooms import topics
from rooms.callers import Caller, Credentials, identify
from rooms.draft import Records
from rooms.group_view import Audience
from server.cache import Cache, Reading


class Watcher(Protocol):
    credentials: Credentials

    def show(self, topic: str, frame: bytes) -> None: ...

    def revoke(self, topic: str, refusal: Refusal) -> None:
        """They may no longer watch."""


@dataclass(slots=True)
class _Showing:
    snapshot: bytes
    watchers: set[Watcher]


class Feed:
    def __init__(self, name: str, topic: topics.Topic) -> None:
        self.name = name
        self.topic = topic
        self.changes: list[Change] = []
        self.keys: set[str] = set()
        """The records that the last refresh read."""
        # The count is this feed's own, so no restart or restore can make it go back.
        self._epoch = token_hex(6)
        self._rev = 0
        self._audiences: dict[Audience, _Showing] = {}
        self._unplaced: set[Watcher] = set()
        self._newcomers: set[Watcher] = set()
        self._access_keys: set[str] = set()
        self._match_key = f"match:{topic.id}"
        self._snapshots: dict[Audience, Snapshot] = {}
        """Kept for as long as only moves have happened since they were made."""

    @property
    def watchers(self) -> set[Watcher]:
        return self._unplaced.union(*(each.watchers for each in self._audiences.values()))

    @property
    def idle(self) -> bool:
        return not self._unplaced and not any(each.watchers for each in self._audiences.values())

    @property
    def seated(self) -> list[Credentials]:
        """Of the watchers who have a seat in the group."""
        showings = (each for audience, each in self._audiences.items() if audience.seat is not None)
        return [watcher.credentials for showing in showings for watcher in showing.watchers]

    def add(self, watcher: Watcher) -> None:
        self._unplaced.add(watcher)
        self._newcomers.add(watcher)

    def remove(self, watcher: Watcher) -> None:
        self._unplaced.discard(watcher)
        self._newcomers.discard(watcher)
        for showing in self._audiences.values():
            showing.watchers.discard(watcher)

    def touch(self, key: str) -> None:
        """A record has changed. A move changes nobody's audience, so it skips this work."""
        if key != self._match_key:
            self._snapshots = {}
        if key in self._access_keys:
            self._access_keys = set()
            self._unplaced = self.watchers

    def refresh(self, cache: Cache, now: float) -> list[str]:
        """Send each audience its snapshot, or return the keys that must be loaded first."""
        if self._snapshots and not self._unplaced:
            records = Records(Reading(cache).lookup, now)
            topics.follow_move(records, self.topic, self._snapshots.values())
            self._send(self._snapshots)
            return []
        self._snapshots = {}
        access, content = Reading(cache), Reading(cache)
        try:
            verdicts = self._judge(Records(access.lookup, now), self._unplaced)
            if not access.guessed:
                self._place(verdicts)
                records = Records(content.lookup, now)
                snapshots = {
                    audience: topics.snapshot(records, self.topic, audience)
                    for audience in self._audiences
                }
        except Exception:
            if not (access.guessed or content.guessed):
                raise
        finally:
            self._access_keys.update(access.revisions)
            self.keys = self._access_keys.union(content.revisions, [self.topic.subject])
        if missing := access.guessed or content.guessed:
            return missing
        self._send(snapshots)
        if self._match_key in self.keys:
            self._snapshots = snapshots
        return []

    def _judge(
        self, records: Records, watchers: Iterable[Watcher]
    ) -> dict[Watcher, Audience | Refusal]:
        verdicts: dict[Watcher, Audience | Refusal] = {}
        for watcher in watchers:
            anyone = self.topic.kind == "table"
            caller = Caller() if anyone else identify(records, watcher.credentials)
            try:
                verdicts[watcher] = topics.audience(records, caller, self.topic)
            except Refusal as refusal:
                verdicts[watcher] = refusal
        return verdicts

    def _place(self, verdicts: dict[Watcher, Audience | Refusal]) -> None:
        for watcher, verdict in verdicts.items():
            if isinstance(verdict, Refusal):
                self.remove(watcher)
                watcher.revoke(self.name, verdict)
                continue
            showing = self._audiences.setdefault(verdict, _Showing(b"", set()))
            if watcher not in showing.watchers:
                self.remove(watcher)
                showing.watchers.add(watcher)
                self._newcomers.add(watcher)
        self._unplaced = set()
        self._audiences = {key: each for key, each in self._audiences.items() if each.watchers}

    def _send(self, snapshots: dict[Audience, Snapshot]) -> None:
        self._rev += 1
        for audience, made in snapshots.items():
            showing, snapshot = self._audiences[audience], encode(made)
            news = self.changes or snapshot != showing.snapshot
            showing.snapshot = snapshot
            if recipients := showing.watchers if news else showing.watchers & self._newcomers:
                state = State(self.name, self._epoch, self._rev, self.changes, Raw(snapshot))
                frame = encode(state)
                for watcher in recipients:
                    watcher.show(self.name, frame)
        self.changes = []
        self._newcomers = set()
