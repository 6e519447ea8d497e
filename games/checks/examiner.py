"""Takes a game's steps and looks closely at each. It runs in a child process."""

from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import drawn_seats
from games.checks import pictures, typed_texts
from games.checks.leaks.positions import LeakDetector
from games.checks.leaks.steps import StepWatcher
from games.checks.problems import Finding, Flaw, Kind, brief
from games.checks.rules import clock, inputs, methods, playing, read_only, storage, turns
from games.checks.rules.tallies import TallyWatcher
from games.checks.tracing.secrets import SecretSamples
from games.checks.tracing.trees import difference, keyed_parts, path_text, structs_along
from games.checks.views import blocks, offers
from games.kit import Chance, Game, RoomGame, Step
from games.runtime import engine, positions
from protocol.codec import encode, encode_move
from protocol.steps import JOINS, LEAVES, WAKES, GameFault, StepOutcome, StepRequest

_STANDING_IN: dict[bytes | None, str] = {LEAVES: "leave", JOINS: "join", WAKES: "wake"}
"""The method that is called for each thing that takes the place of a move."""


class Watched(NamedTuple):
    """What was noticed in one step that does not keep the match from going on."""

    findings: list[Finding]
    unseen_chance: set[str]
    hurried: bool


class Examiner:
    def __init__(self, rules: type[Game]) -> None:
        self._rules = rules
        self._samples: dict[int, SecretSamples] = defaultdict(SecretSamples)
        self._began_with = 0
        """How many seats the match under examination had before any latecomer."""
        self._unstored: Game | None = None
        """The match under examination, as it is without storage."""
        self._watcher: StepWatcher | None = None
        self._tallies = TallyWatcher()

    def step(self, request: StepRequest) -> StepOutcome:
        """Take a step as the engine does, refusing what the server or a browser cannot handle."""
        try:
            return self._checked_step(request)
        except (NotImplementedError, TypeError) as error:
            if flaw := methods.flaw_behind(self._rules, error):
                raise flaw from None
            raise

    def _checked_step(self, request: StepRequest) -> StepOutcome:
        step = engine.step_for(request)
        game, played = self._advance(self._read(request), request, step)
        methods.check_fields(game)
        storage.check_round_trip(game)
        # On a copy, so that a view which changes the state changes nothing, as in the engine.
        shown = msgpack.decode(encode(game), type=self._rules)
        _check_answers(shown, request)
        blocks.check_said(step, request.seats, self._author(request))
        if isinstance(game, RoomGame) and played.objection is not None:
            blocks.check_words(played.objection, request.seats, game.refuse, "The refusal")
        outcome = engine.outcome(game, request.seats, played, step, request.only_views)
        storage.check_size(self._rules, outcome, drawn_seats(request))
        pictures.check_step(shown, outcome.position, step, self._author(request))
        return outcome

    def glance(self, request: StepRequest) -> StepOutcome:
        """Take a step with no checks, unless it goes wrong."""
        self._unstored = None
        with suppress(GameFault):
            outcome = engine.take_step(self._rules, replace(request, only_views=()))
            turns.check_goes_on(self._rules, outcome.position)
            return outcome
        return self.step(request)

    def forget_samples(self) -> None:
        self._samples.clear()

    def survey(self, request: StepRequest) -> StepOutcome:
        """Take a step only to learn which values the game hides."""
        outcome = engine.take_step(self._rules, request)
        self._samples[request.seats].add(outcome.position.state)
        return outcome

    def samples(self, seats: int) -> SecretSamples:
        return self._samples[seats]

    def replay(self, request: StepRequest, outcome: StepOutcome) -> None:
        """Take a step again as a replay would, with no bot, and no seat for an anonymous move."""
        seat = None if outcome.anonymous else request.seat
        try:
            again = engine.take_step(self._rules, replace(request, seat=seat, move=outcome.move))
        except GameFault as fault:
            found = f"it raised {fault}"
        else:
            first, second = self._comparable(outcome), self._comparable(again)
            if first == second:
                return
            (part, *keys), one, other = difference(first, second)
            found = f"{path_text(part, tuple(keys))} was {brief(other)} and not {brief(one)}"
        cause = (
            f"When the step was taken again, {found}. Take chance and the time from `step`, keep "
            "all state in fields, and sort a set before using its order."
        )
        raise Flaw(Kind.REPLAY, self._rules, cause)

    def examine(self, request: StepRequest, outcome: StepOutcome) -> set[str]:
        """Run the checks that a playable match can still fail.

        Returns the announcements that depend on something hidden.
        """
        request = replace(request, move=outcome.move)
        position = outcome.position
        turns.check_goes_on(self._rules, position)
        if not request.number:
            self._began_with = request.seats
        detector = LeakDetector(self._rules, request.seats, self._samples[self._began_with])
        chance = Chance(b"spy" + request.seed + request.number.to_bytes(8))
        try:
            self._play_unstored(request, position.state)
            if not position.result:
                detector.check(position.state, drawn_seats(request), chance)
        except Flaw:
            # Both compare two runs, which proves nothing of a game that differs from itself.
            for _ in range(20):
                self.replay(request, outcome)
            raise
        typed_texts.check_erased(self._rules, request, outcome)
        offers.check_offered(self._rules, position, drawn_seats(request))
        return detector.revealing_announcements(request, chance) if request.number else set()

    def begin_watching(self, samples: SecretSamples) -> None:
        self._watcher = StepWatcher(self._rules, samples)

    def watch(self, request: StepRequest, outcome: StepOutcome) -> Watched:
        """Look for the causes of warnings in the next step of the match that is being watched."""
        assert self._watcher
        watcher, state = self._watcher, outcome.position.state
        chance = Chance(b"watcher" + request.seed + request.number.to_bytes(8))
        findings = list(read_only.find(self._rules, state, request.seats))
        request = replace(request, move=outcome.move)
        if not request.number:
            findings += methods.never_called(self._rules)
        if not outcome.position.result:
            findings += clock.find(msgpack.decode(state, type=self._rules), request.time)
        findings += watcher.watch(request, chance)
        findings += typed_texts.find(self._rules, request, outcome)
        findings += self._tallies.watch(
            request, outcome.marks, lambda step: self._advance(self._read(request), request, step)
        )
        return Watched(findings, watcher.unseen_chance, watcher.is_spent)

    def blame_move(self, request: StepRequest, seat: int, move: bytes) -> None:
        """Raise a `Flaw` at the part that has this move, in a seat's view after a step."""
        game, _ = self._advance(self._read(request), request, engine.step_for(request))
        view = game.view(seat)
        for keys, part in keyed_parts(view):
            if move in offers.drawn_with(part):
                raise Flaw(Kind.NEVER_LEGAL, game.view, "", structs_along(view, keys))
        raise Flaw(Kind.NEVER_LEGAL, game.view, "")

    def blame_endless(self, moves: int, wakes: int) -> None:
        """Raise a `Flaw` at the method that has given no result."""
        raise turns.endless(self._rules, moves, wakes)

    def _play_unstored(self, request: StepRequest, state: bytes) -> None:
        step = engine.step_for(request)
        before = (self._unstored or self._read(request)) if request.number else None
        try:
            game, _ = self._advance(before, request, step)
        except Exception as error:
            cause = f"The move works only on a state that has been stored. Otherwise: {error!r}"
            raise Flaw(Kind.STORAGE, self._rules, cause) from None
        # The copy parts it from any constant that it was set up with, which play would spoil.
        self._unstored = deepcopy(game)
        storage.check_same(msgpack.decode(state, type=self._rules), game)

    def _advance(
        self, game: Game | None, request: StepRequest, step: Step
    ) -> tuple[Game, engine.MoveMade]:
        if game is None:
            game = self._rules.setup(request.seats, step)
            if not isinstance(game, self._rules):
                cause = f"setup returned {brief(game)}. It must return cls(...)."
                raise Flaw(Kind.STORAGE, self._rules.setup, cause)
            return game, engine.MoveMade()
        return game, playing.play(game, request, step)

    def _read(self, request: StepRequest) -> Game | None:
        return msgpack.decode(request.state, type=self._rules) if request.number else None

    def _author(self, request: StepRequest) -> blocks.Method:
        name = _STANDING_IN.get(request.move, "play") if request.number else "setup"
        method: blocks.Method = getattr(self._rules, name)
        return method

    def _comparable(self, outcome: StepOutcome) -> dict[str, object]:
        """An outcome decoded, since the order of a stored set or of moves does no harm."""
        position = outcome.position
        return {
            "self": msgpack.decode(position.state, type=self._rules),
            "result": position.result,
            "moves": [sorted(msgpack.decode(each), key=encode_move) for each in position.moves],
            "public_view": msgpack.decode(position.public_view),
            "views": [msgpack.decode(each) for each in position.views],
            "announcements": [msgpack.decode(each) for each in outcome.announcements],
            "counted": outcome.counted,
            "inputs": [msgpack.decode(each) for each in position.inputs],
            "screen": position.screen and msgpack.decode(position.screen),
            "teams": position.teams and msgpack.decode(position.teams),
            "wakes_at": position.wakes_at,
            "hides_acting": position.concealed,
            "out": position.out,
            "whispers": [(each.seat, msgpack.decode(each.line)) for each in outcome.whispers],
        }


def _check_answers(game: Game, request: StepRequest) -> None:
    """Ask a game all that the engine will, and refuse an answer that is of no use."""
    seats = request.seats
    turns.check_result(game, seats)
    if not game.result():
        out = positions.seats_out(game, seats)
        for seat in drawn_seats(request):
            if seat not in out:
                turns.check_moves(game, seat)
                inputs.check_inputs(game, seat)
        clock.wakes_at(game)
    for viewer in None, *drawn_seats(request):
        blocks.check_view(game, viewer, seats)
    if isinstance(game, RoomGame):
        blocks.check_room(game, seats, drawn_seats(request))
