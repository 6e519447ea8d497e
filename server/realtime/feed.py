"""One topic and its watchers on this worker."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from secrets import token_hex
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from protocol.codec import encode
from protocol.errors import Refusal
from protocol.frames import Change, State
from protocol.snapshots import GroupState, Snapshot
from rooms.core.draft import Records
from rooms.people.callers import Caller, Credentials, identify
from rooms.records import Group, Match
from rooms.views import topics
from rooms.views.group_view import Audience, show_match
from server.commands.cache import Cache, ReadSet
from server.realtime import crowds
from server.realtime.updates import WORTH_A_PATCH_BYTES, Update


class Watcher(Protocol):
    credentials: Credentials

    def show(self, topic: str, frame: bytes, update: Update | None) -> None: ...

    def revoke(self, topic: str, refusal: Refusal) -> None:
        """Tell them that they may no longer watch."""


class _AudienceView(Struct):
    watchers: set[Watcher]
    snapshot: Snapshot | None = None
    base: bytes = b""
    """The last large frame that they were all sent."""


class Feed:
    def __init__(self, name: str, topic: topics.Topic) -> None:
        self.name = name
        self.topic = topic
        self.changes: list[Change] = []
        self.keys: set[str] = set()
        """The records that its watchers and their snapshots rest on."""
        self.may_be_torn = False
        """Another process has written one of those, and the cache may have the rest from before."""
        self.crowd = 0
        """The seats of its group, if that is crowded."""
        self.owed: set[Audience] = set()
        """In a crowd, those whose latest snapshot could wait, and has not been sent."""
        # The count is this feed's own, so no restart or restore can make it go back.
        self._epoch = token_hex(6)
        self._rev = 0
        self._quiet_revs: Counter[Audience] = Counter()
        """Counted apart, since a gap in the others' count would tell of a secret move."""
        self._audiences: dict[Audience, _AudienceView] = {}
        self._players: dict[int, str] = {}
        """By seat, as last authorized."""
        self._unassigned: set[Watcher] = set()
        self._newcomers: set[Watcher] = set()
        self._access_keys: set[str] = set()
        self._match_key = f"match:{topic.id}"
        self._touched: set[str] = set()
        """The records that have changed since the snapshots were made."""

    @property
    def watchers(self) -> set[Watcher]:
        return self._unassigned.union(*(each.watchers for each in self._audiences.values()))

    @property
    def idle(self) -> bool:
        return not self._unassigned and not any(each.watchers for each in self._audiences.values())

    @property
    def seated(self) -> list[str]:
        """The ids of the players among its watchers who have a seat in the group."""
        seats = (audience.seat for audience, each in self._audiences.items() if each.watchers)
        return [self._players[seat] for seat in seats if seat is not None]

    def add(self, watcher: Watcher) -> None:
        self._unassigned.add(watcher)
        self._newcomers.add(watcher)

    def remove(self, watcher: Watcher) -> None:
        self._unassigned.discard(watcher)
        self._newcomers.discard(watcher)
        for view in self._audiences.values():
            view.watchers.discard(watcher)

    def touch(self, key: str, *, foreign: bool) -> None:
        """Note that a record has changed. If rights rest on it, all are authorized again."""
        self.may_be_torn |= foreign and key != self._match_key
        self._touched.add(key)
        if key in self._access_keys:
            self._access_keys = set()
            self._unassigned = self.watchers

    def refresh(self, cache: Cache, now: float) -> bool:
        """Send each audience its snapshot. False if some of `keys` must be loaded first."""
        if self._touched == {self._match_key} and not self._newcomers:
            self._show_move(Records(ReadSet(cache).lookup, now))
            return True
        access, content = ReadSet(cache), ReadSet(cache)
        try:
            verdicts = self._authorize(Records(access.lookup, now), self._unassigned)
            if not access.assumed_absent:
                self._assign(verdicts)
                snapshots = self._snapshots(Records(content.lookup, now))
        except Exception:
            if not (access.assumed_absent or content.assumed_absent):
                raise
        finally:
            self._access_keys.update(access.revisions)
            # Snapshots that are used again still rest on what was read for them.
            earlier = () if self._touched else self.keys
            self.keys = self._access_keys.union(content.revisions, earlier, [self.topic.subject])
        if access.assumed_absent or content.assumed_absent:
            return False
        self._show(snapshots)
        return True

    def catch_up(self) -> None:
        """Send the snapshots that could wait."""
        self._rev += 1
        for audience, view in self._audiences.items():
            if audience in self.owed and view.snapshot:
                self._send(audience, view.snapshot, view.watchers, [])
        self.owed = set()

    def _authorize(
        self, records: Records, watchers: Iterable[Watcher]
    ) -> dict[Watcher, Audience | Refusal]:
        verdicts: dict[Watcher, Audience | Refusal] = {}
        for watcher in watchers:
            anyone = self.topic.kind == "table"
            caller = Caller() if anyone else identify(records, watcher.credentials)
            try:
                audience = verdicts[watcher] = topics.audience(records, caller, self.topic)
                if audience.seat is not None:
                    self._players[audience.seat] = caller.require_player().id
            except Refusal as refusal:
                verdicts[watcher] = refusal
        return verdicts

    def _assign(self, verdicts: dict[Watcher, Audience | Refusal]) -> None:
        for watcher, verdict in verdicts.items():
            if isinstance(verdict, Refusal):
                self.remove(watcher)
                watcher.revoke(self.name, verdict)
                continue
            view = self._audiences.setdefault(verdict, _AudienceView(set()))
            if watcher not in view.watchers:
                self._carry_count(watcher, verdict)
                self.remove(watcher)
                view.watchers.add(watcher)
                self._newcomers.add(watcher)
        self._unassigned = set()
        self._audiences = {key: each for key, each in self._audiences.items() if each.watchers}

    def _carry_count(self, watcher: Watcher, to: Audience) -> None:
        """Keep `rev` from going back for a watcher who changes audience."""
        for audience, count in list(self._quiet_revs.items()):
            if (view := self._audiences.get(audience)) and watcher in view.watchers:
                self._quiet_revs[to] = max(count, self._quiet_revs[to])

    def _snapshots(self, records: Records) -> dict[Audience, Snapshot]:
        views = self._audiences.items()
        good = {} if self._touched else {key: view.snapshot for key, view in views if view.snapshot}
        wanted = [audience for audience in self._audiences if audience not in good]
        return good | dict(zip(wanted, topics.snapshots(records, self.topic, wanted), strict=True))

    def _show(self, snapshots: dict[Audience, Snapshot], *, quiet: bool = False) -> None:
        self._rev += not quiet
        self.crowd = max(map(crowds.size_of_crowd, snapshots.values()), default=0)
        changes = self.changes[-crowds.KEPT_CHANGES :] if self.crowd else self.changes
        for audience, snapshot in snapshots.items():
            view = self._audiences[audience]
            if self._is_news(audience, view.snapshot, snapshot):
                self.owed.discard(audience)
                if quiet:
                    self._quiet_revs[audience] += 1
                self._send(audience, snapshot, view.watchers, changes)
            else:
                self._send(audience, snapshot, view.watchers & self._newcomers, changes)
            view.snapshot = snapshot
        self.changes, self._touched, self._newcomers = [], set(), set()

    def _is_news(self, audience: Audience, before: Snapshot | None, after: Snapshot) -> bool:
        """Whether a snapshot is to be sent now. One that can wait is noted as owed."""
        if not (self.crowd and crowds.can_wait(audience, before, after)):
            return bool(self.changes) or after != before
        if audience not in self.owed and after != before:
            self.owed.add(audience)
        return False

    def _show_move(self, records: Records) -> None:
        """Redraw only the match's part of each snapshot, which is all that a move changes."""
        group, match = records.get(Group, self.topic.id), records.get(Match, self.topic.id)
        # Most moves are news to everyone, so nothing need be copied and compared.
        for_all = bool(self.changes) and not self.crowd
        self._rev += for_all
        redrawn: dict[Audience, Snapshot] = {}
        for audience, view in self._audiences.items():
            if isinstance(view.snapshot, GroupState):
                state = redrawn[audience] = view.snapshot if for_all else copy(view.snapshot)
                show_match(records, state, audience, group, match)
                if for_all:
                    self._send(audience, state, view.watchers, self.changes)
        if for_all:
            self.changes, self._touched = [], set()
        else:
            self._show(redrawn, quiet=not self.changes)

    def _send(
        self, audience: Audience, snapshot: Snapshot, watchers: set[Watcher], changes: list[Change]
    ) -> None:
        if not watchers:
            return
        if isinstance(snapshot, GroupState) and snapshot.concealed is True:
            changes = [replace(change, seat=None) for change in changes]
        rev = self._rev + self._quiet_revs.get(audience, 0)
        frame = encode(State(self.name, self._epoch, rev, changes, snapshot))
        update = None
        if len(frame) >= WORTH_A_PATCH_BYTES:
            view = self._audiences[audience]
            # A frame for newcomers alone is not kept, or each socket could have one of its own.
            if len(watchers) == len(view.watchers):
                update, view.base = Update(self.name, view.base, frame), frame
        for watcher in watchers:
            watcher.show(self.name, frame, update)
