"""All the feeds of this worker: which of them a change concerns, and when each is refreshed."""

import asyncio
from collections.abc import Callable, Collection, Container, Iterable

import structlog

from rooms.core.draft import Changes
from rooms.views.topics import Topic
from server.commands.cache import Cache
from server.commands.notices import topic_of
from server.commands.subscriptions import Subscribing, Subscriptions
from server.realtime import crowds
from server.realtime.feed import Feed, Watcher

SUMMARY_SECONDS = 0.2
"""The least time between two snapshots of a table, an event or a projector."""

SUMMARY_CHANGES = 256
"""The most changes that one of those lists: the latest, when a crowd comes at once."""

RETRY_SECONDS = 0.5

Load = Callable[[Iterable[str], Callable[[bool], None]], None]
"""Brings records up to date at one moment, and then says whether it could."""

log = structlog.get_logger()


class FeedHub:
    def __init__(
        self, cache: Cache, load: Load, store: Subscribing, clock: Callable[[], float]
    ) -> None:
        self._cache = cache
        self._load = load
        self._subscriptions = Subscriptions(store)
        self._clock = clock
        self._by_name: dict[str, Feed] = {}
        self._by_key: dict[str, set[Feed]] = {}
        self._by_subject: dict[str, set[Feed]] = {}
        self._due: set[Feed] = set()
        self._held: set[Feed] = set()
        """The feeds that wait for their records, or for their time to come."""
        self._catch_ups: dict[Feed, asyncio.TimerHandle] = {}

    @property
    def watched(self) -> Collection[str]:
        return self._by_key

    def seated(self) -> dict[str, list[str]]:
        """For each group, the players who watch it from a seat."""
        return {feed.topic.id: seated for feed in self._by_name.values() if (seated := feed.seated)}

    def watch(self, watcher: Watcher, name: str, topic: Topic) -> None:
        if not (feed := self._by_name.get(name)):
            feed = self._by_name[name] = Feed(name, topic)
            # From the lobby on, or the first move could come before the subscription.
            if topic.kind == "group":
                self._subscriptions.add([topic.subject])
            _reindex(self._by_subject, feed, set(), {topic.subject})
        feed.add(watcher)
        # Soon, not now: a crowd that arrives together shares one snapshot.
        self._due.add(feed)
        asyncio.get_running_loop().call_soon(self._refresh, feed)

    def unwatch(self, watcher: Watcher, name: str) -> None:
        if feed := self._by_name.get(name):
            feed.remove(watcher)
            self._drop_if_idle(feed)

    def changed(self, keys: Iterable[str], changes: Changes, foreign: Container[str]) -> None:
        """Refresh every feed that rests on one of these records, or lists one of these changes."""
        concerned: dict[Feed, None] = {}
        for key in keys:
            for feed in self._by_key.get(key, ()):
                feed.touch(key, foreign=key in foreign)
                concerned[feed] = None
        for change, subjects in changes:
            for subject in subjects:
                for feed in self._by_subject.get(subject, ()):
                    feed.changes.append(change)
                    concerned[feed] = None
        self._due.update(concerned)
        for feed in concerned:
            self._refresh(feed)

    def _hold(self, feed: Feed, seconds: float) -> None:
        self._held.add(feed)
        asyncio.get_running_loop().call_later(seconds, self._release, feed)

    def _release(self, feed: Feed, *, just_loaded: bool = False) -> None:
        self._held.remove(feed)
        self._refresh(feed, just_loaded=just_loaded)

    def _reload(self, feed: Feed) -> None:
        """Refresh a feed once all its records are of one moment."""

        def then(loaded: bool) -> None:
            feed.may_be_torn = not loaded
            if loaded:
                self._release(feed, just_loaded=True)
            else:
                self._hold(feed, RETRY_SECONDS)

        self._held.add(feed)
        self._due.add(feed)
        self._load(feed.keys, then)

    def _refresh(self, feed: Feed, *, just_loaded: bool = False) -> None:
        if feed in self._held or feed not in self._due:
            return
        if feed.may_be_torn:
            self._reload(feed)
            return
        self._due.remove(feed)
        before = feed.keys
        if feed.topic.kind != "group":
            del feed.changes[:-SUMMARY_CHANGES]
        try:
            if not feed.refresh(self._cache, self._clock()):
                self._reload(feed)
            elif feed.topic.kind != "group":
                self._hold(feed, SUMMARY_SECONDS)
            elif feed.crowd:
                self._hold(feed, crowds.PAUSE_SECONDS)
                self._plan_catch_up(feed)
        except Exception:
            # Records of different ages can disagree. It is a fault only if they are of one.
            if just_loaded and feed.keys <= before:
                log.exception("snapshot failed", kind=feed.topic.kind)
            else:
                self._reload(feed)
        if feed.keys is not before:
            self._rest_on(feed, before, feed.keys)
            self._drop_if_idle(feed)

    def _plan_catch_up(self, feed: Feed) -> None:
        if feed.owed and feed not in self._catch_ups:
            seconds = feed.crowd * crowds.WAIT_SECONDS_A_SEAT
            loop = asyncio.get_running_loop()
            self._catch_ups[feed] = loop.call_later(seconds, self._catch_up, feed)
        elif not feed.owed and feed in self._catch_ups:
            self._catch_ups.pop(feed).cancel()

    def _catch_up(self, feed: Feed) -> None:
        del self._catch_ups[feed]
        feed.catch_up()

    def _drop_if_idle(self, feed: Feed) -> None:
        if feed.idle:
            del self._by_name[feed.name]
            self._due.discard(feed)
            self._rest_on(feed, feed.keys, set())
            _reindex(self._by_subject, feed, {feed.topic.subject}, set())
            if feed.topic.kind == "group":
                self._subscriptions.remove([feed.topic.subject])

    def _rest_on(self, feed: Feed, before: set[str], after: set[str]) -> None:
        _reindex(self._by_key, feed, before, after)
        self._subscriptions.add(map(topic_of, after - before))
        self._subscriptions.remove(map(topic_of, before - after))


def _reindex(index: dict[str, set[Feed]], feed: Feed, before: set[str], after: set[str]) -> None:
    for key in after - before:
        index.setdefault(key, set()).add(feed)
    for key in before - after:
        index[key].remove(feed)
        if not index[key]:
            del index[key]
