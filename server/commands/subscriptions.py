"""The topics that this worker listens to: each for as long as anything here needs it."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol


class Subscribing(Protocol):
    def subscribe(self, topic: str) -> None: ...

    def unsubscribe(self, topic: str) -> None: ...


class Subscriptions:
    """Takes topics as `topic_of` gives them, and passes over those that need no subscription."""

    def __init__(self, store: Subscribing) -> None:
        self._store = store
        self._needs: Counter[str] = Counter()

    def add(self, topics: Iterable[str | None]) -> None:
        for topic in filter(None, topics):
            self._needs[topic] += 1
            if self._needs[topic] == 1:
                self._store.subscribe(topic)

    def remove(self, topics: Iterable[str | None]) -> None:
        for topic in filter(None, topics):
            self._needs[topic] -= 1
            if not self._needs[topic]:
                del self._needs[topic]
                self._store.unsubscribe(topic)
