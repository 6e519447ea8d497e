"""Who may watch a topic, and as which audience. One snapshot serves a whole audience."""

from hmac import compare_digest
from typing import Literal, NamedTuple

from protocol.errors import Code, Refusal
from protocol.snapshots import Snapshot
from rooms.core import lookups
from rooms.core.draft import Records
from rooms.naming.codes import read_code
from rooms.people import rights
from rooms.people.callers import Caller
from rooms.records import Event, Group, Table
from rooms.rounds import entrants, progress
from rooms.views import designers, rounds, screens, summaries
from rooms.views.group_view import Audience, GroupViews

EVERYONE = Audience()


class Topic(NamedTuple):
    kind: Literal[
        "table", "group", "event", "projector", "rounds", "entrant", "table-screen", "game"
    ]
    id: str
    key: str = ""
    """Of a projector's read-only link."""
    screen: bool = False
    """The group as a big screen shows it."""
    number: int = 0
    """Of the event's table that a big screen follows."""

    @property
    def name(self) -> str:
        """What a client watches it by."""
        parts = ("screen" if self.screen else self.kind, self.id, self.number, self.key)
        return ":".join(str(part) for part in parts if part)

    @property
    def subject(self) -> str:
        """The record whose changes this topic lists."""
        if self.kind in ("rounds", "entrant"):
            # They list none: a phone would be sent its standings for each seat that anyone takes.
            return f"tournament:{self.id}"
        return f"{self.kind if self.kind in ('table', 'group', 'game') else 'event'}:{self.id}"


def parse_topic(name: str) -> Topic:
    match name.split(":"):
        case ["table", code]:
            return Topic("table", read_code(code))
        case ["group", id]:
            return Topic("group", id)
        case ["screen", id]:
            return Topic("group", id, screen=True)
        case ["screen", id, key]:
            return Topic("group", id, key, screen=True)
        case ["event", code]:
            return Topic("event", code)
        case ["game", id]:
            return Topic("game", id)
        case ["projector", code]:
            return Topic("projector", code)
        case ["projector", code, key]:
            return Topic("projector", code, key)
        case ["rounds", code]:
            return Topic("rounds", code)
        case ["rounds", code, key]:
            return Topic("rounds", code, key)
        case ["entrant", code]:
            return Topic("entrant", read_code(code))
        case ["table-screen", code, number] if number.isdecimal():
            return Topic("table-screen", code, number=int(number))
        case ["table-screen", code, number, key] if number.isdecimal():
            return Topic("table-screen", code, key, number=int(number))
    raise Refusal(
        Code.INVALID,
        "A topic begins with table:, group:, screen:, table-screen:, event:, projector:, game:, "
        "rounds: or entrant:.",
    )


def authorize(records: Records, caller: Caller, topic: Topic) -> Audience:
    """Return a new watcher's audience, or refuse them. Nobody begins to watch what is deleted."""
    if topic.kind == "table":
        lookups.live_table(records, topic.id)
    elif topic.kind == "entrant":
        caller.require_player()
    elif topic.kind not in ("group", "game") and not topic.key:
        rights.own_event(records, caller, topic.id)
    return audience(records, caller, topic)


def audience(records: Records, caller: Caller, topic: Topic) -> Audience:
    """The audience that a caller belongs to now. Refuses one who may not watch."""
    if topic.kind == "group":
        group = lookups.find_group(records, topic.id)
        if topic.screen:
            return _screen_audience(records, caller, group, topic.key)
        return _group_audience(records, caller, group)
    if topic.kind == "entrant":
        table = records.find(Table, topic.id)
        require_entrant(records, records.get(Event, table.event) if table else None, caller)
        return Audience(entrant=caller.player_id)
    if topic.key:
        _require_link(records.find(Event, topic.id), topic.key)
    elif topic.kind == "table":
        lookups.find_table(records, topic.id)
    elif topic.kind == "game":
        rights.own_game(records, caller, topic.id)
    elif not (event := records.find(Event, topic.id)):
        # The store can go back in time, by an import or a crash.
        raise Refusal(Code.NOT_FOUND, "There is no such event. It may have been deleted.")
    elif not caller.organizes(event):
        raise Refusal(Code.FORBIDDEN, "Only the event's organizer can do that.")
    if topic.kind == "rounds":
        progress.require_rounds(records.get(Event, topic.id))
    return EVERYONE


