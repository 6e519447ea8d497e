"""The groups that wait and play at a table.

A table's own record lists them until it is crowded. Further groups go on pages, by their numbers,
so that a guest at a table of thousands writes no more than one at a table of hundreds. A group with
a free seat is always on the table's own list, where the next arrival looks.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from rooms.core.draft import Draft, Records
from rooms.records import Event, Group, Overflow, OverflowPage, Table

CROWDED_GROUPS = 24
PAGE_GROUPS = 32

_Lists = TypeVar("_Lists", Table, OverflowPage)


def list_waiting(draft: Draft, group: Group, free: int) -> None:
    """List a waiting group at its table, or bring its entry up to date."""
    table = draft.get(Table, group.table)
    if group.id in table.waiting and (free or _listed(table) <= CROWDED_GROUPS):
        draft.put(replace(table, waiting={**table.waiting, group.id: free}))
        return
    table = _without(draft, table, group)
    if free or _listed(table) < CROWDED_GROUPS:
        waiting = {**table.waiting, group.id: free}
        if group.number < table.groups_opened:
            order = _by_number([group, *draft.get_all(Group, table.waiting)])
            waiting = {each.id: waiting[each.id] for each in order}
        draft.put(replace(table, waiting=waiting))
    else:
        page = _page_of(draft, table, group)
        waiting = {**page.waiting, group.id: len(group.players)}
        draft.put(_with_page(draft, table, page, replace(page, waiting=waiting)))


def list_playing(draft: Draft, group: Group) -> None:
    """List a group that has left its lobby among its table's running matches."""
    table = draft.get(Table, group.table)
    if _listed(table) < CROWDED_GROUPS:
        draft.put(replace(table, playing=(*table.playing, group.id)))
    else:
        page = _page_of(draft, table, group)
        draft.put(_with_page(draft, table, page, replace(page, playing=(*page.playing, group.id))))


def unlist(draft: Draft, group: Group) -> Table:
    """Take a group off its table's lists, and return the table."""
    return draft.put(_without(draft, draft.get(Table, group.table), group))


def waiting_ids(records: Records, table: Table) -> list[str]:
    return [*table.waiting, *(id for page in _pages(records, table) for id in page.waiting)]


def playing_ids(records: Records, table: Table) -> list[str]:
    return [*table.playing, *(id for page in _pages(records, table) for id in page.playing)]


def waiting_at(records: Records, table: Table) -> list[Group]:
    """The groups that wait at a table, oldest first."""
    return _by_number(records.get_all(Group, waiting_ids(records, table)))


def playing_at(records: Records, table: Table) -> list[Group]:
    """The matches that run at a table, oldest first."""
    return _by_start(table, records.get_all(Group, playing_ids(records, table)))


def waiting_groups(records: Records, event: Event) -> list[Group]:
    """Every group that waits at any of the event's tables, table by table."""
    tables = records.get_all(Table, event.tables.values())
    ids = [id for table in tables for id in waiting_ids(records, table)]
    return sorted(records.get_all(Group, ids), key=lambda group: (group.table_number, group.number))


def newest_matches(records: Records, table: Table, most: int) -> list[Group]:
    """A table's newest running matches, oldest first. Of its pages, only the last few are read."""
    paged: list[str] = []
    for page in _pages(records, table, backwards=True):
        paged[:0] = page.playing
        if len(paged) >= min(most, table.overflow.playing):
            break
    ids = chain(table.playing[-most:], paged[-most:])
    return _by_start(table, records.get_all(Group, ids))[-most:]


def count_playing(table: Table) -> int:
    return len(table.playing) + table.overflow.playing


def count_people_waiting(records: Records, table: Table) -> int:
    listed = sum(len(group.players) for group in records.get_all(Group, table.waiting))
    return listed + table.overflow.people_waiting


def _listed(table: Table) -> int:
    return len(table.waiting) + len(table.playing)


def _by_number(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: group.number)


def _by_start(table: Table, groups: list[Group]) -> list[Group]:
    # The table's own list is in that order already.
    return (
        sorted(groups, key=lambda each: (each.started_at, each.number))
        if table.overflow.playing
        else groups
    )


def _without(draft: Draft, table: Table, group: Group) -> Table:
    if group.id in table.waiting or group.id in table.playing:
        return _less(table, group)
    if not table.overflow.pages:
        return table
    page = _page_of(draft, table, group)
    return _with_page(draft, table, page, _less(page, group))


def _less(lists: _Lists, group: Group) -> _Lists:
    waiting = {id: count for id, count in lists.waiting.items() if id != group.id}
    playing = tuple(id for id in lists.playing if id != group.id)
    return replace(lists, waiting=waiting, playing=playing)


def _page_id(table: Table, number: int) -> str:
    # Not by the table's code, which can be renewed.
    return f"{table.event}.{table.number}.{number}"


def _page_of(records: Records, table: Table, group: Group) -> OverflowPage:
    id = _page_id(table, number := group.number // PAGE_GROUPS)
    return records.find(OverflowPage, id) or OverflowPage(id=id, number=number)


def _pages(records: Records, table: Table, *, backwards: bool = False) -> Iterator[OverflowPage]:
    numbers = table.overflow.pages[:: -1 if backwards else 1]
    return filter(None, (records.find(OverflowPage, _page_id(table, each)) for each in numbers))


def _with_page(draft: Draft, table: Table, old: OverflowPage, new: OverflowPage) -> Table:
    """Write a page, and return its table with the totals that follow."""
    if new == old:
        return table
    before = table.overflow
    people = sum(new.waiting.values()) - sum(old.waiting.values())
    ends = [new.number, *before.pages[:1], *before.pages[-1:]]
    if new.waiting or new.playing:
        draft.put(new)
    else:
        draft.drop(old)
        ends = [page.number for page in _pages(draft, table)]
    overflow = Overflow(
        first_page=min(ends, default=0),
        last_page=max(ends, default=-1),
        waiting=before.waiting + len(new.waiting) - len(old.waiting),
        people_waiting=before.people_waiting + people,
        playing=before.playing + len(new.playing) - len(old.playing),
    )
    return replace(table, overflow=overflow)
