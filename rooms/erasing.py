"""Erasing a person: `begin` shuts them out, and the other steps each clear a few records.

The matches stay, with a nameless seat. A step that is taken twice changes nothing more.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from rooms.catalog import membership
from rooms.core.draft import Draft
from rooms.events import lifecycle, moderation, quotas
from rooms.lobby import leaving
from rooms.lobby.groups import alias_id
from rooms.people import accounts, administration, helpers
from rooms.play import writings
from rooms.playtest import feedback
from rooms.records import Alias, Erasure, Event, Game, Group, Player
from rooms.rounds import entrants

ERASED = "—"


def begin(draft: Draft, player: Player) -> None:
    """Remove the name and the account. From this commit on, the player joins no group."""
    draft.make_room()
    if player.lobby:
        # Or the organizer could move them into one.
        from_groups(draft, player.id, [player.lobby])
    if not player.guest:
        draft.drop(administration.account_of(draft, player))
    player = replace(draft.get(Player, player.id), admin=False, organizer=False)
    player = replace(player, name=ERASED, erased=True, last_seat=None)
    accounts.sign_out_everywhere(draft, player)
    draft.put(Erasure(id=player.id))


def from_groups(draft: Draft, player: str, ids: Iterable[str]) -> None:
    """Take the player's seat, name, typed texts and feedback out of these groups."""
    draft.make_room()
    groups = draft.find_all(Group, ids)
    for group in groups:
        feedback.withdraw(draft, feedback.feedback_id(group.id, player))
        seat = group.seat_of(player)
        if seat is not None and group.live:
            leaving.leave(draft, group, seat)
            group = draft.get(Group, group.id)
        for index, each in enumerate(group.seats):
            if each.person == player and group.version:
                writings.erase(draft, group, index)
                group = draft.get(Group, group.id)
        seats = tuple(
            replace(each, name=ERASED) if each.person == player else each for each in group.seats
        )
        if seats != group.seats:
            draft.put(replace(group, seats=seats))
    from_events(draft, player, {group.event: None for group in groups})


def from_events(draft: Draft, player: str, ids: Iterable[str]) -> None:
    """Take the player out of these events' aliases, standings, helpers and removed players."""
    draft.make_room()
    for event in draft.get_all(Event, ids):
        # An alias that an earlier release stored is in no index, so it is looked for by its id.
        drop_aliases(draft, [alias_id(event.id, player)])
        entrants.remove(draft, event, player)
        if player in event.removed:
            moderation.readmit(draft, event, player)
        helpers.dismiss(draft, draft.get(Event, event.id), player)


def from_members(draft: Draft, player: str, game: str) -> None:
    draft.make_room()
    if player in (found := draft.get(Game, game)).members:
        membership.set_member(draft, found, draft.get(Player, player), member=False)


def drop_aliases(draft: Draft, ids: Iterable[str]) -> None:
    draft.make_room()
    for alias in draft.find_all(Alias, ids):
        draft.drop(alias)


def delete_an_event_or_end(draft: Draft, player: str) -> bool:
    """Delete one event that the player organizes or hosts. With none left, the erasure is over."""
    draft.make_room()
    own = (*draft.get(Player, player).events, *quotas.hosted_by(draft, player).sizes)
    if own:
        lifecycle.delete_event(draft, draft.get(Event, own[0]))
    else:
        draft.drop(Erasure(id=player))
    return bool(own)
