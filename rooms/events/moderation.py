"""Renaming, removing and readmitting players.

`past` holds the ids of a player's groups, so that their earlier matches are reached too.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from rooms.core import lookups, rosters
from rooms.core.changes import emit_for_event, emit_for_group
from rooms.core.draft import Draft, Records
from rooms.lobby import groups, leaving
from rooms.naming import names
from rooms.records import Alias, Event, Group, Player
from rooms.rounds import entrants

MAX_REMOVED = 500


def rename(
    draft: Draft, event: Event, player_id: str, typed: str, past: Iterable[str] = ()
) -> None:
    """Rename a player for the whole event, so that sitting down again keeps the new name."""
    name = names.clean(typed)
    seats = _seats_of(draft, event, player_id, past)
    name = entrants.rename(draft, event, player_id, name)
    for group, seat in seats:
        others = (each.name for each in group.seats if each.person != player_id)
        _name_seat(draft, group, seat, names.make_distinct(name, others))
    if not (player := draft.find(Player, player_id)):
        # A bot that has entered the rounds.
        return
    # Any account can host, so a host's word does not follow a guest out of their match.
    if player.guest and not event.hosted:
        draft.put(replace(player, name=name))
    draft.put(Alias(id=groups.alias_id(event.id, player_id), name=name))


def remove(draft: Draft, event: Event, player_id: str, past: Iterable[str] = ()) -> Event:
    """Take a player's seats away and their name off them. They are kept out until readmitted."""
    if player_id == event.organizer and event.hosted:
        raise Refusal(Code.INVALID, "A host leaves their match, and is not removed from it.")
    if player_id == event.organizer:
        raise Refusal(Code.INVALID, "The organizer can leave their seat, but cannot be removed.")
    for group, seat in _seats_of(draft, event, player_id, past):
        if name := group.seats[seat].name:
            _remember_name(draft, event, player_id, name)
        if group.phase != "waiting":
            group = _name_seat(draft, group, seat, "")
        if group.live and group.seats[seat].player:
            leaving.leave(draft, group, seat, "removed")
    if entrant := entrants.remove(draft, event, player_id):
        if entrant.bot:
            return event
        _remember_name(draft, event, player_id, entrant.name)
    for group in rosters.waiting_groups(draft, event):
        if player_id in group.held_for:
            held_for = tuple(id for id in group.held_for if id != player_id)
            groups.save(draft, replace(group, held_for=held_for))
    others = (id for id in event.removed if id != player_id)
    return draft.put(replace(event, removed=(*others, player_id)[-MAX_REMOVED:]))


def readmit(draft: Draft, event: Event, player_id: str) -> Event:
    emit_for_event(draft, event, "readmitted")
    alias = draft.find(Alias, groups.alias_id(event.id, player_id))
    if alias and alias.while_removed:
        draft.drop(alias)
    entrants.readmit(draft, event, player_id)
    return draft.put(replace(event, removed=tuple(id for id in event.removed if id != player_id)))


def _name_seat(draft: Draft, group: Group, seat: int, name: str) -> Group:
    emit_for_group(draft, group, "renamed", seat)
    return draft.put(group.with_seat(seat, name=name))


def _remember_name(draft: Draft, event: Event, player_id: str, name: str) -> None:
    """Keep the name that the organizer saw, for the list of removed players."""
    alias = draft.find(Alias, id := groups.alias_id(event.id, player_id))
    if not alias or alias.while_removed:
        draft.put(Alias(id=id, name=name, while_removed=True))


def _seats_of(
    records: Records, event: Event, player_id: str, past: Iterable[str]
) -> list[tuple[Group, int]]:
    """The seats at this event that bear a player's name, those that they have left too."""
    player = records.find(Player, player_id)
    recent = lookups.recent_groups(records, player) if player else []
    known = {group.id: group for group in (*records.find_all(Group, past), *recent)}
    found = [
        (group, index)
        for group in known.values()
        for index, seat in enumerate(group.seats)
        if group.event == event.id and seat.person == player_id
    ]
    # While a player is being erased, nothing may write their name again.
    if not (found or entrants.has_entered(records, event, player_id)) or (player and player.erased):
        raise Refusal(Code.NOT_FOUND, "That player has no seat at this event.")
    return found
