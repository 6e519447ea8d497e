"""What a move costs."""

from itertools import count
from math import ceil

from tests.bench import launcher
from tests.bench.report import NAMES, Row, figure, verdict
from tests.bench.rounds import in_rounds, in_turns
from tests.bench.stage import VARIANTS, Stage, side_by_side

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
VARIANT_TARGETS = {"sandboxed": 1.5, "two-workers": 1.2}
"""The most CPU for a move at full load, as a multiple of a plain server's."""
OLD_ROOMS = 40
EARLY_TURN = 10
WINDOW = 40
"""The moves that are measured in each room, from the early turn or the late one."""

SPECTATED_MOVES = 10


def against_peers(options, report):
    """`full` and `paced`, together so that they share their servers."""
    loads = [load for load in LOADS if load in options.scenarios]
    got = under_loads(options, options.servers, loads)

    def compare(measure, unit, load, name, peer, *target, convert=float):
        theirs = convert(got[load, peer][name]) if peer in options.servers else None
        ours = convert(got[load, "tableside"][name])
        report.compare(measure, unit, ours, NAMES[peer], theirs, *target)

    if "full" in loads:
        for peer, bound in (("boardgame", 2.5), ("colyseus", 0.6)):
            measure = "Moves for each CPU second, full load"
            compare(measure, "", "full", "µs", peer, "at least", bound, convert=lambda t: 1e6 / t)
    if "paced" in loads:
        compare(f"CPU a move at {RATE} a second", "µs", "paced", "µs", "boardgame", "at most", 1)
        for name, bound in (("p50", 1), ("p99", 2)):
            measure = f"Move to last delivery at {RATE} a second, {name}"
            compare(measure, "ms", "paced", name, "boardgame", "at most", bound)
    for load in loads:
        rows = [[NAMES[kind], *got[load, kind].values()] for kind in options.servers]
        report.detail(LOADS[load], ["Server", *COLUMNS.values()], rows)


def variants(options, report):
    """Each beside a plain Tableside of its own, since idle servers disturb the one at work."""
    rows = []
    for kind in [kind for kind in VARIANTS if kind in options.scenarios]:
        got = under_loads(options, ["tableside", kind], LOADS)
        if kind in VARIANT_TARGETS:
            ours, plain = got["full", kind]["µs"], got["full", "tableside"]["µs"]
            measure, bound = f"{NAMES[kind]}: CPU a move", VARIANT_TARGETS[kind]
            report.compare(measure, "µs", ours, "plain", plain, "at most", bound)
        rows.append([NAMES[kind]])
        for load, name in ("full", "µs"), ("paced", "µs"), ("paced", "p50"):
            value, plain = got[load, kind][name], got[load, "tableside"][name]
            rows[-1].append(f"{figure(value)} ({value / plain:.2f} ×)")
        rows[-1].append(" and ".join(figure(got[load, kind]["redis µs"]) for load in LOADS))
    headings = ["CPU µs a move, full load", f"At {RATE} a second", "p50 ms", "Redis's µs"]
    report.detail("Variants", ["Against plain Tableside", *headings], rows)


def under_loads(options, kinds, loads):
    def one_round():
        with side_by_side(kinds, options) as stages:
            for stage in stages.values():
                warm_up(stage, options)
            return {
                (load, kind): figures
                for load in loads
                for kind, figures in play_in_turns(options, stages, load).items()
            }

    return in_rounds(options, one_round)


def warm_up(stage, options):
    stage.ask("seat", rooms=options.rooms)
    stage.ask("play", seconds=options.warm_up)
    stage.ask("latency")


def play_in_turns(options, stages, load):
    """The figures of `COLUMNS`, for each stage."""
    pace = {"seconds": options.seconds / options.turns, "rate": RATE if load == "paced" else None}
    spent = in_turns(stages, options.turns, lambda kind: stages[kind].play(**pace))
    return {
        kind: {
            "µs": got["cpu"] / got["moves"] * 1e6,
            "redis µs": got["redis"] / got["moves"] * 1e6,
            "rate": got["moves"] / got["seconds"],
            **{name: ms for name, ms in stages[kind].ask("latency").items() if name in COLUMNS},
            "server %": got["cpu"] / got["seconds"] * 100,
            "load %": got["load"] / got["seconds"] * 100,
        }
        for kind, got in spent.items()
    }


def late_turn(options, report):
    rooms, step = min(options.rooms, OLD_ROOMS), ceil(WINDOW / options.turns)
    with Stage("tableside", options) as stage:
        stage.ask("seat", rooms=rooms, set="late")
        stage.ask("play", until=options.turn, set="late")
        played, numbers = {"late": options.turn}, count()

        def play_on(name):
            played[name] += step
            return stage.play(until=played[name], set=name)

        def one_round():
            early = f"early-{next(numbers)}"
            played[early] = EARLY_TURN
            stage.ask("seat", rooms=rooms, set=early)
            stage.ask("play", until=EARLY_TURN, set=early)
            spent = in_turns([early, "late"], options.turns, play_on)
            costs = ({"µs": got["cpu"] / got["moves"] * 1e6} for got in spent.values())
            return dict(zip(["early", "late"], costs, strict=True))

        got = in_rounds(options, one_round)
    measure, early = f"CPU a move from turn {options.turn:,}", f"from turn {EARLY_TURN}"
    report.compare(measure, "µs", got["late"]["µs"], early, got["early"]["µs"], "at most", 1.2)


def spectators(options, report):
    with Stage("tableside", options, record="tally") as stage:
        stage.ask("seat", rooms=1)
        stage.ask("spectate", spectators=options.spectators)
        before = len(stage.record.read_text())
        played = stage.ask("play", until=SPECTATED_MOVES)
        tally = stage.record.read_text()[before:]
    assert played["deliveries"] == SPECTATED_MOVES * (4 + options.spectators)
    counts = {
        name: tally.count(letter) / SPECTATED_MOVES for letter, name in launcher.TALLIED.items()
    }
    measure = f"One match with {options.spectators:,} spectators, for each move"
    ours = ", ".join(f"{name}: {count:g}" for name, count in counts.items())
    report.rows.append(Row(measure, ours, "", "", "once", verdict(set(counts.values()) == {1})))
