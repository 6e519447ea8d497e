"""What players have typed in a match: keeping it, striking it from the screens, and erasing it.

A text is always encoded to the same bytes, and msgpack gives a list or a map no length in bytes.
So it can be blanked inside any view or state, without knowing the game.
"""

from collections.abc import Iterable, Sequence

from msgspec import Raw, msgpack
from msgspec.structs import replace

from protocol.codec import encode, encode_move
from protocol.errors import Code, Refusal
from protocol.frames import Change
from protocol.steps import Position, StepOutcome, Whisper
from protocol.words import Typed
from rooms.core.draft import Draft, Records
from rooms.play import crowd_views
from rooms.records import Group, Match, Writings


def keep(draft: Draft, match: str, seat: int, step: int, typed: Typed) -> None:
    id = _id(match, seat)
    earlier = draft.find(Writings, id)
    draft.put(Writings(id=id, texts=(earlier.texts if earlier else {}) | {step: typed}))


def of_matches(records: Records, groups: Iterable[Group]) -> list[Writings]:
    ids = (_id(group.id, seat) for group in groups for seat in range(len(group.seats)))
    return records.find_all(Writings, ids)


def by_step(records: Records, group: Group) -> dict[int, Typed]:
    """Every text of a match, by the step at which it was typed."""
    return {
        step: typed for each in of_matches(records, [group]) for step, typed in each.texts.items()
    }


def with_text(move: bytes, text: str) -> bytes:
    """A typed move, with this text in the place of its own."""
    return encode_move(dict.fromkeys(msgpack.decode(move), text))


def strike(draft: Draft, group: Group, id: str) -> None:
    """Take a text off every screen, now and later. The game plays on as if nothing had happened."""
    typed = next((each for each in by_step(draft, group).values() if each.id == id), None)
    if not typed:
        raise Refusal(Code.NOT_FOUND, "This match has no such text.")
    match = draft.get(Match, group.id)
    if typed.text and typed not in match.struck:
        _take_off_screens(draft, group, replace(match, struck=(*match.struck, typed)), [typed])


def erase(draft: Draft, group: Group, seat: int) -> None:
    """Take all that a seat has typed out of the store, the game's own state included."""
    writings = draft.find(Writings, _id(group.id, seat))
    if not writings or not (texts := [each for each in writings.texts.values() if each.text]):
        return
    blanks = {step: Typed(each.id, "") for step, each in writings.texts.items()}
    draft.put(replace(writings, texts=blanks))
    _take_out_of_match(draft, group, texts)


def delete_all(draft: Draft, group: Group) -> None:
    """Take every text of a finished match out of the store. It is replayed with blanks."""
    if texts := [each for each in by_step(draft, group).values() if each.text]:
        _take_out_of_match(draft, group, texts)
    for each in of_matches(draft, [group]):
        draft.drop(each)


def delete_unshown(draft: Draft, group: Group) -> None:
    """Delete the texts that only a replay could show.

    Those in the last views stay, with whose they are, or nobody could strike or erase them.
    """
    match = draft.get(Match, group.id)
    if match.struck:
        match = draft.put(replace(match, struck=()))
    kept = encode(match)
    for each in of_matches(draft, [group]):
        shown = {step: t for step, t in each.texts.items() if t.text and encode(t) in kept}
        if shown:
            draft.put(replace(each, texts=shown))
        else:
            draft.drop(each)


def without(texts: Sequence[Typed], outcome: StepOutcome) -> StepOutcome:
    """The outcome of a step, with these texts blank in all that is shown of it."""
    if not texts:
        return outcome
    return replace(
        outcome,
        position=_blank_position(outcome.position, texts),
        announcements=_blank_each(outcome.announcements, texts),
        whispers=_blank_whispers(outcome.whispers, texts),
        alert=outcome.alert and _blanked(outcome.alert, texts),
    )


def _take_out_of_match(draft: Draft, group: Group, texts: Sequence[Typed]) -> None:
    match = draft.get(Match, group.id)
    position = replace(match.position, state=_blanked(match.position.state, texts))
    struck = tuple(each for each in match.struck if each not in texts)
    _take_off_screens(draft, group, replace(match, position=position, struck=struck), texts)


def _take_off_screens(draft: Draft, group: Group, match: Match, texts: Sequence[Typed]) -> None:
    position = crowd_views.packed(_blank_position(crowd_views.unpacked(match.position), texts))
    whispers = {seat: _blank_whispers(own, texts) for seat, own in match.whispers.items()}
    announcements = _blank_each(match.announcements, texts)
    draft.put(replace(match, position=position, announcements=announcements, whispers=whispers))
    if group.alert:
        draft.put(replace(group, alert=_blanked(group.alert, texts)))
    draft.emit(Change("struck"), group.key)


def _blank_position(position: Position, texts: Sequence[Typed]) -> Position:
    return replace(
        position,
        public_view=Raw(_blanked(position.public_view, texts)),
        views=_blank_each(position.views, texts),
        screen=position.screen and _blanked(position.screen, texts),
        teams=position.teams and _blanked(position.teams, texts),
    )


def _blank_whispers(whispers: Iterable[Whisper], texts: Sequence[Typed]) -> tuple[Whisper, ...]:
    return tuple(replace(each, line=Raw(_blanked(each.line, texts))) for each in whispers)


def _blank_each(encoded: Iterable[Raw], texts: Sequence[Typed]) -> tuple[Raw, ...]:
    return tuple(Raw(_blanked(each, texts)) for each in encoded)


def _blanked(encoded: bytes | Raw, texts: Sequence[Typed]) -> bytes:
    result = bytes(encoded)
    for typed in texts:
        result = result.replace(encode(typed), encode(Typed(typed.id, "")))
    return result


def _id(match: str, seat: int) -> str:
    return f"{match}.{seat}"
