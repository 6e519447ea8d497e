"""A seated player is here for as long as some worker keeps renewing their lease."""

from collections.abc import Iterable

from rooms.draft import Draft
from rooms.records import Group, Lease, Presence

LEASE_SECONDS = 30


def renew(draft: Draft, group: Group, players: Iterable[str]) -> None:
    presence = draft.find(Presence, group.id)
    renewed = dict.fromkeys(players, Lease(draft.now + LEASE_SECONDS))
    draft.put(Presence(id=group.id, leases=presence.leases | renewed if presence else renewed))


def end(draft: Draft, group: Group) -> None:
    if presence := draft.find(Presence, group.id):
        draft.drop(presence)
