"""Whether what players type can be struck and erased.

The server finds a text only as the whole `Typed` that it gave the game. So a step is taken again
with a mark in every text, and the mark is sought in what the server would leave behind.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import drawn_seats
from games.checks.leaks.positions import visible_to
from games.checks.leaks.worlds import Changes, World, attempt
from games.checks.problems import Finding, Flaw, Kind
from games.checks.tracing import lines
from games.checks.tracing.secrets import changed, is_typed
from games.checks.tracing.trees import Keys, children, keyed_parts, path_text, plain, unpacked
from games.kit import Game, RoomGame, Typed
from games.runtime import engine
from games.runtime.faults import locate_error
from protocol.codec import encode, encode_move
from protocol.steps import StepOutcome, StepRequest

MARK = "\N{CYRILLIC LETTER MULTIOCULAR O}"
"""A letter with no upper case, so that it lasts through most of what is done to a text."""

_KEPT_FOR_GOOD = "It cannot be struck there, and stays when its writer is erased."
_ADVICE = f"{_KEPT_FOR_GOOD} Pass on the Typed itself, and not its text."


def check_erased(rules: type[Game], request: StepRequest, outcome: StepOutcome) -> None:
    """Raise `Flaw` if the step fails with empty texts, in the match itself or in its replay."""
    texts = _texts_in(request.state)
    if not texts and not outcome.typed:
        return
    state = changed(request.state, {(*keys, "text"): "" for keys in texts})
    _take_erased(rules, replace(request, state=state))
    if outcome.typed:
        _take_erased(rules, replace(request, move=_with_text(request, "")))


def find(rules: type[Game], request: StepRequest, outcome: StepOutcome) -> Iterator[Finding]:
    """Each line that, in this step, takes a text out of its `Typed` and shows or keeps it."""
    if marked := _marked(rules, request, outcome):
        yield from marked.in_announcements()
        yield from marked.in_tallies()
        # What is shown of a bare text in the state is no second mistake.
        yield from list(marked.in_state()) or marked.in_views()


class _MarkedStep:
    def __init__(self, world: World, texts: list[Typed]) -> None:
        self._world = world
        self._whole = list(map(encode, texts))

    def in_announcements(self) -> Iterator[Finding]:
        for said in self._world.step.said:
            if self._is_bare(said.content):
                cause = f"This {said.what} has what a player typed as a plain string. {_ADVICE}"
                yield Finding(Kind.BARE_TEXT, cause, said.stack)

    def in_tallies(self) -> Iterator[Finding]:
        for record, stack in self._world.step.recorded:
            if MARK.encode() in record:
                cause = f"This counts under a name that a player typed. {_KEPT_FOR_GOOD}"
                yield Finding(Kind.BARE_TEXT, cause, stack)

    def in_state(self) -> Iterator[Finding]:
        world = self._world
        if self._is_bare(world.state):
            keys = self._way_to_mark(world.tree)
            writes = lines.writes(world.rules, world.take)
            stack = next((stack for stack, state in writes if self._is_bare(state)), ())
            cause = f"{path_text('self', keys)} keeps what a player typed as a plain string."
            place = stack or (lines.declaration(world.game(), keys),)
            yield Finding(Kind.BARE_TEXT, f"{cause} {_ADVICE}", place)

    def in_views(self) -> Iterator[Finding]:
        world = self._world
        game, folder = world.game(), lines.folder_of(world.rules)
        for viewer in None, *drawn_seats(world.request):
            # A state with other texts is one that the rules need not make sense of.
            with suppress(Exception):
                draw = partial(_shown, game, world.request.seats, viewer)
                for name, part in draw().items():
                    # The server leaves moves as they are, since they must stay legal.
                    if name == "moves" and MARK.encode() in encode(part):
                        cause = f"A move holds what a player typed. {_KEPT_FOR_GOOD} Use its place."
                        yield Finding(Kind.BARE_TEXT, cause, (lines.definition(game.moves),))
                        return
                    if self._is_bare(encode(part)):
                        made = lines.maker(draw, (name, *self._way_to_mark(plain(part))), folder)
                        line = made or lines.definition(getattr(game, name))
                        cause = f"This shows what a player typed as a plain string. {_ADVICE}"
                        yield Finding(Kind.BARE_TEXT, cause, (line,))
                        return

    def _is_bare(self, encoded: bytes) -> bool:
        for whole in self._whole:
            encoded = encoded.replace(whole, b"")
        return MARK.encode() in encoded

    def _way_to_mark(self, tree: object) -> Keys:
        for key, child in children(tree).items():
            if self._is_bare(encode(child)):
                return key, *self._way_to_mark(child)
        return ()


def _take_erased(rules: type[Game], request: StepRequest) -> None:
    try:
        game, step = msgpack.decode(request.state, type=rules), engine.step_for(request)
        played = engine.play(game, request, step)
        engine.outcome(game, request.seats, played, step, request.only_views)
    except engine.IllegalMove:
        # The texts decided which moves there are, so the match would have gone another way.
        return
    except Exception as error:
        folder = lines.folder_of(rules)
        fault = locate_error(error, folder)
        cause = f"A text is empty once its writer has been erased, and then: {fault.cause}"
        line = lines.Line(str(folder / fault.file), fault.line) if fault.line else None
        raise Flaw(Kind.ERASED, rules, cause, line=line) from None


def _marked(rules: type[Game], request: StepRequest, outcome: StepOutcome) -> _MarkedStep | None:
    stored = _texts_in(request.state)
    texts = {keys: replace(each, text=MARK + each.text) for keys, each in stored.items()}
    changes = Changes({(*keys, "text"): each.text for keys, each in texts.items()})
    if outcome.typed:
        # No longer than it was, so that it stays within its bounds.
        typed = replace(outcome.typed, text=MARK + outcome.typed.text[1:])
        move = Changes(move=_with_text(request, typed.text))
        if world := attempt(rules, request, changes | move):
            return _MarkedStep(world, [*texts.values(), typed])
    world = attempt(rules, request, changes) if texts else None
    return _MarkedStep(world, list(texts.values())) if world else None


def _texts_in(state: bytes) -> dict[Keys, Typed]:
    parts = keyed_parts(unpacked(state)) if b"typed" in state else ()
    return {keys: Typed(part["id"], part["text"]) for keys, part in parts if is_typed(part)}


def _with_text(request: StepRequest, text: str) -> bytes:
    assert request.move
    return encode_move(dict.fromkeys(msgpack.decode(request.move), text))


def _shown(game: Game, seats: int, viewer: int | None) -> dict[str, object]:
    if isinstance(game, RoomGame) and (result := game.result()):
        return {"view": game.view(viewer), "screen": game.screen(), "result": result}
    return visible_to(game, seats, viewer)
