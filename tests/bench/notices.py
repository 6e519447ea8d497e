"""What workers pay for sharing a Redis, and what Redis pays for them."""

from tests.bench import meters, moves
from tests.bench.report import Row, figure, verdict
from tests.bench.rounds import in_rounds, in_turns
from tests.bench.stage import Stage

NOISE = 0.01
"""Of a move's CPU. A worker at rest is not steadier than that."""


def notices(options, report):
    got = in_rounds(options, lambda: {"beside": _beside(options), "spread": _spread(options)})
    beside, spread = got["beside"], got["spread"]
    measure = "A worker's CPU for a move in a room that it does not serve"
    ours, server = beside["bystander"], beside["server"]
    against, met = f"the one that does: {figure(server, 'µs')}", verdict(ours < NOISE * server)
    report.rows.append(Row(measure, figure(ours, "µs"), against, "", "none", met))
    columns = {
        "paced": "Redis's µs for a move alone",
        "full": "In full batches",
        "guest": "For a guest",
        "idle redis": "For an idle socket, a second",
        "idle workers": "The workers' µs for it",
    }
    rows = [
        ["Each room on one worker", *(beside[name] for name in columns)],
        ["Each room on both", *(spread[name] for name in columns)],
    ]
    report.detail("One Redis", ["With two workers", *columns.values()], rows)


def _beside(options):
    with Stage("two-workers", options, spread=False) as stage:
        figures = _costs(stage, options)
        _, bystander = stage.pids

        def turn(command):
            before = meters.cpu_seconds([bystander])
            got = stage.measure(command, seconds=options.seconds / options.turns, rate=moves.RATE)
            return got | {"bystander": meters.cpu_seconds([bystander]) - before}

        play, rest = in_turns(["play", "rest"], options.turns, turn).values()
        extra = play["bystander"] - rest["bystander"] * play["seconds"] / rest["seconds"]
        figures["bystander"] = extra / play["moves"] * 1e6
        figures["server"] = (play["server"] - play["bystander"]) / play["moves"] * 1e6
        return figures | _idling(stage, options)


def _spread(options):
    with Stage("two-workers", options) as stage:
        return _costs(stage, options) | _idling(stage, options)


def _costs(stage, options):
    moves.warm_up(stage, options)
    return {
        load: moves.play_in_turns(options, {"": stage}, load)[""]["redis µs"]
        for load in moves.LOADS
    }


def _idling(stage, options):
    rooms = max(1, options.sockets // 4 - options.rooms)
    seating = stage.measure("seat", rooms=rooms, set="idle")
    idle = stage.measure("rest", seconds=options.idle)
    scale = 1e6 / (4 * (options.rooms + rooms)) / idle["seconds"]
    return {
        "guest": seating["redis"] / (4 * rooms) * 1e6,
        "idle redis": idle["redis"] * scale,
        "idle workers": idle["server"] * scale,
    }