def snapshot(records: Records, topic: Topic, audience: Audience) -> Snapshot:
    match topic.kind:
        case "group":
            return GroupViews(records, records.get(Group, topic.id)).state(audience)
        case "table":
            return summaries.table_state(records, records.get(Table, topic.id))
        case "event":
            return summaries.event_state(records, records.get(Event, topic.id), complete=False)
        case "projector":
            return summaries.projector_state(records, records.get(Event, topic.id))
        case "rounds":
            return rounds.rounds_state(records, records.get(Event, topic.id))
        case "entrant":
            return snapshots(records, topic, [audience])[0]
        case "game":
            return designers.game_state(records, topic.id)
        case "table-screen":
            return screens.table_state(records, records.get(Event, topic.id), topic.number)


def snapshots(records: Records, topic: Topic, audiences: list[Audience]) -> list[Snapshot]:
    """One for each audience. In a crowd this is far less work than each by itself."""
    if topic.kind == "group" and audiences:
        return list(map(GroupViews(records, records.get(Group, topic.id)).state, audiences))
    if topic.kind == "entrant" and audiences:
        event = records.get(Event, records.get(Table, topic.id).event)
        players = [audience.entrant or "" for audience in audiences]
        return list(rounds.for_entrants(records, event, players))
    return [snapshot(records, topic, audience) for audience in audiences]


def require_entrant(records: Records, event: Event | None, caller: Caller) -> Event:
    """Standings have names, so a code alone shows none. A wrong code is refused in the same way."""
    if event and caller.player_id in event.removed:
        raise Refusal(Code.FORBIDDEN, "The organizer has removed you from this event.")
    if not event or not entrants.has_entered(records, event, caller.player_id):
        raise Refusal(Code.FORBIDDEN, "You have not joined this event, or it has been deleted.")
    return event


def spectator_refusal(event: Event, caller: Caller) -> Refusal | None:
    """Why the caller may not watch the event's matches, or None if they may."""
    if caller.organizes(event):
        return None
    if caller.player_id in event.removed:
        return Refusal(Code.FORBIDDEN, "The organizer has removed you from this event.")
    if event.spectators == "organizer":
        return Refusal(Code.FORBIDDEN, "Only the organizer can watch at this event.")
    if event.access == "signed_in" and not caller.account:
        return Refusal(Code.SIGN_IN_REQUIRED, "This event is for people who are signed in.")
    return None


def _group_audience(records: Records, caller: Caller, group: Group) -> Audience:
    event = records.get(Event, group.event)
    seat = group.seat_of(caller.player_id)
    departure = group.departures.get(caller.player_id or "")
    viewer = Audience(seat, caller.organizes(event), departure)
    if seat is not None:
        return viewer
    refusal = spectator_refusal(event, caller)
    # Whoever was sent away is told why, even if they may no longer watch.
    if departure and (refusal or (departure.reason != "left" and not group.version)):
        return viewer._replace(sent_away=True)
    if refusal:
        raise refusal
    return viewer


def _screen_audience(records: Records, caller: Caller, group: Group, key: str) -> Audience:
    event = records.get(Event, group.event)
    if key:
        _require_link(event, key)
    if key or caller.organizes(event):
        return Audience(screen="named")
    # A player's own screen goes on to wherever they do.
    departure = group.departures.get(caller.player_id or "")
    if group.seat_of(caller.player_id) is not None:
        return Audience(departure=departure, screen="named")
    if refusal := spectator_refusal(event, caller):
        raise refusal
    return Audience(departure=departure, screen="nameless")


def _require_link(event: Event | None, given: str) -> None:
    key = event.projector_key if event else None
    if not key or not compare_digest(key.encode(), given.encode()):
        raise Refusal(Code.FORBIDDEN, "This projector link is no longer valid.")
