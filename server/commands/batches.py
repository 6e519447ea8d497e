"""Commands that go to the store in one trip, each decided on top of those before it.

So 200 phones at one table cost a few trips, and do not conflict with each other.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from msgspec import Struct

from games.kit import Chance
from rooms.core.draft import Changes, CommittedRefusal, Draft, GameStepper
from server.commands.cache import ABSENT_ENTRY, Cache, CacheEntry, ReadSet, load_entry
from server.commands.commits import commit_of
from state.store import Commit, CommitResult, StoreFull

Callback = Callable[[Any, Exception | None], None]
"""Is given what a command returned, or else what it raised."""


class Deferred(Exception):
    """Raised by a game stepper that cannot answer at once. The command runs again after `work`.

    Of the commands that name one `line`, only one at a time has its work done.
    """

    def __init__(self, work: Callable[[], Awaitable[object]], line: str) -> None:
        self.work = work
        self.line = line


class HeldBack(Exception):
    """The command would write a record that another worker has claimed."""


class Job(Struct, eq=False):
    """A command that waits for its answer."""

    command: Callable[[Draft], Any]
    callback: Callback
    step_game: GameStepper
    # Time and chance are fixed for all attempts, so that a retry never rerolls.
    now: float
    seed: bytes
    attempts: int = 0
    heads: tuple[str, ...] = ()
    """The lines in which it is first."""
    changed_under: frozenset[str] = frozenset()
    """The records for whose sake it has been rejected."""


class Decision(Struct):
    """What one attempt at a command would write and answer, if the store accepts it."""

    job: Job
    commit: Commit
    entries: dict[str, CacheEntry]
    changes: Changes
    value: Any = None
    error: Exception | None = None
    final: bool = True
    """False if it only loads records, after which the command is decided again."""


class BatchResult(Struct):
    entries: dict[str, CacheEntry]
    """The records that have changed, or that the cache did not know."""
    changes: Changes
    accepted: list[Decision]
    rejected: list[Decision]
    overtaken: set[str]
    """The records that were not as the cache had them."""


class NoRoom(NamedTuple):
    """How the store has just refused the same commands."""

    error: StoreFull
    even_to_free: bool


class Batch:
    def __init__(
        self,
        cache: Cache,
        to_verify: set[str],
        claimed: frozenset[str],
        no_room: NoRoom | None = None,
    ) -> None:
        """Begin a batch that also has the store check the cached records in `to_verify`.

        It writes none of the records in `claimed`. With `no_room`, it writes only to free space.
        """
        self.to_verify = to_verify
        self.no_room = no_room
        self._claimed = claimed
        self.commits = [Commit(cache.revisions(to_verify))] if to_verify else []
        self.decisions: list[Decision] = []
        self._cache = cache
        self._unknown = to_verify.difference(cache.entries)
        self._pending: dict[str, CacheEntry] = {}

    def decide(self, job: Job, revision: bytes) -> None:
        """Run a command and add its commit, unless this raises `Deferred` or `HeldBack`."""
        reads = ReadSet(self._cache, self._pending)
        draft = Draft(reads.lookup, job.now, Chance(job.seed), job.step_game)
        decision = Decision(job, Commit(reads.revisions), {}, [])
        try:
            try:
                decision.value = job.command(draft)
            except CommittedRefusal as refusal:
                decision.error = refusal
            if self._claimed and not self._claimed.isdisjoint(draft.writes):
                raise HeldBack
            if self.no_room:
                self._add_without_room(decision, draft, reads, revision, self.no_room)
            else:
                self._add_writes(decision, draft, reads, revision)
        except Deferred:
            # A step that rests on a guess might have to be taken again.
            if not reads.assumed_absent:
                raise
            decision.final = False
        except HeldBack:
            raise
        except Exception as error:
            # A refusal, or even a crash, may rest on stale records. It counts only once checked.
            decision.error = error
        job.attempts += 1
        self._unknown.update(reads.assumed_absent)
        self.decisions.append(decision)
        self.commits.append(decision.commit)

    def settle(self, outcome: CommitResult) -> BatchResult:
        """Sort the decisions by the store's answer, and collect what the cache must learn."""
        # An assumption that was wrong is among the fresh records, whichever commit made it.
        result = BatchResult(dict.fromkeys(self._unknown, ABSENT_ENTRY), [], [], [], set())
        verdicts = outcome.accepted[len(self.commits) - len(self.decisions) :]
        for decision, accepted in zip(self.decisions, verdicts, strict=True):
            if accepted and decision.final:
                result.entries |= decision.entries
                result.changes += decision.changes
                result.accepted.append(decision)
            else:
                result.rejected.append(decision)
        for key, stored in outcome.fresh.items():
            if stored and stored.revision != self._cache.entries.get(key, ABSENT_ENTRY).revision:
                result.overtaken.add(key)
            result.entries[key] = load_entry(key, stored) if stored else ABSENT_ENTRY
        return result

    def close(self) -> None:
        """Drop the errors, whose tracebacks would keep every command until a collection."""
        for decision in self.decisions:
            decision.error = None

    def _add_writes(
        self, decision: Decision, draft: Draft, reads: ReadSet, revision: bytes
    ) -> None:
        decision.commit, decision.entries = commit_of(draft, reads, revision)
        decision.changes = draft.changes
        self._pending |= decision.entries

    def _add_without_room(
        self, decision: Decision, draft: Draft, reads: ReadSet, revision: bytes, no_room: NoRoom
    ) -> None:
        if not (draft.writes or draft.logged or draft.dropped_logs or draft.reindexed):
            return
        # A wrong code is counted even now, or whoever only looks could guess without a limit.
        counted = draft.when_full == "skip" and decision.error is not None
        if (draft.when_full == "force" or counted) and not no_room.even_to_free:
            self._add_writes(decision, draft, reads, revision)
            decision.commit.frees = True
        elif draft.when_full != "skip" or counted:
            decision.error = no_room.error
