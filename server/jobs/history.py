"""Finished matches: summing and compacting them, those of an earlier release too, and pruning."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from rooms.core.draft import Draft
from rooms.playtest import feedback, history
from rooms.records import Event, Feedback, Group, Migration
from server.commands.background import Background, Cursor, IndexPage

MATCHES_A_STEP = 8
MARKS_A_STEP = 500
MIGRATION = "sums"


async def settle(background: Background, ids: Iterable[str]) -> None:
    """Settle finished matches: together, unless they tallied so much that tables would wait."""
    logs = await _logs(background, ids)
    marks = sum(len(move.marks) for log in logs.values() for move in log)
    for some in [logs] if marks <= MARKS_A_STEP else [{id: logs[id]} for id in logs]:
        await background.run(partial(history.settle, logs=some))


def is_migrated(draft: Draft) -> bool:
    migration = draft.find(Migration, MIGRATION)
    return migration is not None and not migration.indexes


async def migrate_some(background: Background) -> bool:
    """Take one step through what an earlier release stored, and say whether there is more.

    The step's commit also moves the migration's place, so it goes on from there after a crash.
    """
    at = await background.run(lambda draft: draft.find(Migration, MIGRATION))
    if not at:
        games = await background.ids("games")
        indexes = tuple(f"{kind}:{game}" for kind in ("matches", "feedback") for game in games)
        await background.run(
            partial(_move_on, at=None, to=Migration(id=MIGRATION, indexes=indexes))
        )
        return True
    if not at.indexes:
        return False

    index = at.indexes[0]
    page = await background.page(index, MATCHES_A_STEP, Cursor(at.start, at.skip))
    logs = await _logs(background, page.ids if index.startswith("matches:") else ())

    def step(draft: Draft) -> None:
        if _move_on(draft, at, _after(at, page)):
            for group in draft.find_all(Group, logs):
                draft.reindex(group)
            _settle_whole(draft, logs)
            for given in draft.find_all(Feedback, () if logs else page.ids):
                feedback.store(draft, given)

    await background.run(step)
    return True


async def prune(background: Background, before: float, *, dry_run: bool) -> int:
    """Delete the moves of every match that finished before a time, and return how many did."""
    count = 0
    for game in await background.ids("games"):
        async for page in background.pages(f"matches:{game}", MATCHES_A_STEP):
            if not dry_run:
                # Until a match is settled, its tallies are only in its log.
                await background.run(partial(_settle_whole, logs=await _logs(background, page.ids)))
            step = partial(history.prune, ids=page.ids, before=before, dry_run=dry_run)
            count += await background.run(step)
            if page.end.start >= before:
                break
    return count


async def delete_texts(background: Background, event: str) -> None:
    """Go through a deleted event's matches. Those that finish later are cleared as they settle."""
    async for page in background.pages(f"finished:{event}", MATCHES_A_STEP):
        await background.run(partial(history.delete_texts, ids=page.ids))

    def end(draft: Draft) -> None:
        draft.make_room()
        draft.put(replace(draft.get(Event, event), has_texts_to_delete=False))

    await background.run(end)


def _settle_whole(draft: Draft, logs: history.Logs) -> None:
    """A match that was still running as its log was read is left to the job queue."""
    history.settle(draft, history.whole(draft, logs))


def _after(at: Migration, page: IndexPage) -> Migration:
    if len(page.ids) < MATCHES_A_STEP:
        return Migration(id=at.id, indexes=at.indexes[1:])
    return replace(at, start=page.end.start, skip=page.end.skip)


def _move_on(draft: Draft, at: Migration | None, to: Migration) -> bool:
    """Move the migration's place, unless another worker has."""
    if draft.find(Migration, MIGRATION) != at:
        return False
    draft.put(to)
    return True


async def _logs(background: Background, ids: Iterable[str]) -> history.Logs:
    return {id: await background.read_log(id) for id in ids}
