"""Where the time goes: samples of the worker's stack, by the part that they fall in."""

import re
from collections import Counter

from tests.bench import moves
from tests.bench.stage import Stage

SEATINGS = 4
"""How many times `--rooms` are seated."""

REDIS, LOOP = "Redis itself", "The event loop, with its reads and accepts"
PARTS = {
    "Writing to sockets": r":Connection\.write:",
    "The game: its state, the move, five views": r":take_step:",
    "Making snapshots": r"^server\.realtime\.(feed|hub|outbox):",
    "`rooms`: permissions and rules": r":(perform|identify|sit\.<locals>\.command|.*\.admit):",
    "Encoding records, and sending them": r"^(server\.commands\.commits|state\.\w+):",
    "Reading and checking frames": r":(Connection\.data_received|Session\._begin):",
    "The runner": r"^server\.commands\.(runner|batches):",
    "HTTP and the socket's handshake": r"^(uvicorn\.protocols|starlette)\.|:Connection\._open:",
}
"""A sample belongs to the innermost frame that one of these finds."""


def profile(options, report):
    columns = {}
    with Stage("tableside", options, record="samples") as stage, stage.record.open() as samples:
        moves.warm_up(stage, options)
        for title, command, fields in [
            (moves.LOADS["full"], "play", {"seconds": options.sampling}),
            (moves.LOADS["paced"], "play", {"seconds": options.sampling, "rate": moves.RATE}),
            ("Seating", "seat", {"rooms": SEATINGS * options.rooms}),
        ]:
            samples.read()
            spent = stage.measure(command, **fields)
            columns[title] = shares(samples.read(), spent["redis"] / spent["cpu"])
    rows = [
        [part, *(f"{column[part]:.0%}" for column in columns.values())]
        for part in (REDIS, LOOP, *PARTS)
    ]
    report.detail("Where the time goes", ["Part", *columns], rows)


def shares(stacks, redis_share):
    """Of all the CPU time, from a line of frames for each sample, the innermost first."""
    samples = Counter(map(_part, stacks.splitlines()))
    scale = (1 - redis_share) / samples.total()
    return Counter({REDIS: redis_share} | {part: n * scale for part, n in samples.items()})


def _part(stack):
    found = (part for frame in stack.split() for part in PARTS if re.search(PARTS[part], frame))
    return next(found, LOOP)
