"""A group as each audience may see it. This is the only way out for a match's views."""

from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import UNSET, Raw

from protocol.snapshots import NOTHING, ClockState, GroupState, Lobby, NextGroup, SeatState
from rooms.core.draft import Records
from rooms.core.seats import seat_state
from rooms.lobby import groups, latecomers, play_again, starting
from rooms.play import absence, announcements, clocks, crowd_views, outages, timers
from rooms.records import Departure, Event, Group, Match, Player, Table, Version
from rooms.views import screens, session_zero


class Audience(NamedTuple):
    """Watchers who are sent the same snapshot."""

    seat: int | None = None
    organizer: bool = False
    departure: Departure | None = None
    sent_away: bool = False
    screen: Literal["named", "nameless"] | None = None
    """A big screen, which has no seat and no rights."""
    entrant: str | None = None
    """In the topic of an event's rounds, each player is an audience."""


class GroupViews:
    """Makes a group's snapshots at one moment. What they have in common is worked out once."""

    def __init__(self, records: Records, group: Group) -> None:
        self._records = records
        self._group = group

    def state(self, audience: Audience) -> GroupState:
        records, group = self._records, self._group
        you, organizer, departure, sent_away, screen, _ = audience
        if departure and sent_away:
            return GroupState(
                phase="closed", reason=departure.reason, next=departure.next, seats=[]
            )

        insider = organizer or you is not None
        # Codes leak, so a stranger who holds one learns no names.
        named = insider or screen == "named"
        state = GroupState(
            phase=group.phase,
            # Someone who was sent away before the start may watch, and is still told why.
            reason=departure.reason if departure and departure.reason != "left" else group.reason,
            next=departure.next if departure else None,
            seats=self._named_seats if named else self._nameless_seats,
            you=you,
            result=group.result,
            version=group.version,
            options=group.options,
            faulted=group.faulted,
            table=None if you is None else group.table,
            again=None if you is None else self._next_group(you),
            alert=Raw(group.alert) if group.alert else NOTHING,
        )
        if screen == "named":
            state.table = screens.join_code(records, group)
        if insider:
            session_zero.add_to(state, records, group)
        if group.phase == "waiting":
            state.lobby = self._lobby(audience, named=named)
            state.options = records.get(Event, group.event).played_at(group.table_number).options
        elif group.version:
            show_match(records, state, audience, group, records.get(Match, group.id))
            if insider:
                state.stand_ins = tuple(seat for seat in self._open_to_bots if seat != you)
        return state

    @cached_property
    def _named_seats(self) -> list[SeatState]:
        return [seat_state(seat, at, named=True) for at, seat in enumerate(self._group.seats)]

    @cached_property
    def _nameless_seats(self) -> list[SeatState]:
        return [seat_state(seat, at, named=False) for at, seat in enumerate(self._group.seats)]

    @cached_property
    def _open_to_bots(self) -> tuple[int, ...]:
        return absence.seats_open_to_bots(self._records, self._group)

    @cached_property
    def _held_for(self) -> tuple[str, ...]:
        players = self._records.get_all(Player, self._group.held_for)
        return tuple(groups.known_name(self._records, self._group.event, each) for each in players)

    def _lobby(self, audience: Audience, *, named: bool) -> Lobby:
        records, group = self._records, self._group
        event = records.get(Event, group.event)
        played = event.played_at(group.table_number)
        version = records.get(Version, played.version)
        ready = starting.is_ready(records, event, group)
        allowed = starting.may_start(
            event, group, seated=audience.seat is not None, organizer=audience.organizer
        )
        return Lobby(
            size=group.size_at(event),
            counts=tuple(n for n in version.counts if n <= group.size_at(event)),
            ready=ready,
            may_start=ready and allowed,
            waiting_for=starting.waiting_for(records, event, group),
            held=self._held_for if named else (None,) * len(group.held_for),
            offered=version.options,
            game=played.game,
        )

    @cached_property
    def _gone_on(self) -> tuple[int, ...]:
        """The seats whose players are in the group that Play again has opened."""
        assert self._group.again
        there = set(self._records.get(Group, self._group.again).players)
        return tuple(at for at, seat in enumerate(self._group.seats) if seat.player in there)

    def _next_group(self, you: int) -> NextGroup | None:
        records, finished = self._records, self._group
        group = records.find(Group, finished.again)
        # Once the table has a new code, Play again no longer leads there.
        if not group or group.phase == "closed" or group.table != finished.table:
            return None
        if you in self._gone_on:
            return None
        player = finished.seats[you].player
        if play_again.has_room(records.get(Table, group.table), group, player):
            return NextGroup(self._gone_on, went_on=False)
        joinable = latecomers.admits(records, records.get(Event, group.event), group, player)
        return NextGroup(waiting=(), went_on=not joinable)


def show_match(
    records: Records, state: GroupState, audience: Audience, group: Group, match: Match
) -> None:
    """Fill in all that a move can change. The state may still hold the move before."""
    if not state.version:
        # The snapshot of someone who was sent away names no game, and shows nothing of it.
        return
    position, you = match.position, audience.seat
    if you is not None:
        state.view = crowd_views.view_of(position, you)
    elif audience.screen and position.screen:
        state.view = Raw(position.screen)
    else:
        state.view = position.public_view
    if audience.screen:
        state.own_screen = bool(position.screen) or UNSET
    state.log = announcements.heard_by(match, you)
    state.out = position.out or UNSET
    state.teams = Raw(position.teams) if position.teams else UNSET
    if state.phase != "playing":
        return
    state.acting = () if position.concealed else position.acting
    state.concealed = position.concealed or UNSET
    if you is not None:
        turn = match.turns[you]
        state.moves, state.inputs = position.moves[you], position.inputs_of(you)
        state.turn = turn.token if turn else None
    if group.clock:
        _show_clock(records, state, group, match)
    if group.turn_seconds:
        state.turn_ends_at = _turn_ends_at(records, group, match, you)


def _show_clock(records: Records, state: GroupState, group: Group, match: Match) -> None:
    state.ends_at = clocks.ends_at(group, match, outages.read(records))
    if clock := match.clock:
        state.clock = ClockState(clock.seconds, clock.left if group.clock == "held" else None)
    else:
        state.clock = UNSET


def _turn_ends_at(records: Records, group: Group, match: Match, you: int | None) -> float | None:
    due = timers.bot_move_times(group, match, outages.read(records))
    ends = {seat: at for at, seat in due if not group.seats[seat].bot}
    if you in ends:
        return ends[you]
    return None if match.position.concealed else min(ends.values(), default=None)
