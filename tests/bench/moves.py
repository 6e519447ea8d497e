"""What a move costs."""

from functools import partial

from tests.bench import history, launcher
from tests.bench.report import NAMES, Row, verdict
from tests.bench.rounds import in_rounds
from tests.bench.stage import VARIANTS, Stage

RATE = 500
LOADS = {"full": "At full load", "paced": f"At {RATE} moves a second"}
COLUMNS = {
    "µs": "CPU µs a move",
    "redis µs": "Of that, Redis",
    "rate": "Moves a second",
    "p50": "p50 ms",
    "p99": "p99 ms",
    "server %": "Server's core, %",
    "load %": "Load's core, %",
}
OLD_ROOMS = 40
EARLY_TURN = 10
WINDOW = 40
"""The moves that are measured in each room, from the early turn or the late one."""

SPECTATED_MOVES = 10


def under_load(options, report):
    """`full`, `paced` and the variants, together so that they share their servers."""
    variants = [kind for kind in VARIANTS if kind in options.scenarios]
    asked = [load for load in LOADS if load in options.scenarios]
    loads = asked or list(LOADS)

    def trial(kind):
        with Stage(kind, options) as stage:
            warm_up(stage, options)
            rates = {load: RATE if load == "paced" else None for load in loads}
            return {
                (load, name): value
                for load, rate in rates.items()
                for name, value in stage.play(load, seconds=options.seconds, rate=rate).items()
            }

    got = in_rounds(options, [*(options.servers if asked else ["tableside"]), *variants], trial)

    def compare(measure, unit, key, peer, *target, convert=float):
        theirs = convert(got[peer][key]) if peer in got else None
        report.compare(measure, unit, convert(got["tableside"][key]), NAMES[peer], theirs, *target)

    if "full" in asked:
        for peer, bound in (("boardgame", 3), ("colyseus", 0.5)):
            measure = "Moves for each CPU second, full load"
            compare(measure, "", ("full", "µs"), peer, "at least", bound, convert=lambda t: 1e6 / t)
    if "paced" in asked:
        compare(f"CPU a move at {RATE} a second", "µs", ("paced", "µs"), "boardgame", "below", 1)
        for name, bound in (("p50", 1), ("p99", 2)):
            measure = f"Move to last delivery at {RATE} a second, {name}"
            compare(measure, "ms", ("paced", name), "boardgame", "at most", bound)
    for load in loads:
        rows = [[NAMES[kind], *(got[kind][load, name] for name in COLUMNS)] for kind in got]
        report.detail(LOADS[load], ["Server", *COLUMNS.values()], rows)


def warm_up(stage, options):
    stage.ask("seat", rooms=options.rooms)
    stage.ask("play", seconds=options.warm_up)


def late_turn(options, report):
    rooms = min(options.rooms, OLD_ROOMS)
    with Stage("tableside", options) as stage:
        stage.ask("seat", rooms=rooms, set="late")
        stage.ask("play", until=options.turn, set="late")
        late = options.turn

        def trial(when):
            nonlocal late
            if when == "late":
                late += WINDOW
                return stage.play(when, until=late, set="late")
            fresh = f"early {next(numbers)}"
            stage.ask("seat", rooms=rooms, set=fresh)
            stage.ask("play", until=EARLY_TURN, set=fresh)
            return stage.play(when, until=EARLY_TURN + WINDOW, set=fresh)

        numbers = iter(range(options.rounds))
        got = in_rounds(options, ["early", "late"], trial)
    measure, early = f"CPU a move from turn {options.turn:,}", f"from turn {EARLY_TURN}"
    report.compare(measure, "µs", got["late"]["µs"], early, got["early"]["µs"], "at most", 1.2)


def stored(options, report):
    fill = partial(history.fill, count=options.matches)
    with Stage("tableside", options, prepare=fill) as full, Stage("tableside", options) as empty:
        stages = {"stored": full, "none": empty}
        for stage in stages.values():
            warm_up(stage, options)
        got = in_rounds(options, stages, lambda k: stages[k].play(k, seconds=options.seconds))
    measure = f"CPU a move with {options.matches:,} finished matches stored"
    report.compare(measure, "µs", got["stored"]["µs"], "none", got["none"]["µs"], "at most", 1.2)


def spectators(options, report):
    with Stage("tableside", options, tally=True) as stage:
        stage.ask("seat", rooms=1)
        stage.ask("spectate", spectators=options.spectators)
        before = len(stage.tally.read_text())
        played = stage.ask("play", until=SPECTATED_MOVES)
        tally = stage.tally.read_text()[before:]
    assert played["deliveries"] == SPECTATED_MOVES * (4 + options.spectators)
    counts = {
        name: tally.count(letter) / SPECTATED_MOVES for letter, name in launcher.TALLIED.items()
    }
    measure = f"One match with {options.spectators:,} spectators, for each move"
    ours = ", ".join(f"{name}: {count:g}" for name, count in counts.items())
    report.rows.append(Row(measure, ours, "", "", "once", verdict(set(counts.values()) == {1})))
