"""What a move costs in a store that holds many finished matches."""

from functools import partial

from redis import Redis

from rooms.group_commands import REMEMBERED_COMMANDS
from tests.bench import history, meters, moves
from tests.bench.report import Row, figure, verdict
from tests.bench.rounds import in_rounds
from tests.bench.stage import Stage
from tests.support.servers import wait_until

FILE_KILOBYTES = 0.7
FULL_RECEIPTS = 4 * REMEMBERED_COMMANDS
"""After this many moves in a room, each writes as much as it ever will."""


def file(options, report):
    """With each move in a batch of its own, which adds the most."""
    with Stage("tableside", options) as stage:
        stage.ask("seat", rooms=1)
        stage.ask("play", until=FULL_RECEIPTS)
        kilobytes = _added_to_file(stage, until=FULL_RECEIPTS + options.turn) / 1000
    target, met = f"at most {FILE_KILOBYTES} kB", verdict(kilobytes <= FILE_KILOBYTES)
    measure = "Bytes added to Redis's file for a move"
    report.rows.append(Row(measure, figure(kilobytes, "kB"), "", "", target, met))


def stored(options, report):
    fill = partial(history.fill, count=options.matches)
    with Stage("tableside", options, prepare=fill) as full, Stage("tableside", options) as empty:
        stages = {"stored": full, "none": empty}
        rewrite_seconds, rewritten_bytes = _rewrite(full)
        for stage in stages.values():
            moves.warm_up(stage, options)
        got = in_rounds(options, partial(moves.play_in_turns, options, stages, "full"))
        bytes_a_move = _added_to_file(full, seconds=options.warm_up)
    # By default Redis rewrites its file whenever that has doubled.
    share = rewrite_seconds * 1e6 / (rewritten_bytes / bytes_a_move)
    ours, none = got["stored"]["µs"], got["none"]["µs"]
    for measure, cost in [
        (f"CPU a move with {options.matches:,} finished matches stored", ours),
        ("The same, with a move's share of rewriting Redis's file", ours + share),
    ]:
        report.compare(measure, "µs", cost, "none", none, "at most", 1.2)
    row = [rewritten_bytes / 1e6, rewrite_seconds, bytes_a_move / 1000, share]
    report.detail("Rewriting", ["File, MB", "CPU s", "kB a move", "CPU µs a move"], [row])


def _added_to_file(stage, **pace):
    """The bytes that a move adds."""
    before = _persistence(stage)["aof_current_size"]
    played = stage.play(**pace)["moves"]
    return (_persistence(stage)["aof_current_size"] - before) / played


def _rewrite(stage):
    """The CPU seconds that Redis takes to rewrite its file, and the file's size."""

    def done():
        return not _persistence(stage)["aof_rewrite_in_progress"]

    with Redis.from_url(stage.server.redis_url) as redis:
        # Or one that filling the store set off would fall into some rounds and not others.
        redis.config_set("auto-aof-rewrite-percentage", 0)
        wait_until(done)
        before = meters.cpu_seconds(stage.redis_pids)
        redis.bgrewriteaof()
        wait_until(done)
    return meters.cpu_seconds(stage.redis_pids) - before, _persistence(stage)["aof_base_size"]


def _persistence(stage):
    with Redis.from_url(stage.server.redis_url) as redis:
        return redis.info("persistence")
