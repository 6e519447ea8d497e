"""What holds for every bundled game, at its numbers of seats."""

from xml.etree import ElementTree

import pytest
from msgspec import msgpack

from games.autoplay.counts import spread
from games.checks import trials
from games.checks.report import CheckReport
from games.checks.tracing.secrets import SecretSamples, changed, secrets_in
from games.kit import Chance, RoomGame
from games.runtime.folder import bundled, read_files
from tests.games.playouts import MANIFESTS, RULES, SEATINGS, playout
from tests.support.tiers import leave_out_if_quick

TELLING = {
    "night-watch": {
        "Night {day}: {name} vanished.",
        "Night {day}: the watchman drove the smugglers off.",
        "Day {day}: {name} was sent away, and was a smuggler.",
        "Day {day}: {name} was sent away, and was innocent.",
    },
    "one-liners": {"Round {round} goes to {names}."},
    "card-table": {
        "{name} discarded {cards}.",
        "{name} flipped {cards}.",
        "{name} moved {cards} {source} {target}.",
        "{name} played {cards}.",
        "{name} put {cards} {target}.",
        "{name} showed {cards}.",
        "{name} turned up {cards}.",
    },
    "ferry-lines": {"{name} ordered {orders}. Cargo {cargo}, network {network}, coins {coins}."},
    "market-day": {"Shouted: {cards}.", "Day {day} is over."},
    "liars-dice": {
        "{caller} called liar on {bid} and found {found}. {loser} lost a die.",
        "{caller} called liar on {bid} and found {found}. {loser} is out.",
        "The dice are rolled. {name} bids first.",
    },
}
"""The announcements that are meant to depend on something hidden."""

LONG = {
    "card-table",
    "compass",
    "market-day",
    "night-watch",
    "one-liners",
    "open-table",
    "quiz-show",
}
QUICK_SEATS = 3
CHECKED = [
    (game, seats)
    for game, seats in SEATINGS
    if seats in spread(MANIFESTS[game].players, 3)
    and (game, seats) not in {("card-table", 8), ("night-watch", 9), ("one-liners", 12)}
]
"""A small, a middling and a large table. Those three are slow, and reach no further rule."""
STATE_BYTES = {
    "card-table": 4096,
    "compass": 8192,
    "ferry-lines": 1024,
    "market-day": 1024,
    "night-watch": 2048,
    "one-liners": 2048,
    "quiz-show": 10_000,
}


@pytest.mark.parametrize(("game", "seats"), CHECKED)
def test_a_game_passes_the_checks_and_tells_only_what_it_should(game, seats):
    if seats > QUICK_SEATS:
        leave_out_if_quick()
    plan = trials.CheckPlan(bundled()[game], [seats], [1] if game in LONG else [1, 2])
    played = list(trials.run(plan))
    report = CheckReport(plan, played)
    assert not report.failures, str(report)
    assert not report.warnings, "\n".join(report.warnings)
    if issubclass(RULES[game], RoomGame):
        # Or a search for warnings that failed would count as one that found none.
        assert not any(trial.hurried_steps for trial in played)
    assert report.revealing <= TELLING.get(game, set())


@pytest.mark.parametrize("game", RULES)
def test_a_game_comes_with_rules_and_a_cover(game):
    files = read_files(bundled()[game])
    assert files["rules.md"].strip()
    assert ElementTree.fromstring(files["cover.svg"]).get("viewBox") == "0 0 320 160"


@pytest.mark.parametrize(("game", "seats"), SEATINGS)
def test_bots_alone_finish_a_match_and_its_state_stays_small(game, seats):
    positions = [outcome.position for _, outcome in playout(game, seats, b"bots", bots=True)]
    assert positions[-1].result
    assert max(len(each.state) for each in positions) < STATE_BYTES.get(game, 512)


@pytest.mark.parametrize(
    "game", ["crazy-eights", "ferry-lines", "liars-dice", "market-day", "night-watch"]
)
def test_a_bot_does_not_peek(game):
    chance, samples = Chance(b"peek"), SecretSamples()
    for _, outcome in playout(game, 8 if game == "night-watch" else 3, b"peek", bots=True):
        state = outcome.position.state
        samples.add(state)
        for seat in outcome.position.acting:
            unknown = [each for each in secrets_in(state) if not each.hidden.known_to(seat)]
            real, other = (
                msgpack.decode(each, type=RULES[game]).bot(seat, Chance(b"bot"))
                for each in (state, changed(state, samples.vary(unknown, chance)))
            )
            assert real == other
