"""The table to which the room's code sends an arrival, so that groups fill one at a time."""

from hashlib import blake2s

from protocol.codec import encode
from protocol.errors import Code, Refusal
from rooms.core import rosters
from rooms.core.draft import Records
from rooms.lobby import latecomers, table_status
from rooms.records import Event, Table


def offer_id(event: Event, number: int) -> str:
    """The same for tables that are alike, in what they play and in their name."""
    alike = event.played_at(number), event.table_names.get(number)
    return blake2s(encode(alike), digest_size=6).hexdigest()


def offers(records: Records, event: Event) -> dict[str, list[Table]]:
    """The tables that seat people, by the offer that they make."""
    found: dict[str, list[Table]] = {}
    for table in records.get_all(Table, event.tables.values()):
        if not table_status.is_outgrown(records, event, table.number):
            found.setdefault(offer_id(event, table.number), []).append(table)
    return found


def table_in_need(records: Records, event: Event, offer: str | None, player: str) -> Table:
    """The table whose group lacks the fewest people, or else the emptiest one.

    A running match that takes latecomers comes before a table where they would wait alone.
    """
    every = offers(records, event)
    if offer and offer not in every:
        raise Refusal(Code.NOT_FOUND, "That game is no longer on offer. Choose another.")
    if not every:
        raise Refusal(Code.NOT_READY, "This event has no table to sit at. Ask its organizer.")

    def need(table: Table) -> tuple[int, int, int]:
        if free := _free_in_lobby(table):
            return 0, free, table.number
        joinable = latecomers.match_to_join(records, event, table, player)
        return 1 if joinable else 2, _count_groups(table), table.number

    return min(
        every[offer] if offer else [t for tables in every.values() for t in tables], key=need
    )


def free_seats(records: Records, event: Event, table: Table) -> int:
    """In the group that an arrival would join. None are free behind a group that is full."""
    seats = event.played_at(table.number).seats
    if match := latecomers.match_to_join(records, event, table):
        return seats - len(match.seats)
    return _free_in_lobby(table) if _count_groups(table) else seats


def _free_in_lobby(table: Table) -> int:
    return next(filter(None, table.waiting.values()), 0)


def _count_groups(table: Table) -> int:
    return len(table.waiting) + table.overflow.waiting + rosters.count_playing(table)
