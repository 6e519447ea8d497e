"""What the organizer decides: a match's result, the end of a round, and the end of the night."""

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.rounds import EnterResult, Outcome
from protocol.steps import Result
from rooms.core.draft import Draft
from rooms.lobby import groups
from rooms.play import matches
from rooms.records import Event, Group, Placing, Round
from rooms.rounds import outcomes
from rooms.rounds.progress import Progress


def find_round(progress: Progress, number: int) -> Round:
    if not 1 <= number <= progress.tournament.rounds:
        raise Refusal(Code.NOT_FOUND, "This event has no such round.")
    return progress.rounds[number - 1]


def enter_result(draft: Draft, event: Event, number: int, group: str, asked: EnterResult) -> None:
    """Say how a match that is over counts. The match itself, and the report, stay as played."""
    round = find_round(Progress(draft, event), number)
    placing = next((each for each in round.placings if each.group == group), None)
    if not placing:
        raise Refusal(Code.NOT_FOUND, "This event has no such group.")
    if placing.outcomes is None:
        raise Refusal(Code.NOT_READY, "This match has not finished.")
    entered = replace(placing, outcomes=_as_asked(placing, asked), entered=True)
    stored = draft.get(Round, round.id)
    placings = (entered if each.group == group else each for each in stored.placings)
    draft.put(replace(stored, placings=tuple(placings)))


def end_round(draft: Draft, event: Event, number: int) -> None:
    """Abandon the round's matches that still run, and close its groups that have not started."""
    round = find_round(Progress(draft, event), number)
    running = (each.group for each in round.placings if each.outcomes is None)
    for group in draft.get_all(Group, running):
        if group.phase == "playing":
            matches.finish(draft, group, Result("abandoned"))
        else:
            groups.close(draft, group, "reset")


def show_podium(draft: Draft, event: Event, shown: bool) -> None:
    """End the night, or take that back. Another round takes it back too."""
    progress = Progress(draft, event)
    if shown:
        if not progress.tournament.rounds:
            raise Refusal(Code.NOT_READY, "No round has been played yet.")
        progress.require_none_running()
    draft.put(replace(progress.tournament, ended=shown))


def _as_asked(placing: Placing, asked: EnterResult) -> tuple[Outcome, ...]:
    winners = set(asked.winners)
    if bool(winners) != (asked.kind == "won") or not winners <= set(placing.players):
        raise Refusal(Code.INVALID, "Only a win has winners, and they must be of that match.")
    if asked.kind == "won":
        return outcomes.with_winners(placing.players, winners)
    return tuple("draw" for _ in placing.players) if asked.kind == "drawn" else ()
