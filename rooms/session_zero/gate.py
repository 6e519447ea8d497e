"""Session zero as a gate of the lobby: the pact is sealed once, and the answers are then deleted.

`rooms.lobby.gates.Gate` says when each function is called.
"""

from msgspec.structs import replace

from protocol.snapshots import WaitingFor
from rooms.core.changes import emit_for_group
from rooms.core.draft import Draft, Records
from rooms.records import Answers, Event, Group, Pact
from rooms.session_zero import pact, rewording
from rooms.session_zero.questionnaire import count_unanswered, open_questions, unsealed_answers

WAITING_FOR: WaitingFor = "answers"


def applies(event: Event, group: Group) -> bool:
    return group.sealed or open_questions(event, group) is not None


def is_waiting(records: Records, event: Event, group: Group) -> bool:
    return count_unanswered(records, event, group) > 0


def on_progress(draft: Draft, event: Event, group: Group) -> Group:
    """Seal the pact once the group is full and everyone has answered."""
    complete = len(group.seats) >= group.size_at(event) and not is_waiting(draft, event, group)
    return _seal(draft, event, group) if complete else group


def on_settings_changed(draft: Draft, before: Event, event: Event, group: Group) -> None:
    """Delete the answers to questions that have changed, or all if session zero is now off."""
    old, new = open_questions(before, group), open_questions(event, group)
    if not new:
        _delete_answers(draft, group)
    elif old and old != new and (answers := draft.find(Answers, group.id)):
        draft.put(rewording.revise(answers, old, new))


def on_leave(draft: Draft, event: Event, group: Group, player: str) -> None:
    """Delete the answers of a player who goes before the seal."""
    answers = unsealed_answers(draft, event, group)
    if player in answers.sheets:
        draft.put(answers.without(player))


def on_start(draft: Draft, event: Event, group: Group) -> Group:
    """Seal a pact for everyone to read, or delete the answers if they are too few for one."""
    group = _seal(draft, event, group)
    if group.sealed:
        return replace(group, reading=tuple(group.players))
    if open_questions(event, group):
        group = replace(group, respondents=len(unsealed_answers(draft, event, group).sheets))
        _delete_answers(draft, group)
    return group


def on_close(draft: Draft, event: Event, group: Group) -> Group:
    """Delete the pact or the answers, since the group never played."""
    if group.sealed:
        draft.drop(draft.get(Pact, group.id))
    elif open_questions(event, group):
        _delete_answers(draft, group)
    return replace(group, sealed=False, respondents=None)


def _seal(draft: Draft, event: Event, group: Group) -> Group:
    template, answers = open_questions(event, group), unsealed_answers(draft, event, group)
    if not template or len(answers.sheets) < pact.MIN_RESPONDENTS:
        return group
    pooled = pact.pool(template, answers.sheets.values(), answers.unseen.values())
    draft.put(Pact(id=group.id, pooled=pooled))
    _delete_answers(draft, group)
    emit_for_group(draft, group, "sealed")
    return draft.put(replace(group, sealed=True, respondents=pooled.respondents))


def _delete_answers(draft: Draft, group: Group) -> None:
    if answers := draft.find(Answers, group.id):
        draft.drop(answers)
