"""Takes a game's steps and looks closely at each. It runs in a child process."""

from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from games.autoplay.director import drawn_seats
from games.checks import pictures
from games.checks.leaks.positions import LeakDetector
from games.checks.leaks.steps import StepWatcher
from games.checks.problems import Finding, Flaw, Kind, brief
from games.checks.rules import methods, read_only, storage, turns
from games.checks.rules.tallies import TallyWatcher
from games.checks.tracing.secrets import SecretSamples
from games.checks.tracing.trees import difference, keyed_parts, path_text, structs_along
from games.checks.views import blocks, offers
from games.kit import Chance, Game, Step
from games.runtime import engine, positions
from protocol.codec import encode, encode_move
from protocol.steps import LEAVES, GameFault, StepOutcome, StepRequest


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
        storage.check_round_trip(game)
        # On a copy, so that a view which changes the state changes nothing, as in the engine.
        shown = msgpack.decode(encode(game), type=self._rules)
        turns.check_result(shown, request.seats)
        out = positions.seats_out(shown, request.seats)
        for seat in () if shown.result() else drawn_seats(request):
            if seat not in out:
                turns.check_moves(shown, seat)
        for viewer in None, *drawn_seats(request):
            blocks.check_view(shown, viewer, request.seats)
        for announcement in step.announcements:
            blocks.check_announcement(announcement, request.seats, self._author(request))
        outcome = engine.outcome(game, request.seats, played, step, request.only_views)
        storage.check_size(self._rules, outcome)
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
        offers.check_offered(self._rules, position, drawn_seats(request))
        return detector.revealing_announcements(request, chance) if request.number else set()

    def begin_watching(self, seats: int, samples: SecretSamples) -> None:
        self._watcher = StepWatcher(self._rules, seats, samples)

    def watch(self, request: StepRequest, outcome: StepOutcome) -> Watched:
        """Look for the causes of warnings in the next step of the match that is being watched."""
        assert self._watcher
        watcher, state = self._watcher, outcome.position.state
        chance = Chance(b"watcher" + request.seed + request.number.to_bytes(8))
        findings = list(read_only.find(self._rules, state, request.seats))
        request = replace(request, move=outcome.move)
        findings += watcher.watch(request, chance)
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
        try:
            return game, engine.play(game, request, step)
        except engine.IllegalMove as error:
            move = brief(msgpack.decode(error.args[0]))
            if request.move:
                cause = f"Seat {request.seat} was offered {move}, and then it was not."
                raise Flaw(Kind.REPLAY, game.moves, cause) from None
            cause = f"The bot of seat {request.seat} chose {move}, which is not among its moves."
            raise Flaw(Kind.BOT, game.bot, cause) from None

    def _read(self, request: StepRequest) -> Game | None:
        return msgpack.decode(request.state, type=self._rules) if request.number else None

    def _author(self, request: StepRequest) -> blocks.Method:
        if request.move == LEAVES:
            return self._rules.leave
        return self._rules.play if request.number else self._rules.setup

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
        }
