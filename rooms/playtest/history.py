"""What a finished match keeps: its last views, and the script from which it is replayed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from protocol.codec import encode
from protocol.tallies import TallyMark
from rooms.core.draft import Draft, Records
from rooms.play import writings
from rooms.playtest import summing, tallies
from rooms.records import Event, Group, InitialCounters, InitialMarks, LoggedMove, Match, Record

Logs = Mapping[str, Sequence[LoggedMove]]


class Script(NamedTuple):
    """With the seed and the version, this is the whole match."""

    moves: Sequence[LoggedMove]
    counters: dict[str, int]


class _Columns(Struct, array_like=True):
    """A script as it is stored. Like beside like compresses better."""

    seats: list[int | None]
    moves: list[bytes]
    times: list[float]
    bots: list[bool]
    counters: dict[str, int]


def settle(draft: Draft, logs: Logs) -> None:
    """Add up and compact those of these matches that have finished, each once."""
    groups = [each for each in draft.find_all(Group, logs) if each.result and not each.summed]
    # All is read before any work is done, since a command runs again for what was not loaded.
    draft.find_all(InitialCounters, (group.id for group in groups))
    initial = {each.id: each.marks for each in draft.find_all(InitialMarks, logs)}
    matches = draft.get_all(Match, (group.id for group in groups))
    events = draft.find_all(Event, (group.event for group in groups))
    deleted = {event.id for event in events if not event.keeps_texts}
    outlived = [group for group in groups if group.event in deleted]
    writings.of_matches(draft, outlived)
    marks = {
        id: [*initial.get(id, ()), *(mark for move in log for mark in move.marks)]
        for id, log in logs.items()
    }
    for record in added_up(draft, groups, marks):
        draft.put(record)
    for group, match in zip(groups, matches, strict=True):
        draft.put(replace(group, summed=True))
        # A log that lacks a move stays where it is.
        if match.script is None and len(logs[match.id]) == match.step:
            _compact(draft, match, _encoded(script_of(draft, match, logs[match.id])))
    delete_texts(draft, [group.id for group in outlived])


def delete_texts(draft: Draft, ids: Sequence[str]) -> None:
    """Delete all that was typed in these finished matches, whose event is deleted."""
    groups = draft.find_all(Group, ids)
    if writings.of_matches(draft, groups):
        draft.make_room()
        for group in groups:
            writings.delete_all(draft, group)


def added_up(
    records: Records, groups: list[Group], marks: Mapping[str, Sequence[TallyMark]]
) -> list[Record]:
    """The sums and tallies that these matches change, as they then are."""
    sums = summing.with_matches(records, groups).values()
    return [*sums, *tallies.with_matches(records, groups, marks)]


def whole(records: Records, logs: Logs) -> Logs:
    """The logs that were read after their match's latest move, and so have all that it tallied."""
    matches = records.find_all(Match, logs)
    return {match.id: logs[match.id] for match in matches if len(logs[match.id]) == match.step}


def prune(draft: Draft, ids: Sequence[str], before: float, *, dry_run: bool) -> int:
    """Delete the scripts and texts of these matches if they finished before a time. Counts them."""
    old = [g.id for g in draft.find_all(Group, ids) if g.finished_at and g.finished_at < before]
    matches = [match for match in draft.get_all(Match, old) if not is_pruned(match)]
    if not dry_run:
        groups = draft.get_all(Group, (match.id for match in matches))
        writings.of_matches(draft, groups)
        for group, match in zip(groups, matches, strict=True):
            _compact(draft, replace(match, seed=b""), script=b"")
            writings.delete_unshown(draft, group)
    return len(matches)


def is_pruned(match: Match) -> bool:
    return match.script == b""


def script_of(records: Records, match: Match, log: Sequence[LoggedMove]) -> Script:
    """A match's script. Until it is compacted, the moves are those of its `log`."""
    if not match.script:
        given = records.find(InitialCounters, match.id)
        return Script(log, given.counts if given else {})
    kept = msgpack.decode(match.script, type=_Columns)
    return Script(
        list(map(LoggedMove, kept.seats, kept.moves, kept.times, kept.bots)), kept.counters
    )


def _encoded(script: Script) -> bytes:
    log = script.moves
    return encode(
        _Columns(
            seats=[each.seat for each in log],
            moves=[each.move for each in log],
            times=[each.time for each in log],
            bots=[each.bot for each in log],
            counters=script.counters,
        )
    )


def _compact(draft: Draft, match: Match, script: bytes) -> None:
    draft.make_room()
    draft.put(replace(match, position=replace(match.position, state=b""), script=script))
    draft.drop_log(match.id)
    for kind in InitialCounters, InitialMarks:
        if initial := draft.find(kind, match.id):
            draft.drop(initial)
