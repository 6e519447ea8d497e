"""Players who are away, and the bots that stand in for them. A dropped socket is not leaving."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.steps import Result
from rooms.core.changes import emit_for_group
from rooms.core.draft import Draft, Records
from rooms.play import leases, matches, outages, timers
from rooms.records import DAY, Event, Group, Lease, Match, Outages, Presence, Version

ABANDON_SECONDS = 30 * 60
"""Longer than a break, or a teacher's "phones down"."""

IN_PERSON_SECONDS = 7 * DAY


def mark_present(draft: Draft, group_id: str, players: Iterable[str]) -> None:
    """Renew the leases of players who have the group's page open. Any who were away return."""
    group = draft.find(Group, group_id)
    if not group or not group.live:
        return
    seated = sorted(set(group.players).intersection(players))
    if seated:
        leases.renew(draft, group, seated)
    for index, seat in enumerate(group.seats):
        if seat.away and seat.player in seated:
            was_deserted = group.deserted
            group = _change_seat(draft, group, index, "returned", away=False, bot=False)
            if was_deserted and group.phase == "playing":
                timers.restart_turns(draft, group)


def on_deadline(
    draft: Draft, presence: Presence, in_lobby: Callable[[Draft, Group, str, float], None]
) -> None:
    """Deal with each lease that has run out.

    The first time, its player becomes away. After that it marks the end of each grace period, when
    a match gets a bot or is abandoned. In a waiting group, `in_lobby` says what happens then.
    """
    group = draft.get(Group, presence.id)
    event = draft.get(Event, group.event)
    players = set(group.players)
    held = {player: lease for player, lease in presence.leases.items() if player in players}
    lost = outages.read(draft)
    held = {player: _put_off(lease, event, lost) for player, lease in held.items()}
    due = {player: lease for player, lease in held.items() if lease.ends_at <= draft.now}
    for player, lease in due.items():
        held[player] = Lease(draft.now + event.grace_seconds, lease.away_since or draft.now)
    presence = draft.put(replace(presence, leases=held))

    for player, lease in due.items():
        group = draft.get(Group, group.id)
        seat = group.seat_of(player)
        if not group.live or seat is None:
            continue
        if lease.away_since is None:
            if not group.in_person:
                _change_seat(draft, group, seat, "away", away=True)
        elif group.phase == "waiting":
            in_lobby(draft, group, player, lease.away_since)
        elif _abandoned(group, presence, draft.now, lost):
            matches.finish(draft, group, Result("abandoned"))
        elif group.seats[seat].away and not group.deserted and _may_stand_in(draft, group, seat):
            _change_seat(draft, group, seat, "stood_in", bot=True)


def seats_open_to_bots(records: Records, group: Group) -> tuple[int, ...]:
    """The seats that people may hand to a bot: those that have let the match stall."""
    if not group.stalled or group.phase != "playing":
        return ()
    acting = records.get(Match, group.id).position.acting
    return tuple(seat for seat in acting if _may_stand_in(records, group, seat))


def stand_in(draft: Draft, group: Group, seat: int) -> None:
    """Have a bot play for a seat that has let the match stall."""
    if seat not in seats_open_to_bots(draft, group):
        raise Refusal(Code.NOT_READY, "A bot cannot stand in for that seat now.")
    _change_seat(draft, group, seat, "stood_in", bot=True)


def take_back(draft: Draft, group: Group, seat: int) -> Group:
    """Return a seat from its bot to its player."""
    if group.phase != "playing" or not group.seats[seat].bot:
        return group
    return _change_seat(draft, group, seat, "returned", away=False, bot=False)


def _change_seat(draft: Draft, group: Group, seat: int, kind: str, **changed: bool) -> Group:
    group = draft.put(group.with_seat(seat, **changed))
    emit_for_group(draft, group, kind, seat)
    if group.phase == "playing":
        timers.schedule(draft, group, draft.get(Match, group.id))
    return group


def _may_stand_in(records: Records, group: Group, seat: int) -> bool:
    assert group.version
    wanted = not group.seats[seat].bot and records.get(Version, group.version).stand_in
    return wanted and seat not in records.get(Match, group.id).position.out


def _put_off(lease: Lease, event: Event, lost: Outages) -> Lease:
    """After an outage a page has a whole lease to come back in, and a grace period goes on."""
    if lease.away_since is None:
        return replace(lease, ends_at=max(lease.ends_at, lost.ended_at + leases.LEASE_SECONDS))
    if lease.away_since < lost.ended_at:
        grace_ends_at = lost.after(lease.away_since, event.grace_seconds)
        return replace(lease, ends_at=max(lease.ends_at, grace_ends_at))
    return lease


def _abandoned(group: Group, presence: Presence, now: float, lost: Outages) -> bool:
    timeout = IN_PERSON_SECONDS if group.in_person else ABANDON_SECONDS
    return all(
        lease.away_since is not None and now >= lost.after(lease.away_since, timeout)
        for lease in presence.leases.values()
    )
