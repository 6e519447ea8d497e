"""The server's real feeds on top of a `World`, told of nothing but what each commit changed."""

from collections import deque
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

from msgspec import msgpack

from protocol.errors import Refusal
from rooms.people.callers import identify
from rooms.views import topics
from server.commands.cache import Cache, CacheEntry
from server.commands.notices import topic_of
from server.realtime.hub import FeedHub
from state.store import EVERYONE
from tests.support.wires import Wire
from tests.support.world import plain


class Screen:
    """One person's socket, of both versions side by side."""

    def __init__(self, person):
        self.credentials = person.credentials
        self.watching = set()
        self.shown = {}
        self.frames = []
        self.revoked = {}
        self.v1, self.v2 = self._wires = Wire(patches=False), Wire(patches=True)

    def show(self, topic, frame, update):
        state, last = msgpack.decode(frame), self.shown.get(topic)
        assert topic in self.watching
        assert not last or last["epoch"] != state["epoch"] or last["rev"] < state["rev"]
        self.shown[topic] = state
        self.frames.append(state)
        for wire in self._wires:
            wire.outbox.show(topic, frame, update)

    def stall(self):
        self.v1.can_write = self.v2.can_write = False

    def read_on(self):
        for wire in self._wires:
            wire.can_write = True
            wire.outbox.flush()

    def revoke(self, topic, refusal):
        self.revoked[topic] = refusal.code


class Screens(ExitStack):
    """It is also the feeds' event loop and log, so that nothing waits and no error is swallowed."""

    def __init__(self, world, worth_a_patch=0):
        super().__init__()
        self.enter_context(patch("server.realtime.feed.WORTH_A_PATCH_BYTES", worth_a_patch))
        self.enter_context(patch.multiple("server.realtime.hub", asyncio=self, log=self))
        self.world = world
        self.revocations = 0
        self._screens = {}
        self._calls = deque()
        self._subscribed = {EVERYONE}
        self.subscribe, self.unsubscribe = self._subscribed.add, self._subscribed.remove
        self.cache = Cache()
        self.feeds = FeedHub(self.cache, self._load, self, lambda: world.now)
        world.on_commit = self._committed

    def of(self, person):
        if person not in self._screens:
            self._screens[person] = Screen(person)
        return self._screens[person]

    def watch(self, person, name):
        self.world.see(person, name)
        screen = self.of(person)
        screen.watching.add(name)
        screen.shown.pop(name, None)
        screen.revoked.pop(name, None)
        screen.v2.outbox.forget(name)
        self.feeds.watch(screen, name, topics.parse_topic(name))
        return screen

    def unwatch(self, person, name):
        self._screens[person].watching.remove(name)
        self.feeds.unwatch(self._screens[person], name)

    @property
    def watches(self):
        return [
            (who, name) for who, each in self._screens.items() for name in sorted(each.watching)
        ]

    def check(self):
        """What each watcher was last sent equals a fresh snapshot, or a fresh refusal."""
        while self._calls:
            callback, *args = self._calls.popleft()
            callback(*args)
        for key in self.feeds.watched:
            assert topic_of(key) in self._subscribed, f"no notice would tell of {key}"
            assert not topic_of(key) or key.startswith("match:"), f"a gap would not cover {key}"
        for screen in self._screens.values():
            assert screen.v2.made_whole() == screen.v1.sent, "the versions disagree"
        for person, name in self.watches:
            screen = self._screens[person]
            if name in screen.revoked:
                sent = screen.revoked.pop(name)
                screen.watching.remove(name)
                self.revocations += 1
            else:
                sent = screen.shown[name]["state"]
            assert sent == self._fresh(person, name), f"a watcher of {name} is out of date"

    def _fresh(self, person, name):
        records, topic = self.world.reading(), topics.parse_topic(name)
        try:
            audience = topics.audience(records, identify(records, person.credentials), topic)
        except Refusal as refusal:
            return refusal.code
        return plain(topics.snapshot(records, topic, audience))

    def _committed(self, keys, changes):
        # As on a worker that did not commit: it reloads what is watched and forgets the rest.
        for key in keys:
            self.cache.entries.pop(key, None)
        self._deliver([key for key in keys if key in self.feeds.watched], changes)

    def _load(self, keys, then):
        def load(keys):
            cached, stored = self.cache.entries, self.world.records
            stale = [k for k in keys if k not in cached or cached[k].record is not stored.get(k)]
            self._deliver(stale, [])
            then(True)

        self.call_soon(load, list(keys))

    def _deliver(self, keys, changes):
        self.cache.update({key: CacheEntry(b"", self.world.records.get(key)) for key in keys})
        self.feeds.changed(keys, changes, foreign=keys)

    def get_running_loop(self):
        return self

    def call_soon(self, *call):
        self._calls.append(call)

    def call_later(self, seconds, *call):
        self._calls.append(call)
        return SimpleNamespace(cancel=lambda: self._calls.remove(call))

    def exception(self, message, **fields):
        raise AssertionError(message)
