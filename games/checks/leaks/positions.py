"""Whether a view, a seat's moves or who is to act depends on what the viewer may not know."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from msgspec import msgpack

from games.checks.problems import Flaw, Kind, brief, viewer_name
from games.checks.tracing import lines
from games.checks.tracing.lines import Line, Stack
from games.checks.tracing.secrets import Secret, SecretSamples, Substitutions, changed, secrets_in
from games.checks.tracing.trees import difference, parts, path_text, unpacked
from games.kit import Chance, Game, Hidden, RoomGame, Words
from games.runtime import engine
from games.runtime.positions import may_act
from protocol.blocks import Announcement
from protocol.codec import encode
from protocol.steps import StepRequest
from protocol.words import Message

Visible = dict[str, Any]
"""All that one viewer is sent of a position. What everybody is sent counts as the public's."""

_SUBJECTS = {
    "view": "The view of {who} depends",
    "moves": "The moves of {who} depend",
    "inputs": "The inputs of {who} depend",
    "screen": "The big screen depends",
    "acting": "Who is to act, which everybody sees, depends",
    "is_out": "Who is out, which everybody sees, depends",
    "team": "A seat's team, which everybody sees, depends",
    "wakes_at": "The countdown, which everybody sees, depends",
    "hides_acting": "Whether hides_acting() holds, which everybody sees, depends",
}


def visible_to(game: Game, seats: int, viewer: int | None) -> Visible:
    if game.result():
        return {}
    if isinstance(game, RoomGame):
        return _visible_in_a_room(game, seats, viewer)
    if viewer is None:
        return {"acting": _acting(game, seats), "view": game.view(None)}
    return {"moves": list(game.moves(viewer)), "view": game.view(viewer)}


def _visible_in_a_room(game: RoomGame, seats: int, viewer: int | None) -> Visible:
    if viewer is not None:
        out = game.is_out(viewer)
        return {
            "moves": [] if out else list(game.moves(viewer)),
            "inputs": [] if out else list(game.inputs(viewer)),
            "view": game.view(viewer),
        }
    concealed = bool(game.hides_acting())
    return {
        "hides_acting": concealed,
        "is_out": [bool(game.is_out(seat)) for seat in range(seats)],
        "acting": [] if concealed else _acting(game, seats),
        "wakes_at": game.wakes_at(),
        "team": list(map(game.team, range(seats))),
        "view": game.view(None),
        "screen": game.screen(),
    }


def _acting(game: Game, seats: int) -> list[int]:
    return [seat for seat in range(seats) if may_act(game, seat)]


class LeakDetector:
    def __init__(self, rules: type[Game], seats: int, samples: SecretSamples) -> None:
        self._rules = rules
        self._seats = seats
        self._samples = samples

    def check(self, state: bytes, seats: Iterable[int], chance: Chance) -> None:
        """Raise `Flaw` if any viewer of this running match is shown something hidden."""
        secrets = secrets_in(state)
        for viewer in None, *seats:
            if unknown := [each for each in secrets if not each.hidden.known_to(viewer)]:
                self._check_viewer(state, viewer, unknown, self._samples.vary(unknown, chance))

    def revealing_announcements(self, request: StepRequest, chance: Chance) -> set[str]:
        """The wording of each announcement of this move that depends on something hidden."""
        unknown = [each for each in secrets_in(request.state) if not each.hidden.revealed]
        if not unknown:
            return set()
        other_state = changed(request.state, self._samples.vary(unknown, chance))
        try:
            others = self._announcements(request, other_state)
        except Exception:
            return set()
        real = self._announcements(request, request.state)
        return {_wording(each.text) for each in real if each not in others}

    def _check_viewer(
        self, state: bytes, viewer: int | None, unknown: list[Secret], changes: Substitutions
    ) -> None:
        real = self._sent_to(state, viewer)

        def seen_with(changes: Substitutions) -> bytes:
            other_state = changed(state, changes)
            try:
                other = self._sent_to(other_state, viewer)
            except Exception:
                # The rules need not make sense of a state that they could never reach.
                return real
            # That the match goes on is public, and so is the size of a set.
            if other == real or unpacked(other) in (unpacked(real), {}):
                return real
            return other if self._same_size(state, other_state) else real

        if seen_with(changes) == real:
            return
        for keys in list(changes):
            fewer = {other: value for other, value in changes.items() if other != keys}
            if seen_with(fewer) != real:
                changes = fewer
        culprit = next(each for each in unknown if each.keys in changes)
        raise self._leak(state, viewer, culprit, changes)

    def _sent_to(self, state: bytes, viewer: int | None) -> bytes:
        return encode(visible_to(self._read(state), self._seats, viewer))

    def _read(self, state: bytes) -> Game:
        return msgpack.decode(state, type=self._rules)

    def _same_size(self, state: bytes, other: bytes) -> bool:
        read_back = encode(self._read(other))
        return len(secrets_in(read_back)) == len(secrets_in(state))

    def _announcements(self, request: StepRequest, state: bytes) -> list[Announcement]:
        step = engine.step_for(request)
        engine.play(self._read(state), request, step)
        return step.announcements

    def _leak(
        self, state: bytes, viewer: int | None, secret: Secret, changes: Substitutions
    ) -> Flaw:
        states = state, changed(state, changes)
        real, other = (unpacked(self._sent_to(each, viewer)) for each in states)
        (part, *keys), before, after = difference(real, other)
        who = viewer_name(viewer)
        subject = _SUBJECTS[part].format(who=who)
        also = f", among {len(changes)} changes" if len(changes) > 1 else ""
        cause = (
            f"{subject} on {path_text('self', secret.keys)}, which {who} may not know. "
            f"With {brief(changes[secret.keys])} there in place of {brief(secret.hidden.value)}"
            f"{also}, {path_text(part, tuple(keys))} is {brief(after)} and not {brief(before)}. "
            "If the rules make this known, let play() put it in a plain field, or call show() or "
            "reveal()."
        )
        folder = lines.folder_of(self._rules)
        line = self._reader(*states, viewer)
        if part == "acting" and issubclass(self._rules, RoomGame):
            cause += " If it is a secret turn, let hides_acting() return True."
        if part in ("view", "screen"):
            draw = partial(visible_to, self._read(state), self._seats, viewer)
            made = lines.maker(draw, (part, *keys), folder)
            if made and line not in (None, made):
                cause += f" This line reads the value, and {made.within(folder)} shows it."
            line = line or made
        method = getattr(self._rules, "moves" if part == "acting" else part)
        return Flaw(Kind.LEAK, method, cause, line=line)

    def _reader(self, state: bytes, other_state: bytes, viewer: int | None) -> Line | None:
        """The first line that makes a difference if it alone is given the other values."""
        real = self._sent_to(state, viewer)
        game = self._read(state)
        held = [
            (ours, ours.value, theirs.value)
            for ours, theirs in zip(parts(game), parts(self._read(other_state)), strict=False)
            if isinstance(ours, Hidden) and isinstance(theirs, Hidden)
        ]
        run: list[Line] = []
        with lines.stepping(lambda _frame, stack, _returned: run.extend(stack[:1])):
            visible_to(self._read(state), self._seats, viewer)

        def deceive(line: Line, _frame: FrameType, stack: Stack, _returned: object) -> None:
            for hidden, true, false in held:
                hidden.value = false if stack[:1] == (line,) else true

        for line in dict.fromkeys(run):
            with suppress(Exception), lines.stepping(partial(deceive, line)):
                if encode(visible_to(game, self._seats, viewer)) != real:
                    return line
        return None


def _wording(text: Words) -> str:
    return text.key if isinstance(text, Message) else str(text)
