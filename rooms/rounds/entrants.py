"""Joining an event that has rounds, dropping out of it, and coming back."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.rounds import MAX_ENTRANTS
from rooms.core import lookups
from rooms.core.draft import Draft, Records
from rooms.lobby import groups, seating
from rooms.naming import names
from rooms.records import Entrant, Event, Group, Player, Round, Tournament
from rooms.rounds.progress import Progress, round_id, tournament_of


def enter(draft: Draft, player: Player, code: str) -> Group | None:
    """Join by any of the event's codes, or come back. Returns the group that they play in now."""
    event = draft.get(Event, lookups.find_table(draft, code).event)
    # An entrant's page keeps the code that they came by, even once it has been replaced.
    if not has_entered(draft, event, player.id):
        lookups.live_table(draft, code)
    progress = Progress(draft, event)
    if player.id not in progress.tournament.entrants:
        seating.require_may_sit(draft, event, player)
        _add(draft, event, player.id, Entrant(groups.name_at_event(draft, event.id, player)))
    elif progress.status(player.id) != "in":
        seating.require_may_sit(draft, event, player)
        readmit(draft, event, player.id)
        bring_back(draft, event, player.id)
    group = progress.own_group(player.id)
    return group if group and group.live else None


def add_bots(draft: Draft, event: Event, count: int) -> None:
    """Enter bots, to rehearse with or to even the numbers."""
    for _ in range(count):
        _add(draft, event, draft.new_id(), Entrant("Bot", bot=True))


def has_entered(records: Records, event: Event, player: str | None) -> bool:
    """Whether they have joined, and not been removed. They may have dropped out."""
    entrant = tournament_of(records, event).entrants.get(player or "") if event.rounds else None
    return entrant is not None and entrant.status != "removed"


def is_taking_part(records: Records, event: Event, player: str | None) -> bool:
    """Whether they have joined, and have not chosen to drop out."""
    if not player or not has_entered(records, event, player):
        return False
    return Progress(records, event).status(player) != "out"


def drop_out(draft: Draft, event: Event, player: str) -> None:
    """Leave a player out of the coming rounds. They keep their points, and a match that runs."""
    draft.put(_with_entrant(draft, event, player).with_entrant(player, status="out"))


def bring_back(draft: Draft, event: Event, player: str) -> None:
    tournament = _with_entrant(draft, event, player)
    if Progress(draft, event).status(player) != "in":
        draft.put(tournament.with_entrant(player, status="in", back_in=tournament.rounds))


def rename(draft: Draft, event: Event, player: str, name: str) -> str:
    """Give an entrant this name, with a number if another has it, and return the name."""
    if has_entered(draft, event, player):
        tournament = tournament_of(draft, event)
        name = _distinct(tournament, player, name)
        draft.put(tournament.with_entrant(player, name=name))
    return name


def remove(draft: Draft, event: Event, player: str) -> Entrant | None:
    """Take an entrant's name off, and return them as they were. Their opponents' results stay."""
    if not has_entered(draft, event, player):
        return None
    tournament = tournament_of(draft, event)
    draft.put(tournament.with_entrant(player, name="", status="removed"))
    return tournament.entrants[player]


def readmit(draft: Draft, event: Event, id: str) -> None:
    tournament, player = tournament_of(draft, event), draft.find(Player, id)
    entrant = tournament.entrants.get(id)
    if entrant and entrant.status == "removed" and player and not player.erased:
        name = _distinct(tournament, id, groups.name_at_event(draft, event.id, player))
        draft.put(tournament.with_entrant(id, name=name, status="in", back_in=tournament.rounds))


def delete_all(draft: Draft, event: Event) -> None:
    """Delete the entrants and the rounds, as their event is deleted."""
    if tournament := draft.find(Tournament, event.id if event.rounds else None):
        ids = (round_id(event.id, number + 1) for number in range(tournament.rounds))
        for record in (tournament, *draft.get_all(Round, ids)):
            draft.drop(record)


def _add(draft: Draft, event: Event, id: str, entrant: Entrant) -> None:
    tournament = Progress(draft, event).tournament
    if sum(each.status != "removed" for each in tournament.entrants.values()) >= MAX_ENTRANTS:
        raise Refusal(Code.LIMIT, "Rounds take at most {limit} players.", limit=MAX_ENTRANTS)
    entrant = replace(entrant, name=_distinct(tournament, id, entrant.name))
    draft.put(replace(tournament, entrants=tournament.entrants | {id: entrant}))


def _distinct(tournament: Tournament, player: str, name: str) -> str:
    others = (each.name for id, each in tournament.entrants.items() if id != player)
    return names.make_distinct(name, others)


def _with_entrant(records: Records, event: Event, player: str) -> Tournament:
    tournament = Progress(records, event).tournament
    if not has_entered(records, event, player):
        raise Refusal(Code.NOT_FOUND, "That player has not joined this event.")
    return tournament
